"""Events are written in the transaction of the change they announce."""

import json
from collections.abc import Sequence

from gridwire_core.db import sources
from gridwire_core.db.database import Connection
from gridwire_core.db.queries import load_queries
from gridwire_schemas import topics
from gridwire_schemas.base import Event
from gridwire_schemas.envelope import Stamper, wrap
from gridwire_schemas.games import Game, GameSummary
from gridwire_schemas.topics import Topic

SQL = load_queries(__file__)


async def announce(connection: Connection, topic: Topic, key: str, event: Event, stamper: Stamper) -> None:
    """Raises InvalidEvent, and so rolls the change back, if the event would not fit a Kafka record."""
    await connection.execute(SQL["add"], *_row(topic, key, event, stamper))


async def announce_all(connection: Connection, events: Sequence[tuple[Topic, str, Event]], stamper: Stamper) -> None:
    """In order, and without a round trip for each."""
    if events:
        await connection.executemany(SQL["add"], [_row(*event, stamper) for event in events])


def _row(topic: Topic, key: str, event: Event, stamper: Stamper) -> tuple[object, ...]:
    message = wrap(topic, key, event, stamper)
    source = sources.LIVE if topic.fenced else sources.OFFICIAL
    summary = _summary(event, message.value) if topic in topics.CHANGE_FEED else None
    return *source, topic.name, key, json.dumps(message.headers), message.value, summary


def _summary(event: Event, whole: bytes) -> str:
    return (GameSummary.__pydantic_serializer__.to_json(event) if isinstance(event, Game) else whole).decode()
