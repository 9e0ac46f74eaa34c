"""Season totals. A season is added up once for each state of its games."""

from dataclasses import dataclass

from asyncpg import Record

from gridwire_core.db.database import Connection, Database
from gridwire_core.db.queries import load_queries
from gridwire_gateway import totals
from gridwire_gateway.cache import StampedCache
from gridwire_gateway.leagues.sport import Tally

SQL = load_queries(__file__)

_SEASONS_KEPT = 16


@dataclass(frozen=True)
class _Stamp:
    tally: Tally
    season: int | None
    season_type: str
    results: str | None
    doubts: list[Record]


@dataclass(frozen=True)
class Totalled:
    season: int | None
    rows: list[Record]
    doubts: list[Record]
    most_games: int
    """Of any team."""

    def of_team(self, team: str | None) -> list[Record]:
        return [row for row in self.rows if team is None or team in row["teams"]]

    def incomplete_games(self, teams: list[str]) -> list[str]:
        return [game_id for game_id, away, home in self.doubts if away in teams or home in teams]


class LeagueTotals:
    def __init__(self, database: Database) -> None:
        self._seasons = StampedCache(database, _read_stamp, _read_season, _SEASONS_KEPT)

    async def season(self, tally: Tally, season: int | None, season_type: str) -> Totalled:
        return await self._seasons.get((tally, season, season_type))


async def season_or_latest(connection: Connection, season: int | None) -> int | None:
    return season or await connection.fetchval(SQL["latest_season"])


async def _read_stamp(connection: Connection, key: tuple[Tally, int | None, str]) -> _Stamp:
    tally, season, season_type = key
    season = await season_or_latest(connection, season)
    results = await connection.fetchval(totals.SQL["results"], season)
    return _Stamp(tally, season, season_type, results, await connection.fetch(SQL["doubts"], season, season_type))


async def _read_season(connection: Connection, stamp: _Stamp) -> Totalled:
    query = SQL["totals"].format(view=stamp.tally.view, lines=stamp.tally.lines.table)
    rows = await connection.fetch(query, stamp.season, stamp.season_type)
    most_games = await connection.fetchval(SQL["most_games"], stamp.season, stamp.season_type)
    return Totalled(stamp.season, rows, stamp.doubts, most_games)
