"""Injury reports."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import TypeAdapter

from gridwire_core.db.queries import load_queries
from gridwire_gateway.codes import team_codes
from gridwire_gateway.context import Gateway, gateway_of
from gridwire_gateway.ignored import Filters
from gridwire_gateway.lists import Paged, Text, Whole, listing
from gridwire_gateway.parameters import Season, Team, Week
from gridwire_gateway.views import TeamInjuries

SQL = load_queries(__file__)
router = APIRouter(tags=["injuries"])

_START = (0, 0, "")
_KEY: TypeAdapter[tuple[int, int, str]] = TypeAdapter(tuple[Whole, Whole, Text])


async def injuries_of(gateway: Gateway, season: int, week: int, teams: list[str]) -> list[TeamInjuries]:
    return await gateway.rows(TeamInjuries, SQL["reports"], season, week, teams, False, *_START, len(teams))


@router.get("/injuries", **listing(TeamInjuries))
async def list_injuries(
    request: Request,
    page: Paged,
    season: Season = None,
    week: Week = None,
    team: Team = None,
    history: Annotated[bool, Query(description="Add every change of the week, with when it was first seen.")] = False,
) -> Response:
    """One entry for each team and week that has a game or a report. Teams on a bye have none."""
    wanted = (season, week, team_codes(team), history, *page.after(_KEY, _START), page.most)
    found = await gateway_of(request).rows(TeamInjuries, SQL["reports"], *wanted)
    return await page.answer(
        TeamInjuries, found, lambda report: (report.season, report.week, report.team), Filters(season, week, team)
    )
