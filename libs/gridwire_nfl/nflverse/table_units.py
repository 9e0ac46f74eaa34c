"""What reading any of the tables comes to: its rows checked, and cut into units."""

from collections.abc import Mapping
from typing import Any

import polars as pl

from gridwire_core.feeds.failures import NotFound, TooLarge
from gridwire_core.files.kinds import kinds_of
from gridwire_core.files.omissions import MOST_NAMED, NOTHING, Omitted, detail, left_out, unreadable
from gridwire_core.files.packed_rows import packed_groups
from gridwire_core.files.tables import DEFECT, Layout, marked
from gridwire_core.relations import Holds, Relation
from gridwire_core.releases.datasets import Units
from gridwire_nfl.nflverse.assets import MAX_TABLE_UNITS
from gridwire_nfl.nflverse.game_ids import own_codes, parts_of_id
from gridwire_nfl.teams import TEAMS, schedule_code
from gridwire_nfl.weeks import season_weeks
from gridwire_schemas.releases import Held
from gridwire_schemas.units import PackedRows, TableUnit


def layout_of(columns: Mapping[str, Holds], required: str, **others: Any) -> Layout:
    kinds = kinds_of(columns)
    return Layout({name: kinds.pop(name) for name in required.split()}, {}, {}, carried=kinds, **others)


def filled(rows: pl.DataFrame, columns: str) -> pl.DataFrame:
    for column in columns.split():
        rows = marked(rows, pl.col(column).is_null(), f"{column} is blank")
    return rows


def with_team(rows: pl.DataFrame, column: str, season: int) -> pl.DataFrame:
    """Sets `team` to the season's own code, or to null for a code that is no team's."""
    rows = rows.with_columns(team=own_codes(column, season))
    is_team = pl.col("team").is_in([schedule_code(team, season) for team in TEAMS])
    rows = marked(filled(rows, column), ~is_team, pl.format(f"{column} is '{{}}', which is no team's code", column))
    return rows.with_columns(pl.when(is_team).then("team"))


def with_week(rows: pl.DataFrame, season: int) -> pl.DataFrame:
    """A week that the season does not have becomes null. Week 0 is the offseason, or the season as a whole."""
    is_week = pl.col("week").is_between(0, season_weeks(season)[-1])
    rows = marked(rows, ~is_week, pl.format("week is '{}', which the season does not have", "week"))
    return rows.with_columns(pl.when(is_week).then("week"))


def with_game(rows: pl.DataFrame, column: str, season: int) -> pl.DataFrame:
    """Spells a game's id as the schedule does. One that is no game's, or that the row contradicts, becomes null."""
    found = {text: parts_of_id(text) for text in rows[column].drop_nulls().unique()}
    ids = {text: parts.game_id for text, parts in found.items() if parts and parts.season == season}
    game_id = pl.col(column).replace_strict(ids, default=None, return_dtype=pl.String)
    fits = (game_id.str.slice(5, 2).cast(pl.Int16) == pl.col("week")).fill_null(False)
    complaint = pl.format(f"{column} is '{{}}', which is no game of its season and week", column)
    rows = marked(filled(rows, f"{column} week"), ~fits, complaint)
    return rows.with_columns(game_id.alias(column))


def units_of(relation: Relation, rows: pl.DataFrame, name: str, season: int, ignored: list[Held]) -> Units:
    """A row that is there twice counts once. Of two that differ and have one key, neither is kept."""
    if rows.is_empty():
        raise NotFound(f"{name} has no rows of the {season} season")
    columns = [column for column in relation.stored if column in rows.columns]
    rows = filled(rows, " ".join(("season", *relation.scope))).select(*columns, DEFECT).unique(maintain_order=True)
    rows = rows.cast({pl.Categorical: pl.String})
    absent = [pl.lit(None, pl.String).alias(column) for column in relation.key_columns if column not in columns]
    key = [pl.sql_expr(text).alias(f"_key{at}") for at, text in enumerate(relation.key)]
    rows = rows.with_columns(absent).with_columns(key)
    identity = [*relation.scope, *(one.meta.output_name() for one in key)]
    rows = marked(rows, pl.struct(identity).is_duplicated(), "another row has the same key")

    places = rows.select(relation.scope).drop_nulls().unique().sort(relation.scope).rows()
    if len(places) > MAX_TABLE_UNITS:
        raise TooLarge(f"{name} has {len(places):,} units of {season}, and the limit is {MAX_TABLE_UNITS:,}")
    omitted = _omitted(relation, rows, name)
    sound = rows.filter(pl.col(DEFECT).is_null()).sort(identity).select(columns)
    units, unclaimed = {}, dict(omitted)
    for scope, packed in packed_groups(sound, relation.scope):
        # A row that lacks part of its place is named by every unit that it could be missing from.
        its_rows = NOTHING
        for place, some in omitted.items():
            if all(ours in (None, theirs) for ours, theirs in zip(place, scope, strict=True)):
                its_rows += some
                unclaimed.pop(place, None)
        if packed.size > PackedRows.MOST_BYTES:
            raise TooLarge(f"{name} has {packed.size:,} bytes for {scope}, and the limit is {PackedRows.MOST_BYTES:,}")
        named = left_out({relation.name: its_rows})
        unit = TableUnit(relation=relation.name, season=season, scope=scope, rows=packed, left_out=named)
        units[unit.name] = unit
    strays = {", ".join(str(value or "?") for value in place): some for place, some in unclaimed.items()}
    return units, ignored + unreadable(name, strays)


def _omitted(relation: Relation, rows: pl.DataFrame, name: str) -> dict[tuple[Any, ...], Omitted]:
    telling = sorted(relation.key_columns, key=lambda column: (not column.endswith("_id"), column))
    faulty = rows.filter(pl.col(DEFECT).is_not_null()).select(*relation.scope, detail(name, *telling))
    groups = faulty.group_by(relation.scope, maintain_order=True).agg(pl.col("detail").head(MOST_NAMED), pl.len())
    return {tuple(place): Omitted(details, count) for *place, details, count in groups.iter_rows()}
