"""Player and team lines, in the 114-column layout and the later ones."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from gridwire_feeds.failures import Corrupt
from gridwire_feeds.nflverse.matching import with_game_ids, with_repeats_marked, with_schedule_codes
from gridwire_feeds.nflverse.tables import COUNT, DEFECT, NUMBER, TEXT, Layout, only_season, read_table
from gridwire_schemas.stats import PlayerLine, Stats, TeamLine
from gridwire_schemas.units import ScheduleRow

_TACKLES = ("def_tackles_solo", "def_tackles_with_assist", "def_tackle_assists")
_STATS = {
    name: NUMBER if field.annotation == float | None else COUNT
    for name, field in Stats.model_fields.items()
    if name != "def_tackles_combined"
}
# The publisher's checks rest on these.
_CHECKED = (
    *("completions", "attempts", "passing_yards", "passing_tds", "carries", "rushing_yards", "rushing_tds"),
    *("receptions", "receiving_yards", "receiving_tds", "special_teams_tds", "def_tds", "fumble_recovery_tds"),
    *("fg_made", "pat_made", "rushing_2pt_conversions", "receiving_2pt_conversions", "def_safeties"),
)
_REQUIRED = {"season": COUNT, "week": COUNT, "team": TEXT, **dict.fromkeys(_CHECKED, COUNT)}

PLAYER_LAYOUT = Layout(
    required={"player_id": TEXT, **_REQUIRED},
    optional={"game_id": TEXT, **_STATS, "fantasy_points": NUMBER, "fantasy_points_ppr": NUMBER},
    incidental=dict.fromkeys(("player_display_name", "player_name", "position"), TEXT),
)
TEAM_LAYOUT = Layout(required=_REQUIRED, optional={"game_id": TEXT, **_STATS, "timeouts": COUNT}, incidental={})


def read_player_lines(path: Path, name: str, season: int, games: Sequence[ScheduleRow]) -> pl.DataFrame:
    # Each week has one row without a player, which pools uncredited stats from other games under one game's id.
    table = only_season(read_table(path, name, PLAYER_LAYOUT), name, season).drop_nulls("player_id")
    # Leaving such a line out would pass every check if its player did not score.
    if table.select((pl.col("game_id").is_null() & pl.any_horizontal(pl.col("team", "week").is_null())).any()).item():
        raise Corrupt(f"{name} has a player's line that names neither its game nor its week and team")
    teamless = pl.when(pl.col("team").is_null()).then(pl.lit(f"{name}: a player's line has no team"))
    table = table.with_columns(pl.coalesce(DEFECT, teamless), name=pl.coalesce("player_display_name", "player_name"))
    return _matched(table, "player_id", name, games).select("game_id", DEFECT, *PlayerLine.model_fields)


def read_team_lines(path: Path, name: str, season: int, games: Sequence[ScheduleRow]) -> pl.DataFrame:
    table = only_season(read_table(path, name, TEAM_LAYOUT), name, season).drop_nulls("team")
    return _matched(table, "team", name, games).select("game_id", DEFECT, *TeamLine.model_fields)


def _matched(table: pl.DataFrame, key: str, name: str, games: Sequence[ScheduleRow]) -> pl.DataFrame:
    table = with_schedule_codes(with_game_ids(table, games), "team", name, games)
    tackles = pl.sum_horizontal(_TACKLES, ignore_nulls=False)
    return with_repeats_marked(table, key, name).with_columns(def_tackles_combined=tackles).sort("game_id", key)
