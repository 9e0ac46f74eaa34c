"""What kind of game ESPN's labels make, for its scoreboard and for the schedule that is made from it."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import TypeVar

from gridwire_nba.seasons import QUARTERS, could_be_in
from gridwire_nba.teams import TEAMS
from gridwire_schemas.leagues import ALL_STAR, CUP_FINAL, PLAY_IN, POSTSEASON, PRESEASON, REGULAR, LeagueFixture

F = TypeVar("F", bound=LeagueFixture)

SEASON_TYPES = {1: PRESEASON, 2: REGULAR, 3: POSTSEASON, 5: PLAY_IN}
LABELS = {"ALLSTAR": ALL_STAR, "CC": CUP_FINAL}
_CUP_FINAL_HEADLINE = re.compile(r"(In-Season Tournament|NBA Cup)\W+Championship", re.IGNORECASE)


def game_type_of(season_type: int | None, label: str | None, headline: str | None, teams: Iterable[str]) -> str:
    """All-Star games and the Cup final come as the regular season's, so each is known by two signs."""
    if season_type is None or season_type not in SEASON_TYPES:
        raise ValueError(f"the season's type is {season_type}, which is not known")
    if labelled := LABELS.get((label or "").upper()):
        return labelled
    if SEASON_TYPES[season_type] == REGULAR:
        if not any(team in TEAMS for team in teams):
            return ALL_STAR
        if _CUP_FINAL_HEADLINE.search(headline or ""):
            return CUP_FINAL
    return SEASON_TYPES[season_type]


def require_possible(game: LeagueFixture) -> None:
    if game.away_team == game.home_team:
        raise ValueError("a team is scheduled against itself")
    if not could_be_in(game.season, game.gameday):
        raise ValueError(f"{game.gameday} is not in the {game.season} season")


def went_to_overtime(game_type: str, periods: int | None) -> bool | None:
    """Of a game that is over. All-Star games have had other lengths."""
    if periods is None or periods < QUARTERS:
        return False if game_type == ALL_STAR else None
    return periods > QUARTERS


def numbered(games: list[F]) -> list[F]:
    """Only All-Star teams meet twice in a day. Any other such pair is one game under two ids, and must stay a clash."""
    met: Counter[object] = Counter()
    numbers = {}
    for game in sorted(games, key=lambda game: (game.starts_at, game.game_id)):
        if game.game_type == ALL_STAR:
            meeting = (game.gameday, frozenset({game.away_team, game.home_team}))
            met[meeting] += 1
            numbers[game.game_id] = met[meeting]
    return [game.model_copy(update={"game_number": numbers.get(game.game_id, 1)}) for game in games]
