"""What a game can hold. Each bound lies well beyond the league's record, so only a mistake is outside it."""

from gridwire_core.parts import Bounds
from gridwire_schemas.nba import NbaStats, NbaTeamStats

PERCENTAGES = frozenset({"field_goal_pct", "three_point_field_goal_pct", "free_throw_pct"})

TEAM_BOUNDS: Bounds = {
    **dict.fromkeys(NbaTeamStats.model_fields, (0, 250)),
    **dict.fromkeys(("steals", "blocks", "turnovers", "total_turnovers", "fouls"), (0, 90)),
    **dict.fromkeys(("team_turnovers", "technical_fouls", "total_technical_fouls", "flagrant_fouls"), (0, 30)),
    **dict.fromkeys(PERCENTAGES, (0, 100)),
}
PLAYER_BOUNDS: Bounds = {
    **dict.fromkeys((*NbaStats.model_fields, "rebounds"), (0, 90)),
    **dict.fromkeys(("steals", "blocks", "turnovers"), (0, 30)),
    # A player stays on past his sixth foul when his team has nobody left.
    "fouls": (0, 12),
    "minutes": (0, 90),
    "points": (0, 150),
    "plus_minus": (-120, 120),
}
# A correction that zeroes a team's stat takes back a play or two, and never more than this.
CORRECTABLE = dict.fromkeys(TEAM_BOUNDS.keys() - PERCENTAGES | {"rebounds", "points"}, 3) | {"fast_break_points": 6}
