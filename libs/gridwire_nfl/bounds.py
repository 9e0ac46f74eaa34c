"""What a game can hold. Each bound lies well beyond the league's record, so only a mistake is outside it."""

from gridwire_core.parts import Bounds
from gridwire_schemas.stats import Stats

_RARE_ENDINGS = ("_tds", "_interceptions", "_lost", "_lost_total", "_conversions", "_safeties", "_blocks", "_blocked")


def _stat_bounds(stat: str) -> tuple[float, float]:
    if stat == "sack_yards_lost":
        return -300, 0
    if stat.endswith("_long"):
        return -20, 110
    if "yards" in stat or "distance" in stat:
        return -300, 1500
    if stat.endswith(_RARE_ENDINGS) or stat.startswith(("fg_", "pat_", "gwfg_")) or "fumble" in stat:
        return 0, 15
    return (0, 20) if stat in ("sacks_suffered", "def_sacks") else (0, 200)


LINE_BOUNDS: Bounds = {stat: _stat_bounds(stat) for stat in (*Stats.model_fields, "timeouts")}
PLAYER_BOUNDS: Bounds = {
    **{stat: bounds for stat, bounds in LINE_BOUNDS.items() if stat != "timeouts"},
    **dict.fromkeys(("fantasy_points", "fantasy_points_ppr"), (-40, 150)),
}
# A correction that zeroes a team's stat takes back a play or two, and never more than this.
CORRECTABLE = {
    stat: 150 if "yards" in stat or "distance" in stat else 3
    for stat in Stats.model_fields
    if not stat.endswith("_long")
}
PLAY_BOUNDS: Bounds = {
    "drive": (1, 99),
    "qtr": (1, 10),
    "down": (1, 4),
    "ydstogo": (0, 99),
    "yardline_100": (0, 100),
    "yards_gained": (-100, 110),
    "total_home_score": (0, 200),
    "total_away_score": (0, 200),
    "epa": (-20, 20),
    "home_wp": (0, 1),
}
DRIVE_BOUNDS: Bounds = {
    "start_yardline_100": (0, 100),
    "end_yardline_100": (0, 100),
    "play_count": (0, 99),
    "yards": (-100, 100),
    "seconds": (0, 3600),
}
SCHEDULE_BOUNDS: Bounds = {
    "spread_line": (-60, 60),
    "total_line": (10, 120),
    "home_moneyline": (-1_000_000, 1_000_000),
    "away_moneyline": (-1_000_000, 1_000_000),
    **dict.fromkeys(("away_spread_odds", "home_spread_odds", "under_odds", "over_odds"), (-1_000_000, 1_000_000)),
    **dict.fromkeys(("away_rest", "home_rest"), (0, 366)),
    "div_game": (0, 1),
    "temp": (-60, 140),
    "wind": (0, 150),
}
