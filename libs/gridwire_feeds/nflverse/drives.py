"""Drives, from their plays."""

import polars as pl

from gridwire_feeds.teams import FRANCHISES
from gridwire_schemas.games import Drive


def drives_of(plays: pl.DataFrame) -> pl.DataFrame:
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
