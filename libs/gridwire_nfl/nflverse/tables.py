"""Rosters, snaps, Next Gen Stats and charting."""

from pathlib import Path

import polars as pl

from gridwire_core.files.tables import DateHints, Layout, marked, of_season, read_table
from gridwire_core.relations import Relation
from gridwire_core.releases.datasets import Units
from gridwire_nfl.nflverse.game_ids import own_codes
from gridwire_nfl.nflverse.table_units import filled, layout_of, units_of, with_game, with_team, with_week
from gridwire_nfl.relations.tables import FTN_CHARTING, ROSTERS, SNAP_COUNTS
from gridwire_nfl.weeks import season_weeks

_SNAPS = "offense_snaps defense_snaps st_snaps"
# Far more than any game has had.
_MOST_SNAPS = 200

ROSTER_LAYOUT = layout_of(
    ROSTERS.columns, "season week team gsis_id status full_name", dates={"birth_date": DateHints("season")}
)
SNAP_LAYOUT = layout_of(SNAP_COUNTS.columns, f"game_id season week pfr_player_id team opponent {_SNAPS}")
# The day on which nflverse fetched a row says nothing of the play.
CHARTING_LAYOUT = layout_of(
    FTN_CHARTING.columns, "nflverse_game_id nflverse_play_id season week", unkept=("date_pulled",)
)


def next_gen_layout(relation: Relation) -> Layout:
    return layout_of(relation.columns, "season season_type week player_gsis_id team_abbr")


def read_rosters(path: Path, name: str, season: int) -> Units:
    table = read_table(path, name, ROSTER_LAYOUT)
    rows = with_team(with_week(of_season(table.rows, name, season), season), "team", season)
    rows = marked(rows, pl.coalesce("gsis_id", "full_name").is_null(), "gsis_id and full_name are blank")
    return units_of(ROSTERS, rows, name, season, table.ignored)


def read_snap_counts(path: Path, name: str, season: int) -> Units:
    table = read_table(path, name, SNAP_LAYOUT)
    rows = with_team(with_game(of_season(table.rows, name, season), "game_id", season), "team", season)
    rows = filled(rows.with_columns(own_codes("opponent", season)), f"pfr_player_id opponent {_SNAPS}")
    visit = pl.col("game_id").str.slice(8)
    plays_in_it = (visit == pl.format("{}_{}", "team", "opponent")) | (visit == pl.format("{}_{}", "opponent", "team"))
    rows = marked(rows, ~plays_in_it, pl.format("{} and {} are not the teams of {}", "team", "opponent", "game_id"))
    for column in _SNAPS.split():
        impossible = ~pl.col(column).is_between(0, _MOST_SNAPS)
        rows = marked(rows, impossible, pl.format(f"{column} is {{}}, which is impossible", column))
    return units_of(SNAP_COUNTS, rows, name, season, table.ignored)


def read_next_gen(relation: Relation, path: Path, name: str, season: int) -> Units:
    """One file has every season. It counts the week off before the Super Bowl, which the schedule does not."""
    table = read_table(path, name, next_gen_layout(relation))
    rows = table.rows.filter(pl.col("season").fill_null(season) == season)
    last_week = season_weeks(season)[-1]
    is_super_bowl = (pl.col("season_type").str.to_uppercase() == "POST") & (pl.col("week") == last_week + 1)
    rows = rows.with_columns(ngs_week="week", week=pl.when(is_super_bowl).then(last_week).otherwise("week"))
    rows = rows.with_columns(team=own_codes("team_abbr", season))
    rows = filled(with_week(rows, season), "season_type player_gsis_id")
    return units_of(relation, rows, name, season, table.ignored)


def read_charting(path: Path, name: str, season: int) -> Units:
    table = read_table(path, name, CHARTING_LAYOUT)
    rows = filled(with_game(of_season(table.rows, name, season), "nflverse_game_id", season), "nflverse_play_id")
    return units_of(FTN_CHARTING, rows, name, season, table.ignored)
