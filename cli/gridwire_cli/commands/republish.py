"""`gridwire republish`."""

import asyncio
from typing import Annotated

from typer import Argument

from gridwire_cli.commands import Panel
from gridwire_cli.discovery import found_settings
from gridwire_cli.operator import as_owner
from gridwire_cli.terminal import say
from gridwire_health import republishing as health_topics
from gridwire_publisher import republishing as publisher_topics
from gridwire_runtime.clock import utc_now
from gridwire_runtime.errors import GridwireError
from gridwire_runtime.kafka.admin import create_topics

PANEL = Panel.MEND


def command(
    topics: Annotated[list[str] | None, Argument(help="Default: every topic that the database can refill.")] = None,
) -> None:
    """Refill lost topics from the database."""
    refills = publisher_topics.REFILLS | {
        "verdicts": lambda database: health_topics.verdicts(database, [], utc_now()),
        "health": health_topics.lanes,
    }
    if unknown := [name for name in topics or [] if name not in refills]:
        raise GridwireError(f"The database cannot refill {unknown[0]!r}. It can refill: {', '.join(refills)}.")
    asyncio.run(create_topics(found_settings()))
    for name in topics or refills:
        say(f"{name}: {as_owner(refills[name])} events queued")
    say("The publisher's relay sends them.")
