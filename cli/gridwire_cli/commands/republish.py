"""`gridwire republish`."""

import asyncio
from typing import Annotated

from typer import Argument, Option

from gridwire_cli.commands import Panel
from gridwire_cli.discovery import found_settings
from gridwire_cli.refill import REFILLED, republish
from gridwire_cli.terminal import say
from gridwire_core.errors import GridwireError

PANEL = Panel.MEND


def command(
    topics: Annotated[list[str] | None, Argument(help="Default: every topic that the database can refill.")] = None,
    force: Annotated[
        bool, Option("--force", help="Go on even if the database is empty, or younger than what the topics hold.")
    ] = False,
) -> None:
    """Make the topics end with the database's values, after either of them has lost something."""
    if unknown := [name for name in topics or [] if name not in REFILLED]:
        raise GridwireError(f"The database cannot refill {unknown[0]!r}. It can refill: {', '.join(REFILLED)}.")
    asyncio.run(republish(found_settings(), topics or REFILLED, force))
    say("The publisher's relay sends them.")
