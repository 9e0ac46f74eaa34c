"""A season's weeks, as nflverse numbers them: the playoffs count on from the regular season."""

from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from gridwire_schemas.base import GameType
from gridwire_schemas.games import LEAGUE_ZONE, Slot

PLAYOFF_ROUNDS: tuple[GameType, ...] = ("WC", "DIV", "CON", "SB")
_TUESDAY = 1


def current_season(now: datetime) -> int:
    """Rolls over in June, since the new schedule comes out in May."""
    return now.year if now.month >= 6 else now.year - 1


def regular_weeks(season: int) -> int:
    return 18 if season >= 2021 else 17


def season_weeks(season: int) -> range:
    return range(1, regular_weeks(season) + len(PLAYOFF_ROUNDS) + 1)


def game_type_of(season: int, week: int) -> GameType | None:
    """None for a week that the season does not have."""
    if week not in season_weeks(season):
        return None
    playoff_round = week - regular_weeks(season)
    return "REG" if playoff_round <= 0 else PLAYOFF_ROUNDS[playoff_round - 1]


def settles_at(slot: Slot) -> datetime:
    """The Thursday after the game's week, which runs from Wednesday to Tuesday."""
    thursday = slot.gameday + timedelta(days=(_TUESDAY - slot.gameday.weekday()) % 7 + 2)
    return datetime.combine(thursday, time(), ZoneInfo(LEAGUE_ZONE))
