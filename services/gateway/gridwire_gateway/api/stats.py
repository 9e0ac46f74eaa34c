"""Every player's line, a week or a season at a time."""

from fastapi import APIRouter, Request, Response

from gridwire_core.db.queries import load_queries
from gridwire_gateway.calendar import season_and_week
from gridwire_gateway.codes import team_codes
from gridwire_gateway.context import Gateway, gateway_of
from gridwire_gateway.ignored import Filters
from gridwire_gateway.lists import PAIR_KEY, Paged, listing
from gridwire_gateway.parameters import LatestSeason, Position, Team, WeekOrCurrent
from gridwire_gateway.views import GameLogLine

SQL = load_queries(__file__)
router = APIRouter(tags=["players and teams"])

_OF_A_PLAYER = SQL["lines"].format(chosen=SQL["of_a_player"])
_OF_A_WEEK = SQL["lines"].format(chosen=SQL["of_a_week"])


async def game_log(gateway: Gateway, player_id: str, season: int | None, after: str, most: int) -> list[GameLogLine]:
    return await gateway.rows(GameLogLine, _OF_A_PLAYER, most, player_id, season, after)


@router.get("/stats", **listing(GameLogLine))
async def list_stats(
    request: Request,
    page: Paged,
    season: LatestSeason = None,
    week: WeekOrCurrent = None,
    team: Team = None,
    position: Position = None,
) -> Response:
    """Official lines, in the order of their games' ids and then their players'."""
    gateway = gateway_of(request)
    season, week = await season_and_week(gateway, season, week)
    wanted = (season, week, team_codes(team), position, *page.after(PAIR_KEY, ("", "")))
    found = await gateway.rows(GameLogLine, _OF_A_WEEK, page.most, *wanted)
    asked = Filters(season, week, team, position)
    return await page.answer(GameLogLine, found, lambda line: (line.game_id, line.player_id), asked)
