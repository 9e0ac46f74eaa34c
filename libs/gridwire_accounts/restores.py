"""Accounts after a restore. What the database knew before it stands, and the backup only adds what it never knew."""

from gridwire_core.db.database import Connection, Database
from gridwire_core.db.queries import load_queries

SQL = load_queries(__file__)


async def reconcile_restored(connection: Connection) -> None:
    """A step of every `migrate`, since a restore may end before it gets this far."""
    if await connection.fetchval(SQL["is_due"]):
        await connection.execute(SQL["reconcile"])


async def count_in_doubt(database: Database) -> tuple[int, int]:
    """The accounts, and the operator's webhooks, that wait for his word."""
    async with database.connection() as connection:
        ((accounts, webhooks),) = await connection.fetch(SQL["in_doubt"])
    return accounts, webhooks


async def distrust(database: Database) -> None:
    """What `gridwire restore` does to a backup's accounts."""
    async with database.connection() as connection:
        await connection.execute(SQL["distrust"])
