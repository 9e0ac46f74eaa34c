"""The league's days and seasons, and when a game has settled."""

from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from gridwire_schemas.games import LEAGUE_ZONE
from gridwire_schemas.leagues import LeagueSlot

# The one scoring change that has been observed came a day after its game.
SETTLES_AFTER = timedelta(days=7)


def day_of(moment: datetime) -> date:
    return moment.astimezone(ZoneInfo(LEAGUE_ZONE)).date()


def season_at(now: datetime) -> int:
    """A season is its calendar year."""
    return day_of(now).year


def settles_at(game: LeagueSlot) -> datetime:
    """A game that is resumed starts again then, so its week counts from the resumption."""
    return game.starts_at + SETTLES_AFTER
