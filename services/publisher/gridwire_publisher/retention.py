"""Pruning what only grows: sent events and receipts."""

from datetime import datetime, timedelta

from gridwire_core.db.database import Database
from gridwire_core.db.queries import load_queries

SQL = load_queries(__file__)


async def prune(database: Database, now: datetime, days: int) -> None:
    before = now - timedelta(days=days)
    async with database.connection() as connection:
        while await connection.fetchval(SQL["events"], before):
            pass
        await connection.execute(SQL["receipts"], before)
