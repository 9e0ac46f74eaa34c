"""Standings, and the playoff picture."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from fastapi import APIRouter, Request, Response

from gridwire_core.db.queries import load_queries
from gridwire_gateway.calendar import calendar_of
from gridwire_gateway.context import gateway_of
from gridwire_gateway.markup import render
from gridwire_gateway.pages.directory import directory_of
from gridwire_gateway.pages.doubts import doubtful_games, stalled_since
from gridwire_gateway.pages.following import following_season
from gridwire_gateway.pages.records import records_through
from gridwire_gateway.parameters import Season, Week
from gridwire_gateway.standings import read_standings
from gridwire_gateway.views import Standing

SQL = load_queries(__file__)
router = APIRouter()

View = Literal["division", "conference", "league", "playoffs"]

# The first round has eight places in a conference, and a seed without an opponent has a bye.
_BRACKET = 8


@dataclass(frozen=True)
class Picture:
    seeded: list[Standing]
    outside: list[Standing]

    @property
    def byes(self) -> list[Standing]:
        return self.seeded[: _BRACKET - len(self.seeded)]

    @property
    def pairings(self) -> list[tuple[Standing, Standing]]:
        """Each visitor and its host."""
        playing = self.seeded[len(self.byes) :]
        return [(playing[-1 - at], playing[at]) for at in range(len(playing) // 2)]


@router.get("/standings")
async def standings_page(
    request: Request, season: Season = None, week: Week = None, view: View = "division"
) -> Response:
    gateway = gateway_of(request)
    table = await read_standings(gateway.database, season, week)
    calendar = await calendar_of(gateway, table[0].season if table else season)
    season = calendar.season
    async with gateway.database.read() as connection:
        ((last_week, uncounted, unplayed),) = await connection.fetch(SQL["progress"], season, week)
    doubts = [
        game
        for game in (await doubtful_games(gateway, season) if table else [])
        if game.game_type == "REG" and game.week <= (week or game.week) and game.touches_the_score
    ]
    has_divisions = any(row.division for row in table)
    view = view if has_divisions else "league"
    groups = _groups(table, view)
    return await render(
        request,
        "standings.html",
        calendar=calendar,
        season=season,
        week=week,
        view=view,
        has_divisions=has_divisions,
        groups=groups,
        pictures={name: _picture(rows) for name, rows in groups.items()},
        records=await records_through(gateway, season, week),
        last_week=last_week,
        uncounted=uncounted,
        is_over=bool(last_week) and not unplayed,
        doubts=doubts,
        doubted={team for game in doubts for team in game.teams},
        teams=await directory_of(gateway),
        stalled=await stalled_since(gateway, season),
        following=following_season(season),
    )


def _groups(table: Sequence[Standing], view: View) -> dict[str, list[Standing]]:
    if view == "league":
        return {"League": list(table)} if table else {}
    if view == "division":
        return _grouped(table, lambda row: (row.division or "Others", row.division_rank or 0))
    return _grouped(table, lambda row: (row.conference or "Others", row.conference_rank or 0))


def _grouped(table: Sequence[Standing], place: Callable[[Standing], tuple[str, int]]) -> dict[str, list[Standing]]:
    groups: dict[str, list[Standing]] = {}
    for row in sorted(table, key=place):
        groups.setdefault(place(row)[0], []).append(row)
    return groups


def _picture(conference: Sequence[Standing]) -> Picture:
    return Picture([row for row in conference if row.seed], [row for row in conference if not row.seed])
