"""The stats that one field goal counts towards, besides the tries and those made."""

from typing import Literal

Outcome = Literal["made", "missed", "blocked"]

# By the longest distance in each, as nflverse ends their columns' names.
_RANGES = {19: "0_19", 29: "20_29", 39: "30_39", 49: "40_49", 59: "50_59", 99: "60_"}
FIELD_GOAL_STATS = (
    *(f"fg_{outcome}_{span}" for outcome in ("made", "missed") for span in _RANGES.values()),
    *("fg_missed", "fg_blocked", "fg_made_distance", "fg_missed_distance", "fg_blocked_distance"),
)


def field_goal_stats(distance: int, outcome: Outcome) -> dict[str, int]:
    """A blocked kick is no miss, and is in no range."""
    stats = {f"fg_{outcome}_distance": distance}
    if outcome != "made":
        stats[f"fg_{outcome}"] = 1
    if outcome != "blocked":
        span = next(span for longest, span in _RANGES.items() if distance <= longest)
        stats[f"fg_{outcome}_{span}"] = 1
    return stats
