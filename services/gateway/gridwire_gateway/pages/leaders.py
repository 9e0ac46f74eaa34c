"""Leaders of a season or a week, by any column."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response

from gridwire_gateway.api.seasons import SORTS
from gridwire_gateway.calendar import calendar_of
from gridwire_gateway.codes import team_codes
from gridwire_gateway.context import Gateway, gateway_of
from gridwire_gateway.games import Selection
from gridwire_gateway.lists import MOST_ITEMS
from gridwire_gateway.markup import render
from gridwire_gateway.pages.columns import CATEGORIES, FANTASY, GAMES, PASSING, POINTS, Category, Column, Line
from gridwire_gateway.pages.directory import directory_of
from gridwire_gateway.pages.doubts import DoubtfulGame, doubtful_games, stalled_since
from gridwire_gateway.pages.following import following, following_season
from gridwire_gateway.pages.points import SCORINGS, USUAL_SCORING, points_of
from gridwire_gateway.pages.positions import GROUPS
from gridwire_gateway.pages.ranking import least_to_qualify, ranked, scored_totals
from gridwire_gateway.parameters import Position, Season, Team, Week
from gridwire_gateway.phrases import stat_name
from gridwire_gateway.problems import bad_parameter
from gridwire_gateway.views import GameView, SeasonType
from gridwire_nfl.teams import schedule_code
from gridwire_schemas.games import CALLED_OFF
from gridwire_schemas.scoring import Preset

router = APIRouter()

_CATEGORIES = {category.key: category for category in (*CATEGORIES, FANTASY)}
_USUAL_ROWS = 50


@dataclass(frozen=True)
class Filters:
    season: Season = None
    season_type: SeasonType = "REG"
    week: Week = None
    position: Position = None
    team: Team = None
    scoring: Preset = USUAL_SCORING
    live: bool = False
    """With a week, also the games that are not official yet."""

    def admit(self, line: Line) -> bool:
        group = GROUPS.get(self.position or "")
        if self.position and line["position"] not in (group.positions if group else [self.position]):
            return False
        return not self.team or not set(team_codes(self.team) or ()).isdisjoint(line["teams"])

    def cover(self, game: DoubtfulGame) -> bool:
        if self.week:
            return game.week == self.week
        return self.season_type in ("ALL", "REG" if game.game_type == "REG" else "POST")


@router.get("/leaders")
async def leaders_page(
    request: Request,
    filters: Annotated[Filters, Depends()],
    category: str | None = None,
    sort: str | None = None,
    limit: Annotated[int, Query(ge=1, le=MOST_ITEMS)] = _USUAL_ROWS,
) -> Response:
    gateway = gateway_of(request)
    chosen = _category(category, sort, filters.position)
    columns, sorted_by = _columns(chosen, sort, filters)
    season, everyone, games = await _lines(gateway, filters)
    most_games = max((line["games"] for line in everyone), default=1)
    # A team may have only one playoff game, however many the champion has.
    least = least_to_qualify(sorted_by, 1 if filters.season_type == "POST" else most_games)
    lines = [line async for line in gateway.priority.paced(everyone) if filters.admit(line)]
    if sorted_by not in chosen.columns and sorted_by in (GAMES, POINTS):
        lines = [line async for line in gateway.priority.paced(lines) if chosen.involves(line)]
    rows = ranked(lines, sorted_by, least)
    doubts = [
        game for game in await doubtful_games(gateway, season) if filters.cover(game) and game.touches_the_figures
    ]
    is_live = filters.live and filters.week is not None
    return await render(
        request,
        "leaders.html",
        calendar=await calendar_of(gateway, season),
        season=season,
        filters=filters,
        team=schedule_code(filters.team, season) if filters.team and season else filters.team,
        category=chosen,
        categories=_CATEGORIES.values(),
        columns=columns,
        sorted_by=sorted_by,
        shows_points=POINTS in columns,
        least=least,
        rows=rows[:limit],
        more=min(limit + 2 * _USUAL_ROWS, MOST_ITEMS) if limit < min(len(rows), MOST_ITEMS) else None,
        groups=GROUPS,
        scorings=SCORINGS,
        codes=sorted({code for line in everyone for code in line["teams"]}),
        games=games,
        uncounted=sum(not game.players and game.status not in CALLED_OFF for game in games),
        doubted={team for game in doubts for team in game.teams},
        teams=await directory_of(gateway),
        stalled=await stalled_since(gateway, season),
        following=following([f"{season}_{filters.week:02}_"], "live") if is_live else following_season(season),
    )


def _category(asked: str | None, sort: str | None, position: str | None) -> Category:
    """Unless it is named, the one that has the sorted column, or else the position's own."""
    if asked is not None:
        if asked.lower() not in _CATEGORIES:
            raise bad_parameter("category", "There is no such category")
        return _CATEGORIES[asked.lower()]
    for category in _CATEGORIES.values():
        if any(column.key == sort for column in category.columns):
            return category
    if group := GROUPS.get(position or ""):
        return next(iter(group.categories), FANTASY)
    return FANTASY if sort else PASSING


def _columns(category: Category, sort: str | None, filters: Filters) -> tuple[list[Column], Column]:
    """Those to show, and the one to rank by. Any stat of the API's totals can be asked for, and joins the table."""
    columns = [*([] if filters.week else [GAMES]), *category.columns, *([POINTS] if category.scores_fantasy else [])]
    if sort is None:
        return columns, category.main_column
    known = [*columns, GAMES, *(column for other in _CATEGORIES.values() for column in other.columns)]
    column = next((column for column in known if column.key == sort), None)
    if column is None:
        if sort not in SORTS:
            raise bad_parameter("sort", "There is no such column")
        column = Column(sort, stat_name(sort), stat_name(sort), decimals=1 if sort.endswith("_epa") else None)
    return columns if column in columns else [column, *columns], column


async def _lines(gateway: Gateway, filters: Filters) -> tuple[int | None, list[Line], Sequence[GameView]]:
    """The season, every player's line, and for a week its games."""
    if filters.week is None:
        totals = await gateway.totals.season(filters.season, filters.season_type)
        return totals.season, await scored_totals(totals, filters.scoring, gateway.priority), []
    if (season := filters.season or (await calendar_of(gateway, None)).season) is None:
        return None, [], []
    games = await gateway.games.box_scores(Selection(season, filters.week), filters.live)
    played = ((game, line) for game in games for line in game.players)
    lines: list[Line] = [
        vars(line)
        | {
            "points": points_of(line, filters.scoring),
            "teams": [line.team],
            "games": 1,
            "games_played": 1,
            "game": game,
        }
        async for game, line in gateway.priority.paced(played)
    ]
    return season, lines, games
