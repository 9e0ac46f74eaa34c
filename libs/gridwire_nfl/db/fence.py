"""Making sure that a login sees the stable world alone."""

from gridwire_core.db.database import Connection
from gridwire_core.db.queries import load_queries
from gridwire_core.settings import BadSettings

SQL = load_queries(__file__)


async def require_fence(connection: Connection) -> None:
    if not await connection.fetchval(SQL["fenced"]):
        raise BadSettings("GRIDWIRE_READER_DATABASE_URL names a user that the fence does not apply to")
