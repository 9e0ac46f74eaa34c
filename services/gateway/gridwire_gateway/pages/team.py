"""A team's season."""

from collections.abc import Sequence
from itertools import groupby

from asyncpg import Record
from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from gridwire_core.db.queries import load_queries
from gridwire_gateway.api.injuries import injuries_of
from gridwire_gateway.calendar import calendar_of
from gridwire_gateway.context import Gateway, gateway_of
from gridwire_gateway.games import Selection
from gridwire_gateway.lists import MOST_ITEMS
from gridwire_gateway.markup import render
from gridwire_gateway.pages.career import total_of
from gridwire_gateway.pages.columns import CATEGORIES, FUMBLES, Category, Line
from gridwire_gateway.pages.directory import directory_of
from gridwire_gateway.pages.doubts import doubtful_games, stalled_since
from gridwire_gateway.pages.following import following
from gridwire_gateway.pages.positions import GROUPS, OTHERS, group_of
from gridwire_gateway.pages.records import records_through
from gridwire_gateway.parameters import Season, Week
from gridwire_gateway.phrases import called_off
from gridwire_gateway.rosters import HAS_LEFT
from gridwire_gateway.standings import read_standings
from gridwire_gateway.views import GameListing
from gridwire_nfl.teams import TEAMS, franchise, schedule_code
from gridwire_schemas.injuries import report_key

SQL = load_queries(__file__)
router = APIRouter()

_LEADERS_SHOWN = 6
_STATS = sorted({column.key for category in CATEGORIES for column in category.columns if not column.formula})
_LINES = SQL["lines"].format(stats=", ".join(_STATS))
_UNITS = ("Offense", "Defense", "Special teams")

DepthChart = dict[str, dict[tuple[str, int | None], list[Line]]]
"""Each unit's slots, and each slot's players, the starter first."""


@router.get("/teams")
async def teams_page(request: Request) -> Response:
    """The standings name every team."""
    return RedirectResponse(f"/standings?{request.url.query}".removesuffix("?"))


@router.get("/teams/{code}")
async def team_page(request: Request, code: str, season: Season = None, week: Week = None) -> Response:
    gateway = gateway_of(request)
    if franchise(code.upper()) not in TEAMS:
        raise HTTPException(404, "There is no such team. The standings name them all.")
    calendar = await calendar_of(gateway, season)
    season = calendar.season
    code = schedule_code(code.upper(), season) if season else franchise(code.upper())
    games = await gateway.games.listed(Selection(season, teams=[code]), "", MOST_ITEMS)
    # The roster, the chart and the report are those of one game.
    game = _game_of(games, week)
    standings = await read_standings(gateway.database, season, None)
    doubts = [doubt for doubt in await doubtful_games(gateway, season) if code in doubt.teams]
    counted = [doubt for doubt in doubts if doubt.game_type == "REG"]
    return await render(
        request,
        "team.html",
        code=code,
        calendar=calendar,
        season=season,
        schedule=_with_byes(games),
        games=games,
        game=game,
        standing=next((row for row in standings if row.team == code), None),
        record=(await records_through(gateway, season, None))[code],
        doubted_scores={doubt.game_id for doubt in doubts if doubt.touches_the_score},
        record_is_doubted=any(doubt.touches_the_score for doubt in counted),
        figures_are_doubted=any(doubt.touches_the_figures for doubt in counted),
        leaders=await _leaders(gateway, season, code),
        roster=await _roster(gateway, game, code) if game else {},
        chart=await _depth_chart(gateway, game, code) if game else {},
        report=next(iter(await injuries_of(gateway, game.season, game.week, [code])), None) if game else None,
        teams=await directory_of(gateway),
        stalled=await stalled_since(gateway, season),
        following=following(
            [key for one in games for key in (one.game_id, report_key(one.season, one.week, code))], "live"
        ),
    )


def _game_of(games: Sequence[GameListing], week: int | None) -> GameListing | None:
    """That week's, or the first after a bye. With no week, the next to be played, or else the last."""
    if week:
        coming = (game for game in games if game.week >= week)
    else:
        coming = (
            game for game in games if game.state == "pending" and game.basis != "official" and not called_off(game)
        )
    return next(coming, games[-1] if games else None)


def _with_byes(games: Sequence[GameListing]) -> list[tuple[int, GameListing | None]]:
    last_regular = max((game.week for game in games if game.game_type == "REG"), default=0)
    byes = set(range(1, last_regular)) - {game.week for game in games}
    weeks: list[tuple[int, GameListing | None]] = [(game.week, game) for game in games]
    return sorted([*weeks, *((week, None) for week in byes)], key=lambda pair: pair[0])


async def _leaders(gateway: Gateway, season: int | None, code: str) -> list[tuple[Category, list[Line]]]:
    """By what each did for this team alone."""
    async with gateway.database.read() as connection:
        rows = await connection.fetch(_LINES, season, code)
    by_player = groupby(rows, key=lambda row: row["player_id"])
    lines = [_total_of(list(games)) async for _, games in gateway.priority.paced(by_player)]
    tables = [
        (one, one.best_first(filter(one.involves, lines))[:_LEADERS_SHOWN]) for one in CATEGORIES if one is not FUMBLES
    ]
    return [(category, best) for category, best in tables if best]


def _total_of(games: Sequence[Record]) -> Line:
    return {**games[-1], **{stat: total_of(stat, (game[stat] for game in games)) for stat in _STATS}}


async def _roster(gateway: Gateway, game: GameListing, code: str) -> dict[str, list[Line]]:
    async with gateway.database.read() as connection:
        rows = await connection.fetch(SQL["roster"], game.season, game.week, code, game.gameday, HAS_LEFT)
    groups: dict[str, list[Line]] = {group.title: [] for group in (*GROUPS.values(), OTHERS)}
    for row in rows:
        groups[group_of(row["position"]).title].append(dict(row))
    return {title: players for title, players in groups.items() if players}


async def _depth_chart(gateway: Gateway, game: GameListing, code: str) -> DepthChart:
    async with gateway.database.read() as connection:
        rows = await connection.fetch(SQL["chart"], game.season, code, game.week, game.game_type, game.starts_at)
    chart: DepthChart = {}
    for row in sorted(rows, key=lambda row: _UNITS.index(row["unit"])):
        chart.setdefault(row["unit"], {}).setdefault((row["slot"], row["pos_slot"]), []).append(dict(row))
    return chart
