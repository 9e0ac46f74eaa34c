"""Refilling health's topics, under the controller's lock so that no event overtakes a newer one."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import datetime
from uuid import UUID, uuid4

from gridwire_core.db.database import Connection, Database, lock
from gridwire_core.db.outbox import announce
from gridwire_core.db.queries import load_queries
from gridwire_core.kafka.reader import read_topic
from gridwire_core.settings import Settings
from gridwire_health.controller import CONTROLLER_LOCK
from gridwire_schemas import topics
from gridwire_schemas.envelope import InvalidEvent
from gridwire_schemas.health import LaneHealth, Verdict

SQL = load_queries(__file__)


async def withdraw_stray_verdicts(database: Database, settings: Settings, now: datetime) -> None:
    """A verdict on the topic, for a game that has none here, is taken back by the next refill."""
    newest: dict[str, UUID] = {}
    async with read_topic(settings, topics.VERDICTS) as reader:
        await reader.rewind()
        async for record in reader.to_end():
            with suppress(InvalidEvent):
                if isinstance(verdict := record.event(), Verdict):
                    newest[verdict.game_id] = verdict.verdict_id
    async with database.write() as connection:
        await lock(connection, CONTROLLER_LOCK)
        await connection.executemany(SQL["withdraw"], [(game, uuid4(), seen, now) for game, seen in newest.items()])


async def verdicts(database: Database) -> int:
    async with database.write() as connection:
        await lock(connection, CONTROLLER_LOCK)
        return await _announce_verdicts(connection, None)


async def lanes(database: Database) -> int:
    """The heartbeat is left to the next sweep."""
    async with database.write() as connection:
        await lock(connection, CONTROLLER_LOCK)
        return await _announce_lanes(connection, None)


async def resend_verdict(database: Database, game_id: str) -> bool:
    async with database.write() as connection:
        await lock(connection, CONTROLLER_LOCK)
        return await _announce_verdicts(connection, game_id) == 1


async def resend_lane(database: Database, lane: str) -> bool:
    async with database.write() as connection:
        await lock(connection, CONTROLLER_LOCK)
        return await _announce_lanes(connection, lane) == 1


async def _announce_verdicts(connection: Connection, only: str | None) -> int:
    rows = await connection.fetch(SQL["verdicts"], only)
    for row in rows:
        await announce(connection, topics.VERDICTS, row["game_id"], Verdict(**row))
    return len(rows)


async def _announce_lanes(connection: Connection, only: str | None) -> int:
    rows = await connection.fetch(SQL["lanes"], only)
    for row in rows:
        await announce(connection, topics.HEALTH, row["lane"], LaneHealth(**row))
    return len(rows)


REFILLS: dict[str, Callable[[Database], Awaitable[int]]] = {"verdicts": verdicts, "health": lanes}
