"""Events are written in the transaction of the change they announce, for that connection's league."""

import json
from collections.abc import Sequence

from gridwire_core.db import sources
from gridwire_core.db.database import Connection
from gridwire_core.db.league_schemas import league_name
from gridwire_core.db.queries import load_queries
from gridwire_schemas import topics
from gridwire_schemas.any_league import SUMMARIES
from gridwire_schemas.base import Event
from gridwire_schemas.envelope import Stamper, wrap
from gridwire_schemas.topics import Topic

SQL = load_queries(__file__)

# In the outbox, a source says only which side of the fence an event is on.
_STABLE = sources.official("nflverse")
_IN_THE_FEED = {topic.name for topic in topics.CHANGE_FEED}


async def announce(connection: Connection, topic: Topic, key: str, event: Event, stamper: Stamper) -> None:
    """Raises InvalidEvent, and so rolls the change back, if the event would not fit a Kafka record."""
    await connection.execute(SQL["add"], *_row(connection, topic, key, event, stamper))


async def announce_all(connection: Connection, events: Sequence[tuple[Topic, str, Event]], stamper: Stamper) -> None:
    """In order, and without a round trip for each."""
    if events:
        await connection.executemany(SQL["add"], [_row(connection, *event, stamper) for event in events])


def _row(connection: Connection, role: Topic, key: str, event: Event, stamper: Stamper) -> tuple[object, ...]:
    topic = role.of(league_name(connection))
    message = wrap(topic, key, event, stamper)
    source = sources.LIVE if topic.fenced else _STABLE
    summary = _summary(event, message.value) if topic.name in _IN_THE_FEED else None
    return *source, topic.name, key, json.dumps(message.headers), message.value, summary


def _summary(event: Event, whole: bytes) -> str:
    summary = SUMMARIES.get(type(event))
    return (summary.__pydantic_serializer__.to_json(event) if summary else whole).decode()
