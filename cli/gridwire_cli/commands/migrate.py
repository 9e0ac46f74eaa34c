"""`gridwire migrate`."""

import asyncio
from dataclasses import dataclass

from gridwire_cli.commands import Panel
from gridwire_cli.discovery import found_settings
from gridwire_cli.terminal import say
from gridwire_db.database import open_database
from gridwire_db.migrate import migrate
from gridwire_runtime.errors import GridwireError
from gridwire_runtime.kafka.admin import create_topics, mend_topics, topic_problems
from gridwire_runtime.kafka.topic_settings import TopicProblem
from gridwire_runtime.settings import Settings

PANEL = Panel.RUN


@dataclass(frozen=True)
class Preparation:
    applied: list[str]
    created: list[str]
    mended: list[TopicProblem]


async def prepare(settings: Settings) -> Preparation:
    settings.required("kafka_bootstrap_servers")
    async with open_database(settings, settings.required("database_url"), size=1, timeout=3600) as database:
        applied = await migrate(database, settings)
    return Preparation(applied, await create_topics(settings), await mend_topics(settings))


def command() -> None:
    """Bring the database up to date, create the logins and topics that are missing, and mend topics' settings."""
    settings = found_settings()
    done = asyncio.run(prepare(settings))
    say(f"Applied {', '.join(done.applied)}." if done.applied else "The database is up to date.")
    say(f"Created {len(done.created)} topics." if done.created else "Every topic exists.")
    for problem in done.mended:
        changes = ", ".join(f"{setting}={value}" for setting, value in problem.remedy.items())
        say(f"Set {changes}: {problem.sentence}.")
    if left := asyncio.run(topic_problems(settings)):
        raise GridwireError("\n".join(f"{problem.sentence}. Change that on the broker." for problem in left))
