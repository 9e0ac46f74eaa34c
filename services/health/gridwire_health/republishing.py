"""Refilling health's topics, under the controller's lock so that no event overtakes a newer one."""

from collections.abc import Iterable
from datetime import datetime
from uuid import uuid4

from gridwire_db.database import Connection, Database, lock
from gridwire_db.outbox import announce
from gridwire_db.queries import load_queries
from gridwire_health.controller import CONTROLLER_LOCK
from gridwire_schemas import topics
from gridwire_schemas.health import LaneHealth, Verdict

SQL = load_queries(__file__)


async def verdicts(database: Database, on_topic: Iterable[Verdict], now: datetime) -> int:
    """A verdict on the topic for a game that has none here is taken back."""
    async with database.write() as connection:
        await lock(connection, CONTROLLER_LOCK)
        await connection.executemany(SQL["withdraw"], [(v.game_id, uuid4(), v.verdict_id, now) for v in on_topic])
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
