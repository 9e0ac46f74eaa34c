"""Depth charts: one for each week to 2024, and from then every day's, of which only the changes are kept."""

from pathlib import Path

import polars as pl

from gridwire_core.feeds.failures import ChangedLayout
from gridwire_core.files.limits import Limits
from gridwire_core.files.omissions import Omitted, unreadable
from gridwire_core.files.tables import DEFECT, NONSENSE, Layout, marked, of_season, read_table
from gridwire_core.releases.datasets import Units
from gridwire_nfl.nflverse.table_units import filled, layout_of, units_of, with_team, with_week
from gridwire_nfl.relations.tables import DAILY_CHART, DEPTH_CHARTS, FIRST_SEASON_OF_DAILY_CHARTS, WEEKLY_CHART
from gridwire_schemas.releases import Held

# A real chart has about 75.
_FEWEST_USUAL_SLOTS = 10
_WEEKLY = layout_of(WEEKLY_CHART, "season week club_code gsis_id depth_team")
# A whole year of days is about 900,000 rows.
_DAILY = layout_of(DAILY_CHART, "dt team pos_slot pos_rank", limits=Limits(rows=1_500_000, text_bytes=192 * 2**20))


def chart_layout(season: int) -> Layout:
    return _DAILY if season >= FIRST_SEASON_OF_DAILY_CHARTS else _WEEKLY


def read_depth_charts(path: Path, name: str, season: int) -> Units:
    table = read_table(path, name, chart_layout(season))
    if season < FIRST_SEASON_OF_DAILY_CHARTS:
        rows = with_team(with_week(of_season(table.rows, name, season), season), "club_code", season)
        return units_of(DEPTH_CHARTS, rows, name, season, table.ignored)
    # The file names no season, so its times have to.
    in_season = pl.col("dt").dt.year().is_in([season, season + 1])
    if table.rows.height and not table.rows.select((pl.col("dt").dt.year() == season).any()).item():
        raise ChangedLayout(f"{name} has no chart of {season}")
    rows = marked(table.rows.drop(NONSENSE), ~in_season, pl.format(f"dt is {{}}, not in the {season} season", "dt"))
    rows = with_team(filled(rows, "dt pos_slot pos_rank"), "team", season)
    rows, passed_over = _without_broken_charts(rows, name)
    # A team at a time, since the whole file's windows would take several times its memory.
    slots = pl.concat(_spells(rows.filter(pl.col("team").eq_missing(team))) for team in {None, *rows["team"].unique()})
    ordered = slots.sort("team", "dt", maintain_order=True).with_columns(season=pl.lit(season, pl.Int16))
    return units_of(DEPTH_CHARTS, ordered, name, season, table.ignored + passed_over)


def _without_broken_charts(rows: pl.DataFrame, name: str) -> tuple[pl.DataFrame, list[Held]]:
    """A day's chart that lacks rows would end their slots, so the day before's stands in for it."""
    charts = rows.group_by("team", "dt").agg(pl.len(), pl.col(DEFECT).drop_nulls().first()).drop_nulls(["team", "dt"])
    usual = pl.col("len").median().over("team")
    is_short = (usual >= _FEWEST_USUAL_SLOTS) & (pl.col("len") < usual / 2)
    charts = marked(charts, is_short, pl.format("the chart has only {} slots", "len"))
    broken = charts.drop_nulls(DEFECT).sort("team", "dt")
    if broken.is_empty():
        return rows, []
    omitted = {
        f"{team}, {moment:%Y-%m-%d %H:%M}": Omitted([f"{name}: {defect}, so the chart before it stands"], 1)
        for team, moment, _, defect in broken.iter_rows()
    }
    return rows.join(broken, on=["team", "dt"], how="anti"), unreadable(name, omitted)


def _spells(charts: pl.DataFrame) -> pl.DataFrame:
    """One row for each unbroken run of a team's charts that have it. `until` is the time of the first that has not."""
    slot = [column for column in charts.columns if column != "dt"]
    times = charts.filter(pl.col(DEFECT).is_null()).select(pl.col("dt").unique().sort()).with_row_index("_day")
    days = charts.unique(maintain_order=True).join(times, on="dt", how="left").sort("dt", maintain_order=True)
    # Days that follow one another are all equally far from their place among the slot's days.
    spell = pl.col("_day").cast(pl.Int32) - pl.int_range(pl.len(), dtype=pl.Int32).over(slot)
    spells = days.group_by(*slot, spell.alias("_spell"), maintain_order=True).agg(
        pl.col("dt").first(), pl.col("_day").last() + 1
    )
    return spells.join(times.rename({"dt": "until"}), on="_day", how="left", maintain_order="left").drop(
        "_day", "_spell"
    )
