"""What a game can hold. Each bound lies well beyond the league's record, so only a mistake is outside it."""

from gridwire_core.parts import Bounds
from gridwire_schemas.mlb import MlbBatting, MlbPitching, MlbTeamStats

MOST_INNINGS = 40
MOST_RUNS = 60
MOST_PLAYS = 400
MOST_LINES = 60
"""Of one team. In spring training it can use over thirty players."""

_ONCE_A_GAME = ("games_started", "complete_games", "shutouts", "wins", "losses", "saves", "holds", "blown_saves")

TEAM_BOUNDS: Bounds = {**dict.fromkeys(MlbTeamStats.model_fields, (0, 200)), "runs": (0, MOST_RUNS)}
BATTING_BOUNDS: Bounds = {
    **dict.fromkeys(MlbBatting.model_fields, (0, 20)),
    "total_bases": (0, 40),
    "batting_order": (1, 15),
}
PITCHING_BOUNDS: Bounds = {
    **dict.fromkeys(MlbPitching.model_fields, (0, 40)),
    **dict.fromkeys(("outs", "batters_faced"), (0, 120)),
    **dict.fromkeys(("pitches", "strikes"), (0, 300)),
    **dict.fromkeys(_ONCE_A_GAME, (0, 1)),
}
PLAY_BOUNDS: Bounds = {
    "sequence": (1, MOST_PLAYS),
    "inning": (1, MOST_INNINGS),
    "rbi": (0, 4),
    "outs": (0, 3),
    **dict.fromkeys(("away_score", "home_score"), (0, MOST_RUNS)),
}
SCHEDULE_BOUNDS: Bounds = {"game_number": (1, 3)}

# A scorer's change moves a play or two. But one error can make all of an inning's runs unearned.
CORRECTABLE = {
    **dict.fromkeys((*MlbTeamStats.model_fields, *MlbPitching.model_fields), 3),
    "earned_runs": 12,
    "rbi": 4,
}
