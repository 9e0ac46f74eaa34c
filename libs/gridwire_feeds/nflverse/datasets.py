"""The files that Gridwire reads."""

from dataclasses import dataclass

from gridwire_schemas.releases import Dataset

# Preferred first. Parquet carries a build time, so its bytes change even when its rows do not.
FORMATS = (".csv.gz", ".csv", ".parquet")
MAX_FILE_BYTES = 256 * 2**20
MAX_UNPACKED_BYTES = 512 * 2**20
MAX_LINE_BYTES = 2 * 2**20
# Each about five times what a season's plays have. Text counts only in the columns that are read.
MAX_ROWS = 250_000
MAX_TEXT_BYTES = 64 * 2**20
# About twice what a season has, and few enough for a run to list within one event.
MAX_GAMES = 600
MAX_REPORTS = 1500
FIRST_INJURY_SEASON = 2009

_PLACES: dict[Dataset, tuple[str, str]] = {
    "schedule": ("schedules", "games"),
    "player_stats": ("stats_player", "stats_player_week_{season}"),
    "team_stats": ("stats_team", "stats_team_week_{season}"),
    "plays": ("pbp", "play_by_play_{season}"),
    "players": ("players", "players"),
    "teams": ("teams", "teams_colors_logos"),
    "injuries": ("injuries", "injuries_{season}"),
}


@dataclass(frozen=True)
class Wanted:
    """A file, in whichever format it comes."""

    dataset: Dataset
    tag: str
    stem: str

    @property
    def names(self) -> list[str]:
        return [self.stem + suffix for suffix in FORMATS]


def wanted(dataset: Dataset, season: int) -> Wanted:
    tag, stem = _PLACES[dataset]
    return Wanted(dataset, tag, stem.format(season=season))
