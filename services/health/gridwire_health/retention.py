"""Pruning observations and leases that nothing rests on any more."""

from datetime import datetime, timedelta

from gridwire_core.db.database import Database, lock
from gridwire_core.db.queries import load_queries
from gridwire_health.controller import CONTROLLER_LOCK

SQL = load_queries(__file__)


async def prune(database: Database, now: datetime, days: int) -> None:
    async with database.write() as connection:
        # A sweep in progress may be about to cite an observation.
        await lock(connection, CONTROLLER_LOCK)
        for query in ("observations", "leases"):
            await connection.execute(SQL[query], now - timedelta(days=days))
