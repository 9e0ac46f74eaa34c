"""Injury reports."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import TypeAdapter

from gridwire_core.db.queries import load_queries
from gridwire_gateway.calendar import season_and_week
from gridwire_gateway.codes import team_codes
from gridwire_gateway.context import Gateway, gateway_of
from gridwire_gateway.ignored import Filters
from gridwire_gateway.lists import Paged, Text, Whole, listing
from gridwire_gateway.parameters import KnownAt, Season, Team, WeekOrCurrent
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
    week: WeekOrCurrent = None,
    team: Team = None,
    history: Annotated[bool, Query(description="Add every change of the week, with when it was first seen.")] = False,
    known_at: KnownAt = None,
) -> Response:
    """One entry for each team and week that has a game or a report. Teams on a bye have none."""
    gateway = gateway_of(request)
    season, week = await season_and_week(gateway, season, week, known_at)
    wanted = (season, week, team_codes(team), history, *page.after(_KEY, _START), page.most)
    if known_at:
        found = await gateway.rows(TeamInjuries, SQL["reports_known_at"], *wanted, known_at)
    else:
        found = await gateway.rows(TeamInjuries, SQL["reports"], *wanted)
    asked = Filters(season, week, team, known_at=known_at)
    return await page.answer(TeamInjuries, found, lambda report: (report.season, report.week, report.team), asked)
