"""Season totals. A season is added up once for each state of its games, and ranked from memory."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from asyncpg import Record

from gridwire_core.db.database import Connection, Database
from gridwire_core.db.queries import load_queries
from gridwire_gateway.cache import StampedCache
from gridwire_gateway.priority import Priority
from gridwire_gateway.views import SeasonType, Total

SQL = load_queries(__file__)

# A regular season takes about 3 MB.
_SEASONS_KEPT = 16


@dataclass(frozen=True)
class Leaders:
    """Which totals are wanted."""

    season: int | None
    season_type: SeasonType
    sort: str
    position: str | None = None
    teams: Sequence[str] | None = None
    player_id: str | None = None


@dataclass(frozen=True)
class _Stamp:
    season: int | None
    season_type: SeasonType
    results: str | None
    snaps: str
    doubts: list[tuple[str, str]]
    """Each team's incomplete games. Rows that were damaged behind the publisher's back show here too."""


@dataclass(frozen=True, eq=False)
class SeasonTotals:
    """The same object for as long as the season's games are unchanged."""

    season: int | None
    rows: list[Record]
    doubts: list[tuple[str, str]]


class TotalsReader:
    def __init__(self, database: Database, priority: Priority) -> None:
        self._priority = priority
        self._seasons = StampedCache(database, _read_stamp, _read_season, _SEASONS_KEPT)

    async def season(self, season: int | None, season_type: SeasonType) -> SeasonTotals:
        return await self._seasons.get((season, season_type))

    async def page(self, wanted: Leaders, after: tuple[int, str], most: int) -> list[Total]:
        season = await self.season(wanted.season, wanted.season_type)
        await self._priority.give_way()
        remaining = (
            (rank, row)
            for rank, row in _ranked(season.rows, wanted)
            if wanted.player_id in (None, row["player_id"]) and (rank, row["player_id"]) > after
        )
        return [_total(rank, row, season) async for rank, row in self._priority.paced(islice(remaining, most))]


async def _read_stamp(connection: Connection, key: tuple[int | None, SeasonType]) -> _Stamp:
    season, season_type = key
    season = season or await connection.fetchval(SQL["latest_season"])
    results = await connection.fetchval(SQL["results"], season)
    snaps = await connection.fetchval(SQL["snaps"], season)
    doubts = await connection.fetch(SQL["doubts"], season, season_type)
    return _Stamp(season, season_type, results, snaps, [(team, game_id) for team, game_id in doubts])


async def _read_season(connection: Connection, stamp: _Stamp) -> SeasonTotals:
    query = SQL["totals"].format(view="combined" if stamp.season_type == "ALL" else "season")
    return SeasonTotals(stamp.season, await connection.fetch(query, stamp.season, stamp.season_type), stamp.doubts)


def _ranked(rows: list[Record], wanted: Leaders) -> Iterator[tuple[int, Record]]:
    if wanted.position:
        rows = [row for row in rows if row["position"] == wanted.position]
    if wanted.teams:
        teams = set(wanted.teams)
        rows = [row for row in rows if not teams.isdisjoint(row["teams"])]
    return in_order_of(wanted.sort, rows)


def in_order_of(stat: str, rows: list[Record]) -> Iterator[tuple[int, Record]]:
    """Greatest first and unknown last. Equal figures share a rank, and stay in the order of their ids."""
    figures = [-math.inf if (figure := row[stat]) is None else figure for row in rows]
    rank, previous = 0, None
    for place, index in enumerate(sorted(range(len(rows)), key=figures.__getitem__, reverse=True), 1):
        if figures[index] != previous:
            rank, previous = place, figures[index]
        yield rank, rows[index]


def _total(rank: int, row: Record, season: SeasonTotals) -> Total:
    teams = row["teams"]
    incomplete = sorted({game_id for team, game_id in season.doubts if team in teams})
    return Total.model_validate(dict(row.items(), rank=rank, incomplete_games=incomplete))
