"""The pool and its transactions. Nothing sets session state on a pooled connection."""

from __future__ import annotations

import ssl
from collections.abc import AsyncIterator, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager, suppress
from typing import TYPE_CHECKING, Any, TypeAlias, cast

import asyncpg

from gridwire_core.db.league_schemas import InLeague, lock_name
from gridwire_core.db.urls import for_asyncpg
from gridwire_core.errors import Outage
from gridwire_core.settings import Settings
from gridwire_schemas.base import NFL

if TYPE_CHECKING:
    Connection: TypeAlias = asyncpg.Connection[asyncpg.Record] | asyncpg.pool.PoolConnectionProxy[asyncpg.Record]
else:
    Connection = asyncpg.Connection

BEGIN_READ = "begin isolation level repeatable read read only"

# The statement's own values are at fault, so running it again cannot help.
REJECTED_VALUES = (asyncpg.DataError, asyncpg.IntegrityConstraintViolationError, OverflowError)
_NOT_MIGRATED = (asyncpg.UndefinedTableError, asyncpg.InvalidSchemaNameError, asyncpg.UndefinedFunctionError)


@contextmanager
def database_outages() -> Iterator[None]:
    """Any other error is the server's or the deployment's, and a record must not be dead-lettered for it."""
    try:
        yield
    except REJECTED_VALUES:
        raise
    except _NOT_MIGRATED as error:
        raise Outage(f"The database is not migrated ({error.args[0]}). Run `gridwire migrate`.") from error
    except (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError) as error:
        raise Outage(f"PostgreSQL is unavailable: {str(error) or type(error).__name__}{_way_round(error)}") from error


def _way_round(error: Exception) -> str:
    # Neon refuses a hashed password when the transaction commits, and gives that no code of its own.
    if "plaintext password" in str(error):
        return ". This host takes no hashed passwords: set GRIDWIRE_DATABASE_PASSWORDS=plain."
    if isinstance(error, ssl.SSLCertVerificationError):
        return ". The URL's sslrootcert must hold the server's authority, and the certificate must name the host."
    return ""


class Database:
    def __init__(self, pool: asyncpg.Pool[asyncpg.Record], timeout: float, league: str = NFL) -> None:
        self.league = league
        """Whose schemas its queries run on, and whose topics its events go to."""
        self._pool = pool
        self._timeout = timeout

    @asynccontextmanager
    async def connection(self) -> AsyncIterator[Connection]:
        """For single statements, each its own transaction."""
        with database_outages():
            async with self._pool.acquire(timeout=self._timeout) as connection:
                yield connection if self.league == NFL else cast(Connection, InLeague(connection, self.league))

    def write(self) -> AbstractAsyncContextManager[Connection]:
        """A transaction that commits if the block ends without an error."""
        # Stated, since code that takes a lock must then see what the previous holder committed.
        return self._transaction("begin isolation level read committed", "commit")

    def read(self, begin: str = BEGIN_READ) -> AbstractAsyncContextManager[Connection]:
        """One snapshot, read only, always rolled back."""
        return self._transaction(begin, "rollback")

    @asynccontextmanager
    async def _transaction(self, begin: str, end: str) -> AsyncIterator[Connection]:
        async with self.connection() as connection:
            try:
                await connection.execute(begin)
                yield connection
                await connection.execute(end)
            except BaseException as error:
                await _abandon(connection, error)
                raise


async def _abandon(connection: Connection, error: BaseException) -> None:
    """End a failed transaction. A connection in doubt is closed, which the server takes as a rollback."""
    if isinstance(error, Exception) and not isinstance(error, OSError):
        with suppress(Exception):
            await connection.execute("rollback", timeout=2)
            return
    with suppress(asyncpg.InterfaceError):
        connection.terminate()


async def _nothing_to_reset(_connection: Any) -> None:
    """Spares the round trip that asyncpg would spend undoing session state."""


@asynccontextmanager
async def open_database(settings: Settings, url: str, size: int = 4, timeout: float = 60) -> AsyncIterator[Database]:
    """Connects lazily, so a service can start while the database is down."""
    pool = await asyncpg.create_pool(
        for_asyncpg(url),
        min_size=0,
        max_size=size,
        timeout=min(timeout, 5),
        command_timeout=timeout,
        statement_cache_size=0 if settings.database_pooler == "pgbouncer" else 256,
        server_settings={"application_name": "gridwire"},
        reset=_nothing_to_reset,
    )
    try:
        yield Database(pool, timeout, settings.league)
    finally:
        pool.terminate()


async def lock(connection: Connection, name: str) -> None:
    """Hold a named lock until the transaction ends."""
    await connection.execute("select pg_advisory_xact_lock(hashtextextended($1, 0))", lock_name(connection, name))
