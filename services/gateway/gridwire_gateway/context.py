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
from gridwire_gateway.leagues.sports import SPORTS
from gridwire_gateway.leagues.totals import LeagueTotals
from gridwire_gateway.paths import league_at
from gridwire_gateway.priority import Priority
from gridwire_gateway.search import PlayerSearch
from gridwire_gateway.totals import TotalsReader
from gridwire_gateway.views import GameListing, GameView
from gridwire_nfl.db.fence import require_fence

M = TypeVar("M", bound=BaseModel)


class Readers:
    """What every league has."""

    def __init__(self, runtime: Runtime, database: Database, priority: Priority) -> None:
        self.settings = runtime.settings
        self.database = database
        self.priority = priority
        self.feed = Feed(runtime, database)

    async def rows(self, model: type[M], query: str, *values: Any) -> list[M]:
        """The stable world, from a query that gives each row as one JSON value."""
        async with self.database.read() as connection:
            rows = await connection.fetch(query, *values)
        return [model.model_validate_json(text) async for (text,) in self.priority.paced(rows)]


class LeagueReaders(Readers):
    """Of a league beside the NFL. It has connections of its own, so that its trouble keeps no other waiting."""

    def __init__(self, runtime: Runtime, database: Database, reserved: Database, priority: Priority) -> None:
        super().__init__(runtime, database, priority)
        self.sport = SPORTS[database.league]
        self.games = GameReader(database, reserved, priority, self.sport.listing, self.sport.view)
        self.totals = LeagueTotals(database)


class Gateway(Readers):
    """The NFL's readers, and the way to every other league's."""

    def __init__(self, runtime: Runtime, database: Database, reserved: Database, keeper: Keeper | None) -> None:
        """`reserved` has the connections that game polls and readiness alone may use."""
        super().__init__(runtime, database, Priority())
        self.keeper = keeper
        self._reserved = reserved
        self.games = GameReader(database, reserved, self.priority, GameListing, GameView)
        self.totals = TotalsReader(database, self.priority)
        self.search = PlayerSearch(database, self.priority)
        self.leagues: dict[str, LeagueReaders] = {}
        self._outage: str | None = "the database has not been reached yet"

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


def readers_of(request: Request) -> LeagueReaders:
    return gateway_of(request).leagues[league_at(request.scope["path"])]
