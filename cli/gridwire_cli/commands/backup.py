"""`gridwire backup`."""

import asyncio
from pathlib import Path
from typing import Annotated

from typer import Argument

from gridwire_cli.backups import State, fitting_tools, local_state, owner_url
from gridwire_cli.commands import Panel
from gridwire_cli.terminal import say
from gridwire_core.db.archives import Tools, require_migrated, write_backup
from gridwire_core.db.database import open_database
from gridwire_core.settings import Settings, load_settings

PANEL = Panel.MEND


def command(
    file: Annotated[Path, Argument(metavar="FILE", resolve_path=True, help="It is replaced only by a whole backup.")],
    state: State = None,
) -> None:
    """Write the database to a file. The services can keep running."""
    settings = load_settings()
    with owner_url(settings, local_state(settings, state)) as url:
        write_backup(asyncio.run(_tools(settings, url)), file)
    say(f"Wrote {file} ({file.stat().st_size / 1e6:.1f} MB).")


async def _tools(settings: Settings, url: str) -> Tools:
    async with open_database(settings, url, size=1) as database:
        await require_migrated(database)
        return await fitting_tools(settings, database, url)
