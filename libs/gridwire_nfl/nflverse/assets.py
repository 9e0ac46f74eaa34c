"""The files that Gridwire reads."""

from gridwire_core.releases.wanted import Wanted
from gridwire_schemas.releases import Dataset

# About twice what a season has, and few enough for a run to list within one event.
MAX_GAMES = 600
MAX_REPORTS = 1500

_PLACES: dict[Dataset, tuple[str, str]] = {
    "schedule": ("schedules", "games"),
    "player_stats": ("stats_player", "stats_player_week_{season}"),
    "team_stats": ("stats_team", "stats_team_week_{season}"),
    "plays": ("pbp", "play_by_play_{season}"),
    "players": ("players", "players"),
    "teams": ("teams", "teams_colors_logos"),
    "injuries": ("injuries", "injuries_{season}"),
}


def wanted(dataset: Dataset, season: int) -> Wanted:
    tag, stem = _PLACES[dataset]
    return Wanted(dataset, tag, stem.format(season=season))
