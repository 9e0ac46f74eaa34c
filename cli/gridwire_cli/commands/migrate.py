"""`gridwire migrate`."""

import asyncio

from gridwire_cli.commands import Panel
from gridwire_cli.discovery import found_settings
from gridwire_cli.terminal import say
from gridwire_db.database import open_database
from gridwire_db.migrate import migrate
from gridwire_runtime.kafka.admin import create_topics
from gridwire_runtime.settings import Settings

PANEL = Panel.RUN


async def prepare(settings: Settings) -> tuple[list[str], list[str]]:
    """The migrations applied, and the topics created."""
    settings.required("kafka_bootstrap_servers")
    async with open_database(settings, settings.required("database_url"), size=1, timeout=3600) as database:
        return await migrate(database, settings), await create_topics(settings)


def command() -> None:
    """Bring the database up to date, and create the logins and topics that are missing."""
    applied, created = asyncio.run(prepare(found_settings()))
    say(f"Applied {', '.join(applied)}." if applied else "The database is up to date.")
    say(f"Created {len(created)} topics." if created else "Every topic exists.")
