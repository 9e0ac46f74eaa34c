"""Season totals and standings, from official games alone."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from gridwire_gateway.calendar import season_and_week
from gridwire_gateway.codes import team_codes
from gridwire_gateway.context import gateway_of
from gridwire_gateway.ignored import Filters
from gridwire_gateway.lists import RANKED_KEY, Paged, listing
from gridwire_gateway.parameters import AskedPlayer, LatestSeason, Position, Team, WeekOrCurrent
from gridwire_gateway.problems import bad_parameter
from gridwire_gateway.standings import read_standings
from gridwire_gateway.totals import Leaders
from gridwire_gateway.views import SeasonType, Standing, Total
from gridwire_schemas.stats import Stats

router = APIRouter(tags=["seasons"])

SORTS = ["fantasy_points", "fantasy_points_ppr", "games", *Stats.model_fields]
SORTS += ["games_played", "passing_epa", "rushing_epa", "receiving_epa"]
Sort = Annotated[str, Query(description="A stat, greatest first.", json_schema_extra={"enum": [*SORTS]}, max_length=60)]


@router.get("/totals", **listing(Total))
async def list_totals(
    request: Request,
    page: Paged,
    season: LatestSeason = None,
    season_type: SeasonType = "REG",
    sort: Sort = "fantasy_points",
    position: Position = None,
    team: Team = None,
    player_id: AskedPlayer = None,
) -> Response:
    """Players' season totals, leaders first. A player who changed teams is counted once."""
    if sort not in SORTS:
        raise bad_parameter("sort", "It is not a stat that totals have, such as passing_yards")
    wanted = Leaders(season, season_type, sort, position, team_codes(team), player_id)
    found = await gateway_of(request).totals.page(wanted, page.after(RANKED_KEY, (0, "")), page.most)
    asked = Filters(season, team=team, position=position, player_id=player_id)
    return await page.answer(Total, found, lambda total: (total.rank, total.player_id), asked)


@router.get("/standings", **listing(Standing))
async def list_standings(
    request: Request, page: Paged, season: LatestSeason = None, week: WeekOrCurrent = None
) -> Response:
    """Regular-season records with their ranks and seeds, counting the games up to `week`."""
    gateway, after = gateway_of(request), page.after(RANKED_KEY, (0, ""))
    season, week = await season_and_week(gateway, season, week)
    found = [one for one in await read_standings(gateway.database, season, week) if (one.rank, one.team) > after]
    return await page.answer(Standing, found, lambda standing: (standing.rank, standing.team), Filters(season))
