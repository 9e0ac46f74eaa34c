"""A game's parts, each declared once. Storing, reading, comparing and guarding against loss derive from this."""

from collections.abc import Sequence
from operator import attrgetter

from pydantic import Field

from gridwire_core.parts import GameParts, Part
from gridwire_nba.bounds import CORRECTABLE, PERCENTAGES, PLAYER_BOUNDS, TEAM_BOUNDS
from gridwire_schemas.nba import NbaPlayerLine, NbaTeamLine

TEAM_LINES = Part(
    "teams",
    "team_game_stats",
    NbaTeamLine,
    key="team",
    order="team",
    bounds=TEAM_BOUNDS,
    figures=PERCENTAGES,
    usually_zero=frozenset({"team_turnovers", "technical_fouls", "total_technical_fouls", "flagrant_fouls"}),
    side="team",
    correctable=CORRECTABLE,
)
PLAYER_LINES = Part(
    "players",
    "player_game_stats",
    NbaPlayerLine,
    key="player_id",
    order="player_id",
    bounds=PLAYER_BOUNDS,
    not_corrections=frozenset({"name", "position"}),
    may_drop=2,
    usually_zero=frozenset({"ejected", "did_not_play"}),
    side="team",
    correctable=CORRECTABLE,
)


class Parts(GameParts):
    DECLARED = (TEAM_LINES, PLAYER_LINES)

    teams: list[NbaTeamLine] = Field(default_factory=list)
    players: list[NbaPlayerLine] = Field(default_factory=list)


def took_the_floor(lines: Sequence[NbaPlayerLine], team: str) -> list[NbaPlayerLine]:
    """By their figures, since a file may lack `did_not_play`. `nba.player_totals` has the same rule."""
    return [line for line in lines if line.team == team and (line.minutes is not None or line.points is not None)]


def total(lines: Sequence[NbaPlayerLine], stat: str) -> float | None:
    """None where any part of it is unknown."""
    values = list(map(attrgetter(stat), lines))
    return None if not values or None in values else sum(values)
