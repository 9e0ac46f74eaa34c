"""Refilling health's topics, under the controller's lock so that no event overtakes a newer one."""

from collections.abc import Awaitable, Callable

from gridwire_db.database import Database, lock
from gridwire_db.outbox import announce
from gridwire_db.queries import load_queries
from gridwire_health.controller import CONTROLLER_LOCK
from gridwire_schemas import topics
from gridwire_schemas.health import LaneHealth, Verdict

SQL = load_queries(__file__)


async def verdicts(database: Database) -> int:
    async with database.write() as connection:
        await lock(connection, CONTROLLER_LOCK)
        newest = [Verdict(**row) for row in await connection.fetch(SQL["verdicts"])]
        for verdict in newest:
            await announce(connection, topics.VERDICTS, verdict.game_id, verdict)
    return len(newest)


async def lanes(database: Database) -> int:
    """The heartbeat is left to the next sweep."""
    async with database.write() as connection:
        await lock(connection, CONTROLLER_LOCK)
        states = [LaneHealth(**row) for row in await connection.fetch(SQL["lanes"])]
        for state in states:
            await announce(connection, topics.HEALTH, state.lane, state)
    return len(states)


REFILLS: dict[str, Callable[[Database], Awaitable[int]]] = {"verdicts": verdicts, "health": lanes}
