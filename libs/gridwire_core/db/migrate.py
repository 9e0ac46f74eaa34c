"""Bringing a database up to date."""

from collections.abc import Awaitable, Callable
from pathlib import Path

from gridwire_core.db.database import Connection, Database, lock
from gridwire_core.db.logins import ensure_logins
from gridwire_core.db.queries import load_queries
from gridwire_core.errors import GridwireError
from gridwire_core.settings import Settings
from gridwire_schemas.base import LEAGUE_NAMES

SQL = load_queries(__file__)
_HAND_OVER_FENCED_TABLES = SQL["hand_over_fenced_tables"].format(leagues=", ".join(map(repr, LEAGUE_NAMES)))
MIGRATIONS = Path(__file__).with_name("migrations")

Backfill = Callable[[Connection], Awaitable[None]]
"""Brings stored data up to date where SQL alone cannot. It runs every time, so it must find what is left to do."""


async def migrate(database: Database, settings: Settings, *backfills: Backfill) -> list[str]:
    """Apply what is missing, all or nothing, and return its names. Concurrent callers take turns."""
    known = {path.stem: path for path in sorted(MIGRATIONS.glob("*.sql"))}
    async with database.write() as connection:
        await lock(connection, "migrate")
        await connection.execute(SQL["prepare"])
        applied = {row["name"] for row in await connection.fetch(SQL["applied"])}
        if newer := applied - known.keys():
            raise GridwireError(f"The database was migrated by a newer Gridwire ({min(newer)}). Upgrade this one.")
        missing = [name for name in known if name not in applied]
        for name in missing:
            await connection.execute(known[name].read_text(encoding="utf-8"))
            await connection.execute(SQL["record"], name)
        await connection.execute(_HAND_OVER_FENCED_TABLES)
        for backfill in backfills:
            await backfill(connection)
        await ensure_logins(connection, settings)
    return missing
