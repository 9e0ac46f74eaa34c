"""A season's weeks, as nflverse numbers them: the playoffs count on from the regular season."""

from gridwire_schemas.base import GameType

PLAYOFF_ROUNDS: tuple[GameType, ...] = ("WC", "DIV", "CON", "SB")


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
