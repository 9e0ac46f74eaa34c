"""What every route is given."""

from typing import Any, TypeVar

from fastapi import Request
from pydantic import BaseModel

from gridwire_core.db.database import Database
from gridwire_core.errors import Outage
from gridwire_core.service import Runtime
from gridwire_gateway.access.keeper import Keeper
from gridwire_gateway.feed import Feed
from gridwire_gateway.games import GameReader
from gridwire_gateway.priority import Priority
from gridwire_gateway.search import PlayerSearch
from gridwire_gateway.totals import TotalsReader
from gridwire_nfl.db.fence import require_fence

M = TypeVar("M", bound=BaseModel)


class Gateway:
    def __init__(self, runtime: Runtime, database: Database, reserved: Database, keeper: Keeper | None) -> None:
        """`reserved` has the connections that game polls and readiness alone may use."""
        self.settings = runtime.settings
        self.database = database
        self.keeper = keeper
        self._reserved = reserved
        self.priority = Priority()
        self.games = GameReader(database, reserved, self.priority)
        self.totals = TotalsReader(database, self.priority)
        self.search = PlayerSearch(database, self.priority)
        self.feed = Feed(runtime, database)
        self._outage: str | None = "the database has not been reached yet"

    async def rows(self, model: type[M], query: str, *values: Any) -> list[M]:
        """The stable world, from a query that gives each row as one JSON value."""
        async with self.database.read() as connection:
            rows = await connection.fetch(query, *values)
        return [model.model_validate_json(text) async for (text,) in self.priority.paced(rows)]

    def blocked(self) -> str | None:
        """Readiness."""
        return self._outage

    async def check_database(self) -> None:
        try:
            async with self._reserved.read() as connection:
                await require_fence(connection)
            if self.keeper and self.settings.access == "keys":
                await self.keeper.caller(b"")
        except Outage as outage:
            self._outage = str(outage)
            raise
        self._outage = None


def gateway_of(request: Request) -> Gateway:
    gateway: Gateway = request.app.state.gateway
    return gateway
