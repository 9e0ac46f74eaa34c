"""The league's calendar and its clock. A season is named for the year in which it ends."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from gridwire_schemas.games import LEAGUE_ZONE
from gridwire_schemas.leagues import LeagueSlot

FIRST_SEASON = 2002
QUARTERS = 4
_DAYS_TO_SETTLE = 4


def current_season(now: datetime) -> int:
    """Rolls over in October, with the preseason, since upstream has no files for a season before then."""
    return now.year + 1 if now.month >= 10 else now.year


def could_be_in(season: int, day: date) -> bool:
    """Wide enough for 2020, whose finals were in October."""
    return date(season - 1, 9, 1) <= day <= date(season, 10, 31)


def gameday_of(start: datetime) -> date:
    return start.astimezone(ZoneInfo(LEAGUE_ZONE)).date()


def settles_at(slot: LeagueSlot) -> datetime:
    """After three whole days. The league names no deadline for corrections, so this rule is Gridwire's own."""
    return datetime.combine(slot.gameday + timedelta(days=_DAYS_TO_SETTLE), time(), ZoneInfo(LEAGUE_ZONE))


def minutes_in(periods: int) -> int:
    """The length of a game of so many periods."""
    return 48 + 5 * (periods - QUARTERS)
