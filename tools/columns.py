"""The columns that SQL readers are offered, read from a throwaway database that has had every migration."""

import asyncio
import secrets
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from gridwire_core.db.database import open_database
from gridwire_core.db.migrate import migrate
from gridwire_core.settings import Settings, load_settings
from gridwire_local.stack import downloads, places
from gridwire_local.stack.postgres import Postgres
from gridwire_local.stack.processes import free_port
from gridwire_schemas.base import LEAGUE_NAMES

_COLUMNS = """
    select attrelid::regclass::text, attname, format_type(atttypid, atttypmod)
    from pg_attribute join pg_class c on c.oid = attrelid
    where attnum > 0 and not attisdropped and relkind in ('r', 'v')
        and (relnamespace::regnamespace::text = any($1) or relname = 'game_states')"""


@cache
def readable_columns() -> list[tuple[str, ...]]:
    """Each is its relation, its name and its type."""
    binaries = downloads.postgres_binaries(places.cache_dir(load_settings()), print)
    with (
        TemporaryDirectory(prefix="gridwire-") as state,
        Postgres(binaries, Path(state), free_port(), secrets.token_hex(16)).running() as server,
    ):
        return asyncio.run(_migrated_columns(server.url()))


async def _migrated_columns(url: str) -> list[tuple[str, ...]]:
    settings = Settings.of({})
    async with open_database(settings, url) as database:
        await migrate(database, settings)
        async with database.read() as connection:
            return [tuple(row) for row in await connection.fetch(_COLUMNS, LEAGUE_NAMES)]
