"""The one place that looks behind the fence."""

from contextlib import AbstractAsyncContextManager

from gridwire_core.db.database import BEGIN_READ, Connection, Database


def read_with_live(database: Database) -> AbstractAsyncContextManager[Connection]:
    """The opt-in ends with the transaction, so the connection's next borrower is fenced again."""
    return database.read(f"{BEGIN_READ}; set local gridwire.live = 'on'")
