"""Plays and drives, from 30 of the file's 372 columns."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from gridwire_feeds.nflverse.matching import with_repeats_marked, with_schedule_codes
from gridwire_feeds.nflverse.tables import (
    CLOCK,
    COUNT,
    DEFECT,
    FLAG,
    INTEGER,
    NUMBER,
    TEXT,
    Layout,
    only_season,
    read_table,
)
from gridwire_feeds.teams import FRANCHISES
from gridwire_schemas.games import Drive, Play
from gridwire_schemas.units import ScheduleRow

LAYOUT = Layout(
    required={
        **dict.fromkeys(("game_id", "desc", "posteam"), TEXT),
        **dict.fromkeys(("qtr", "fixed_drive", "total_home_score", "total_away_score"), COUNT),
        "play_id": INTEGER,
    },
    optional={
        **dict.fromkeys(("season", "down", "ydstogo", "yardline_100", "yards_gained"), COUNT),
        **dict.fromkeys(("play_type", "passer_player_id", "rusher_player_id", "receiver_player_id"), TEXT),
        **dict.fromkeys(("sp", "touchdown", "first_down", "penalty", "interception", "fumble_lost"), FLAG),
    },
    incidental={
        **dict.fromkeys(("epa", "home_wp", "order_sequence"), NUMBER),
        **dict.fromkeys(("time", "drive_time_of_possession"), CLOCK),
        **dict.fromkeys(("fixed_drive_result", "drive_start_yard_line", "drive_end_yard_line"), TEXT),
        "drive_play_count": COUNT,
    },
)


def read_plays(path: Path, name: str, season: int, games: Sequence[ScheduleRow]) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The plays and the drives, each sorted by game."""
    table = only_season(read_table(path, name, LAYOUT), name, season)
    table = with_repeats_marked(with_schedule_codes(table, "posteam", name, games), "play_id", name)
    # Never by play id, which steps back after timeouts. Older seasons lack the sequence, and keep the file's order.
    sequenced = pl.col("order_sequence").is_not_null().all().over("game_id")
    table = table.sort("game_id", pl.when(sequenced).then("order_sequence"), maintain_order=True).with_columns(
        sequence=pl.int_range(1, pl.len() + 1, dtype=pl.Int32).over("game_id"),
        ydstogo=pl.when(pl.col("down").is_not_null()).then("ydstogo"),
    )
    table = table.rename({"desc": "description", "time": "clock", "sp": "scoring", "fixed_drive": "drive"})
    return table.select("game_id", DEFECT, *Play.model_fields), _drives(table)


def _drives(plays: pl.DataFrame) -> pl.DataFrame:
    def first(column: str) -> pl.Expr:
        # A try after a return touchdown is filed under the drive of the team that gave it up, so the first row decides.
        return pl.col(column).drop_nulls().first()

    duration = pl.col("drive_time_of_possession")
    start, end = _yards_to_go("drive_start_yard_line"), _yards_to_go("drive_end_yard_line")
    snaps = pl.col("yardline_100").filter(pl.col("down").is_not_null())
    return (
        plays.drop_nulls(["drive", "posteam"])
        .group_by("game_id", "drive", maintain_order=True)
        .agg(
            *map(first, ("qtr", "clock", "drive_time_of_possession", "drive_start_yard_line", "drive_end_yard_line")),
            team=first("posteam"),
            result=first("fixed_drive_result"),
            play_count=first("drive_play_count"),
            first_snap=snaps.first(),
        )
        .with_columns(
            start_yardline_100=pl.coalesce(start, "first_snap"),
            # Upstream's end is the last snap, and a touchdown ends in the end zone.
            end_yardline_100=pl.when(pl.col("result") == "Touchdown").then(0).otherwise(end),
            seconds=duration.str.head(2).cast(pl.Int32) * 60 + duration.str.tail(2).cast(pl.Int32),
        )
        .with_columns(yards=pl.col("start_yardline_100") - pl.col("end_yardline_100"))
        .select("game_id", *Drive.model_fields)
        .sort("game_id", "drive")
    )


def _yards_to_go(column: str) -> pl.Expr:
    """From a spot such as `NYG 20` or `MID 50`."""
    side = pl.col(column).str.extract(r"^([A-Z]+) ").replace(FRANCHISES)
    yard = pl.col(column).str.extract(r"\b(\d{1,2})$").cast(pl.Int16)
    return pl.when(side == pl.col("team").replace(FRANCHISES)).then(100 - yard).otherwise(yard)
