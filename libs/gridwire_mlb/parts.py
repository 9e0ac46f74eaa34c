"""A game's parts, each declared once. Storing, reading, comparing and guarding against loss derive from this."""

from pydantic import Field

from gridwire_core.parts import GameParts, Part
from gridwire_mlb.bounds import BATTING_BOUNDS, CORRECTABLE, PITCHING_BOUNDS, PLAY_BOUNDS, TEAM_BOUNDS
from gridwire_schemas.mlb import MlbBattingLine, MlbPitchingLine, MlbPlay, MlbTeamLine

# A game often has just one of these, so one change by the scorer leaves it with none.
_RARE = frozenset(
    {
        *("doubles", "triples", "errors", "sacrifice_bunts", "sacrifice_flies", "grounded_into_double_plays"),
        *("stolen_bases", "caught_stealing", "intentional_walks", "wild_pitches", "saves", "holds", "blown_saves"),
    }
)

TEAMS = Part(
    "teams",
    "team_game_stats",
    MlbTeamLine,
    key="team",
    order="team",
    bounds=TEAM_BOUNDS,
    usually_zero=_RARE,
    side="team",
    correctable=CORRECTABLE,
)
BATTING = Part(
    "batting",
    "batting_lines",
    MlbBattingLine,
    key="line_id",
    order="sequence",
    bounds=BATTING_BOUNDS,
    not_corrections=frozenset({"name", "position", "sequence"}),
    may_drop=2,
    usually_zero=_RARE,
    side="team",
    correctable=CORRECTABLE,
)
PITCHING = Part(
    "pitching",
    "pitching_lines",
    MlbPitchingLine,
    key="line_id",
    order="sequence",
    bounds=PITCHING_BOUNDS,
    not_corrections=frozenset({"name", "sequence"}),
    may_drop=1,
    usually_zero=_RARE,
    side="team",
    correctable=CORRECTABLE,
)
PLAYS = Part(
    "plays",
    "plays",
    MlbPlay,
    key="sequence",
    order="sequence",
    bounds=PLAY_BOUNDS,
    not_corrections=frozenset({"batter", "pitcher"}),
    may_drop=2,
    may_blank=2,
)


class MlbParts(GameParts):
    DECLARED = (TEAMS, BATTING, PITCHING, PLAYS)

    teams: list[MlbTeamLine] = Field(default_factory=list)
    batting: list[MlbBattingLine] = Field(default_factory=list)
    pitching: list[MlbPitchingLine] = Field(default_factory=list)
    plays: list[MlbPlay] = Field(default_factory=list)
