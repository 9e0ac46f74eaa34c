"""Naming what was left out, in a bounded number of words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest

import polars as pl

from gridwire_core.files.tables import DEFECT, shown
from gridwire_schemas.releases import Held
from gridwire_schemas.units import LeftOut

MOST_NAMED = 20


@dataclass(frozen=True)
class Omitted:
    """Some rows of one file."""

    details: Sequence[str]
    """Of the first `MOST_NAMED`."""
    count: int

    def __add__(self, other: "Omitted") -> "Omitted":
        return Omitted([*self.details, *other.details][:MOST_NAMED], self.count + other.count)


NOTHING = Omitted((), 0)


def detail(name: str, *keys: str) -> pl.Expr:
    """A row's file and defect, and the first of these columns that tells which row it is."""
    which = pl.coalesce(pl.format(f" ({key} {{}})", shown(key)) for key in keys)
    return pl.concat_str(pl.lit(f"{name}: "), DEFECT, which, ignore_nulls=True).alias("detail")


def omitted_by(rows: pl.DataFrame, key: str) -> dict[str, Omitted]:
    """Rows that have a `detail`, by the value of a column."""
    groups = rows.group_by(key, maintain_order=True).agg(pl.col("detail").head(MOST_NAMED), pl.len())
    return {value: Omitted(details, count) for value, details, count in groups.iter_rows()}


def left_out(parts: Mapping[str, Omitted]) -> list[LeftOut]:
    """The parts take turns, so that many rows of one hide none of another."""
    lists = ([LeftOut(part=part, detail=text) for text in omitted.details] for part, omitted in parts.items())
    entries = [entry for turn in zip_longest(*lists) for entry in turn if entry]
    total = sum(omitted.count for omitted in parts.values())
    if total <= MOST_NAMED:
        return entries
    *named, last = entries[:MOST_NAMED]
    return [*named, LeftOut(part=last.part, detail=f"and {total - len(named):,} more rows")]


def unreadable(name: str, groups: Mapping[str, Omitted]) -> list[Held]:
    """Rows that no unit can name. They go under their file's name, so that none is taken for a unit."""
    named = list(groups.items())[: MOST_NAMED if len(groups) <= MOST_NAMED else MOST_NAMED - 1]
    entries = []
    for label, omitted in named:
        others = f", and {omitted.count - 1:,} more like it" if omitted.count > 1 else ""
        entries.append(Held(unit=f"{name}/{label}", reason=f"malformed: {omitted.details[0]}{others}"))
    if rest := sum(omitted.count for omitted in list(groups.values())[len(named) :]):
        entries.append(Held(unit=name, reason=f"malformed: {name}: and {rest:,} more rows"))
    return entries
