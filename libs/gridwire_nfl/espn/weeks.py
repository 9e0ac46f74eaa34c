"""ESPN numbers the playoffs from 1, with the Pro Bowl as its fourth week. nflverse counts on from the season."""

from gridwire_nfl.weeks import PLAYOFF_ROUNDS, regular_weeks
from gridwire_schemas.base import GameType

REGULAR, POSTSEASON = 2, 3
_ROUNDS = dict(zip((1, 2, 3, 5), PLAYOFF_ROUNDS, strict=True))


def nflverse_week(season: int, kind: int, number: int) -> tuple[int, GameType] | None:
    """None for the preseason and the Pro Bowl, which nflverse does not list."""
    if kind == REGULAR:
        if not 1 <= number <= regular_weeks(season):
            raise ValueError(f"the season has no week {number}")
        return number, "REG"
    if kind == POSTSEASON and number in _ROUNDS:
        return regular_weeks(season) + list(_ROUNDS).index(number) + 1, _ROUNDS[number]
    return None


def espn_week(season: int, week: int) -> tuple[int, int]:
    round_number = week - regular_weeks(season)
    return (REGULAR, week) if round_number <= 0 else (POSTSEASON, list(_ROUNDS)[round_number - 1])
