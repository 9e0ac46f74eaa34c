"""The seasons and weeks that have games, and which of them is the current one."""

from datetime import datetime

from pydantic import BaseModel

from gridwire_core.db.queries import load_queries
from gridwire_gateway.context import Gateway
from gridwire_gateway.parameters import AskedWeek
from gridwire_gateway.problems import bad_parameter

SQL = load_queries(__file__)


class Calendar(BaseModel):
    seasons: list[int]
    season: int | None
    week: int | None
    weeks: dict[int, str]


async def calendar_of(gateway: Gateway, season: int | None) -> Calendar:
    (calendar,) = await gateway.rows(Calendar, SQL["calendar"], season)
    return calendar


async def season_and_week(
    gateway: Gateway, season: int | None, week: AskedWeek, known_at: datetime | None = None
) -> tuple[int | None, int | None]:
    """`current` settles the season too, unless one is asked for."""
    if week != "current":
        return season, week
    if known_at:
        raise bad_parameter("week", "With known_at, give a week's number, since current is as of today")
    calendar = await calendar_of(gateway, season)
    # With no game at all, any week is as empty as another.
    return calendar.season, calendar.week or 1
