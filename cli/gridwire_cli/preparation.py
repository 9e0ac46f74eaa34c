"""Making a database and its brokers ready for the services."""

from dataclasses import dataclass

from gridwire_accounts.restores import reconcile_restored
from gridwire_core.db.database import open_database
from gridwire_core.db.migrate import migrate
from gridwire_core.kafka.admin import create_topics, mend_topics
from gridwire_core.kafka.topic_settings import TopicProblem
from gridwire_core.settings import Settings
from gridwire_nfl.db.history import record_stored_games


@dataclass(frozen=True)
class Preparation:
    applied: list[str]
    created: list[str]
    mended: list[TopicProblem]


async def prepare(settings: Settings) -> Preparation:
    settings.required("kafka_bootstrap_servers")
    async with open_database(settings, settings.required("database_url"), size=1, timeout=3600) as database:
        applied = await migrate(database, settings, record_stored_games, reconcile_restored)
    return Preparation(applied, await create_topics(settings), await mend_topics(settings))
