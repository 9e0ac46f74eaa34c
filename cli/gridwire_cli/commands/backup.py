"""`gridwire backup`."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from typer import Argument

from gridwire_cli.backups import State, fitting_tools, local_state
from gridwire_cli.commands import Panel
from gridwire_cli.terminal import say, warn
from gridwire_core.db.archives import Tools, require_migrated, write_backup
from gridwire_core.db.database import open_database
from gridwire_core.settings import PREFIX, Settings, load_settings
from gridwire_local.stack import places
from gridwire_local.stack.servers import stored_database

PANEL = Panel.MEND


def command(
    file: Annotated[Path, Argument(metavar="FILE", resolve_path=True, help="It is replaced only by a whole backup.")],
    state: State = None,
) -> None:
    """Write the database to a file. The services can keep running."""
    settings = load_settings()
    with _owner_url(settings, local_state(settings, state)) as url:
        write_backup(asyncio.run(_tools(settings, url)), file)
    say(f"Wrote {file} ({file.stat().st_size / 1e6:.1f} MB).")


@contextmanager
def _owner_url(settings: Settings, state: Path | None) -> Iterator[str]:
    if state is None:
        yield settings.required("database_url")
    elif variables := places.advertised_variables(state):
        yield variables[f"{PREFIX}DATABASE_URL"]
    else:
        with stored_database(settings, state, warn) as url:
            yield url


async def _tools(settings: Settings, url: str) -> Tools:
    async with open_database(settings, url, size=1) as database:
        await require_migrated(database)
        return await fitting_tools(settings, database, url)
