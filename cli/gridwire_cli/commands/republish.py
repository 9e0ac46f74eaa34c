"""`gridwire republish`."""

import asyncio
from collections.abc import Sequence
from typing import Annotated

from typer import Argument, Option

from gridwire_cli.commands import Panel
from gridwire_cli.discovery import found_settings
from gridwire_cli.terminal import say
from gridwire_db.database import Database, open_database
from gridwire_health import republishing as health_topics
from gridwire_publisher import republishing as publisher_topics
from gridwire_publisher.recovery import recover_games, recover_reports
from gridwire_publisher.traces import read_traces
from gridwire_runtime.clock import utc_now
from gridwire_runtime.errors import GridwireError
from gridwire_runtime.kafka.admin import create_topics
from gridwire_runtime.settings import Settings

PANEL = Panel.MEND

_REFILLS = publisher_topics.REFILLS | health_topics.REFILLS
REFILLED = list(_REFILLS)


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


async def republish(settings: Settings, names: Sequence[str], force: bool) -> None:
    async with open_database(settings, settings.required("database_url"), size=2) as database:
        await create_topics(settings)
        await _supersede_lost_history(database, settings, names, force)
        left_out = None
        for name in names:
            try:
                say(f"{name}: {await _REFILLS[name](database)} events queued")
            except publisher_topics.DamagedGames as damaged:
                left_out = damaged
    if left_out:
        raise left_out


async def _supersede_lost_history(database: Database, settings: Settings, names: Sequence[str], force: bool) -> None:
    traces = await read_traces(database, settings)
    if not force and (doubt := traces.why_not_this_database()):
        raise GridwireError(
            f"{doubt} The topics may be the only copy, so nothing was sent. Check GRIDWIRE_DATABASE_URL, or restore "
            "a backup. To take back from consumers all that this database lacks, pass --force."
        )
    if {"games", "live", "corrections"} & {*names} and (games := await recover_games(database, traces, utc_now())):
        say(f"{games} games were ahead of the database on the topics, and are published again above that.")
    if "injuries" in names and (reports := await recover_reports(database, traces, utc_now())):
        say(f"{reports} injury reports were ahead of the database on their topic, and are published again above that.")
    if "verdicts" in names:
        await health_topics.withdraw_stray_verdicts(database, settings, utc_now())
