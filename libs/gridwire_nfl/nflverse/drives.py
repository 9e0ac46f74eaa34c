"""Drives, from their plays."""

import polars as pl

from gridwire_nfl.teams import FRANCHISES
from gridwire_schemas.games import Drive

# The league's words for how a drive ended, in nflverse's.
_RESULTS = {
    "TOUCHDOWN": "Touchdown",
    "FIELD_GOAL": "Field goal",
    "MISSED_FG": "Missed field goal",
    "BLOCKED_FG": "Missed field goal",
    "PUNT": "Punt",
    "BLOCKED_PUNT": "Punt",
    "FUMBLE": "Turnover",
    "INTERCEPTION": "Turnover",
    "DOWNS": "Turnover on downs",
    "SAFETY": "Safety",
}
_IS_SNAP = pl.col("down").is_not_null()


def _first(column: str) -> pl.Expr:
    return pl.col(column).drop_nulls().first()


def _team() -> pl.Expr:
    # An onside kick is filed under the team that lost it, and a try after a return under the other team's drive.
    return pl.coalesce(pl.col("posteam").filter(_IS_SNAP).drop_nulls().first(), _first("posteam"))


def with_drive_numbers(plays: pl.DataFrame) -> pl.DataFrame:
    """Sets `drive`. The plays are in order.

    nflverse's `fixed_drive` mends the league's `drive`, but now and then joins two possessions, as across a delay or
    a fumbled kickoff. They are parted where the league's number and the team with the ball both change.
    """
    fixed = ("game_id", "fixed_drive")
    plays = plays.with_columns(pl.col("drive").forward_fill().backward_fill().over(fixed))
    plays = plays.with_columns(_team=_team().over(*fixed, "drive"), _has_snaps=_IS_SNAP.any().over(*fixed, "drive"))
    same_fixed_drive = pl.all_horizontal(pl.col(column) == pl.col(column).shift() for column in fixed)
    parts = (same_fixed_drive & (pl.col("_team") != pl.col("_team").shift()) & pl.col("_has_snaps")).fill_null(False)
    plays = plays.with_columns(_parts=parts)
    number = pl.col("fixed_drive") + pl.col("_parts").cast(pl.Int32).cum_sum().over("game_id")
    plays = plays.with_columns(drive=number.cast(pl.Int16, strict=False))
    # Upstream's result is that of the last of the joined drives.
    result = (
        pl.when(pl.col("drive") == pl.col("drive").max().over(fixed))
        .then("fixed_drive_result")
        .otherwise(pl.col("drive_end_transition").replace_strict(_RESULTS, default=None))
    )
    return plays.with_columns(result=result)


def drives_of(plays: pl.DataFrame) -> pl.DataFrame:
    """The plays have their drive numbers. The drives are sorted by game."""
    duration = pl.col("drive_time_of_possession")
    # The row that ends a game may name the team that would have had the ball next.
    ends_a_period = pl.col("description").str.starts_with("END ").fill_null(False) & ~_IS_SNAP
    # Upstream's `drive_end_yard_line` is where the last play began, so the end is worked out from the yards.
    end = (pl.col("start_yardline_100").cast(pl.Int32) - pl.col("yards")).clip(0, 100)
    return (
        plays.drop_nulls(["drive", "posteam"])
        .filter(~ends_a_period)
        .group_by("game_id", "drive", maintain_order=True)
        .agg(
            *map(_first, ("qtr", "clock", "result", "drive_time_of_possession", "drive_start_yard_line")),
            team=_team(),
            play_count=_first("drive_play_count"),
            yards=pl.col("ydsnet").drop_nulls().last(),
            first_snap=pl.col("yardline_100").filter(_IS_SNAP).first(),
        )
        .with_columns(
            start_yardline_100=pl.coalesce(_yards_to_go("drive_start_yard_line"), "first_snap"),
            seconds=duration.str.head(2).cast(pl.Int32) * 60 + duration.str.tail(2).cast(pl.Int32),
        )
        .with_columns(end_yardline_100=pl.when(pl.col("result") == "Touchdown").then(0).otherwise(end))
        .select("game_id", *Drive.model_fields)
        .sort("game_id", "drive")
    )


def _yards_to_go(column: str) -> pl.Expr:
    """From a spot such as `NYG 20` or `MID 50`."""
    side = pl.col(column).str.to_uppercase().str.extract(r"^([A-Z]+)\s").replace(FRANCHISES)
    yard = pl.col(column).str.extract(r"\b([0-9]{1,2})$").cast(pl.Int16)
    return pl.when(side == pl.col("team").replace(FRANCHISES)).then(100 - yard).otherwise(yard)
