"""The files that Gridwire reads."""

from gridwire_core.releases.wanted import Wanted

# About twice what a season has, and few enough for a run to list within one event.
MAX_GAMES = 600
MAX_REPORTS = 1500
MAX_TABLE_UNITS = 1500

_PLACES: dict[str, tuple[str, str]] = {
    "schedule": ("schedules", "games"),
    "player_stats": ("stats_player", "stats_player_week_{season}"),
    "team_stats": ("stats_team", "stats_team_week_{season}"),
    "plays": ("pbp", "play_by_play_{season}"),
    "players": ("players", "players"),
    "teams": ("teams", "teams_colors_logos"),
    "injuries": ("injuries", "injuries_{season}"),
    "rosters": ("weekly_rosters", "roster_weekly_{season}"),
    "snap_counts": ("snap_counts", "snap_counts_{season}"),
    "depth_charts": ("depth_charts", "depth_charts_{season}"),
    "ngs_passing": ("nextgen_stats", "ngs_passing"),
    "ngs_rushing": ("nextgen_stats", "ngs_rushing"),
    "ngs_receiving": ("nextgen_stats", "ngs_receiving"),
    "ftn_charting": ("ftn_charting", "ftn_charting_{season}"),
}


def wanted(dataset: str, season: int) -> Wanted:
    tag, stem = _PLACES[dataset]
    return Wanted(dataset, tag, stem.format(season=season))
