"""The codes of the checks whose meaning does not depend on the league. A league adds codes of its own."""

LEFT_OUT = "left_out"
"""A row could not be read, or was impossible."""
MISSING_LINES = "missing_lines"
"""A team has no box score."""
MISSING_TEAM_LINE = "missing_team_line"
MISSING_PLAYS = "missing_plays"
POINTS = "points"
"""The lines do not make the score."""
PLAYS_SCORE = "plays_score"
"""The plays end at another score."""
PLAYS_UNFINISHED = "plays_unfinished"
"""The plays stop early, or have a gap."""
SCORE = "score"
"""At the handover, the live final was another score."""

MISSING_PARTS = frozenset({MISSING_LINES, MISSING_TEAM_LINE, MISSING_PLAYS})
