"""Giving each row of a stats or play file to its game."""

from collections.abc import Sequence

import polars as pl

from gridwire_feeds.nflverse.tables import DEFECT
from gridwire_feeds.teams import FRANCHISES, franchise
from gridwire_schemas.units import ScheduleRow


def sides(games: Sequence[ScheduleRow]) -> pl.DataFrame:
    rows = [(g.game_id, g.week, franchise(team), team) for g in games for team in (g.away_team, g.home_team)]
    schema = {"game_id": pl.String, "week": pl.Int16, "_franchise": pl.String, "_code": pl.String}
    return pl.DataFrame(rows, schema=schema, orient="row")


def with_schedule_codes(table: pl.DataFrame, column: str, name: str, games: Sequence[ScheduleRow]) -> pl.DataFrame:
    """Stats use today's team codes, and the schedule those of the time. A team foreign to its game is a defect."""
    foreign = pl.col(column).is_not_null() & pl.col("_code").is_null()
    complaint = pl.format("{}: a row is for {}, which is not in this game", pl.lit(name), pl.col(column).str.head(5))
    return (
        table.with_columns(_franchise=pl.col(column).replace(FRANCHISES))
        .join(sides(games).drop("week"), on=["game_id", "_franchise"], how="left", maintain_order="left")
        .with_columns(pl.coalesce(DEFECT, pl.when(foreign).then(complaint)), pl.col("_code").alias(column))
        .drop("_franchise", "_code")
    )


def with_game_ids(table: pl.DataFrame, games: Sequence[ScheduleRow]) -> pl.DataFrame:
    """The older stats layout has no game id, and is matched by week and team."""
    slots = sides(games).unique(["week", "_franchise"], keep="none").select("week", "_franchise", _found="game_id")
    return (
        table.with_columns(_franchise=pl.col("team").replace(FRANCHISES))
        .join(slots, on=["week", "_franchise"], how="left", maintain_order="left")
        .with_columns(game_id=pl.coalesce("game_id", "_found"))
        .drop("_franchise", "_found")
    )


def with_repeats_marked(table: pl.DataFrame, key: str, name: str) -> pl.DataFrame:
    repeated = pl.struct("game_id", key).is_duplicated()
    complaint = pl.format("{}: {} {} has more than one row", pl.lit(name), pl.lit(key), pl.col(key))
    return table.with_columns(pl.coalesce(DEFECT, pl.when(repeated).then(complaint)))
