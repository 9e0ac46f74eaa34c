"""Beside an empty database a topic may be the only copy, and a first load would overwrite it."""

from contextlib import suppress

from gridwire_core.db.database import Database
from gridwire_core.db.queries import load_queries
from gridwire_core.kafka.interfaces import Broker
from gridwire_schemas import topics
from gridwire_schemas.envelope import InvalidEvent
from gridwire_schemas.releases import Failure, Reason

SQL = load_queries(__file__)

_TOPIC_OF_LANE = {"games": topics.GAMES, "injuries": topics.INJURIES}


async def refusal(database: Database, broker: Broker, lane: str) -> Failure | None:
    """It ends once `restore` or `republish --force` has stored something of the lane's."""
    topic = _TOPIC_OF_LANE[lane].of(database.league) if lane in _TOPIC_OF_LANE else None
    if topic is None or topic.retention_days or await _has_stored(database, lane):
        return None
    # The database is asked again, since another publisher's first load may have reached the topic meanwhile.
    if not await _holds_an_event(broker, topic) or await _has_stored(database, lane):
        return None
    detail = (
        f"the database has no {lane}, and the {topic.name} topic may hold the only copy. Check the database's URL, "
        "or restore a backup. To start afresh, run `gridwire republish --force` and refresh again"
    )
    return Failure(reason=Reason.REFUSED, detail=detail)


async def _has_stored(database: Database, lane: str) -> bool:
    async with database.connection() as connection:
        return bool(await connection.fetchval(SQL[f"has_{lane}"]))


async def _holds_an_event(broker: Broker, topic: topics.Topic) -> bool:
    if await broker.absent([topic]):
        return False
    found = False
    # To the end, since only that closes the reader.
    async for record in broker.records(topic):
        with suppress(InvalidEvent):
            found = found or record.event() is not None
    return found
