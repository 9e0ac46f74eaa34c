"""Refilling health's topics, under the controller's lock so that no event overtakes a newer one."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from uuid import UUID

from gridwire_core.db.database import Connection, Database, lock
from gridwire_core.db.outbox import announce
from gridwire_core.db.queries import load_queries
from gridwire_core.kafka.interfaces import Broker
from gridwire_health.controller import CONTROLLER_LOCK
from gridwire_schemas import topics
from gridwire_schemas.envelope import InvalidEvent, Stamper
from gridwire_schemas.health import LaneHealth, Verdict

SQL = load_queries(__file__)


async def withdraw_stray_verdicts(database: Database, broker: Broker, stamper: Stamper) -> None:
    """A verdict on the topic, for a game that has none here, is taken back by the next refill."""
    newest: dict[str, UUID] = {}
    async for record in broker.records(topics.VERDICTS.of(database.league)):
        with suppress(InvalidEvent):
            if isinstance(verdict := record.event(), Verdict):
                newest[verdict.game_id] = verdict.verdict_id
    async with database.write() as connection:
        await lock(connection, CONTROLLER_LOCK)
        withdrawals = [(game, stamper.new_id(), seen, stamper.clock()) for game, seen in newest.items()]
        await connection.executemany(SQL["withdraw"], withdrawals)


async def verdicts(database: Database, stamper: Stamper) -> int:
    async with database.write() as connection:
        await lock(connection, CONTROLLER_LOCK)
        return await _announce_verdicts(connection, None, stamper)


async def lanes(database: Database, stamper: Stamper) -> int:
    """The heartbeat is left to the next sweep."""
    async with database.write() as connection:
        await lock(connection, CONTROLLER_LOCK)
        return await _announce_lanes(connection, None, stamper)


async def resend_verdict(database: Database, game_id: str, stamper: Stamper) -> bool:
    async with database.write() as connection:
        await lock(connection, CONTROLLER_LOCK)
        return await _announce_verdicts(connection, game_id, stamper) == 1


async def resend_lane(database: Database, lane: str, stamper: Stamper) -> bool:
    async with database.write() as connection:
        await lock(connection, CONTROLLER_LOCK)
        return await _announce_lanes(connection, lane, stamper) == 1


async def _announce_verdicts(connection: Connection, only: str | None, stamper: Stamper) -> int:
    rows = await connection.fetch(SQL["verdicts"], only)
    for row in rows:
        await announce(connection, topics.VERDICTS, row["game_id"], Verdict(**row), stamper)
    return len(rows)


async def _announce_lanes(connection: Connection, only: str | None, stamper: Stamper) -> int:
    rows = await connection.fetch(SQL["lanes"], only)
    for row in rows:
        await announce(connection, topics.HEALTH, row["lane"], LaneHealth(**row), stamper)
    return len(rows)


REFILLS: dict[str, Callable[[Database, Stamper], Awaitable[int]]] = {"verdicts": verdicts, "health": lanes}
