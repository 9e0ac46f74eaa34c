"""Typed tables. A value that cannot be read marks its row, and costs no other."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from gridwire_feeds.failures import ChangedLayout
from gridwire_feeds.nflverse.files import read_text_columns
from gridwire_feeds.nflverse.kinds import Kind, trimmed
from gridwire_schemas.releases import Held

# Describes the first thing found wrong with a row. Null in a sound one.
DEFECT = "_defect"
# The incidental columns in which a row has nonsense, separated by spaces.
NONSENSE = "_nonsense"


@dataclass(frozen=True)
class Layout:
    """The columns read from a dataset, by name. Any others are ignored."""

    required: Mapping[str, Kind]
    optional: Mapping[str, Kind]
    """Null where the file lacks them."""
    incidental: Mapping[str, Kind]
    """Optional, and also null where the value is nonsense."""

    @property
    def columns(self) -> dict[str, Kind]:
        return {**self.required, **self.optional, **self.incidental}


@dataclass(frozen=True)
class Table:
    rows: pl.DataFrame
    """Every column of the layout, with `DEFECT` and `NONSENSE`."""
    ignored: list[Held]
    """The incidental columns that are mostly nonsense."""


def read_table(path: Path, name: str, layout: Layout) -> Table:
    tally = _Tally()
    blocks = read_text_columns(path, name, layout.required, layout.columns)
    rows = pl.concat([_typed(text, layout, tally) for text in blocks])
    ignored = []
    # A few bad values are their rows' fault. A column written in another format is the whole file's.
    for column, count in tally.unreadable.items():
        complaint = f"{name}: {tally.examples[column]}, as in {count:,} of its rows"
        if column not in layout.incidental and count > max(1, rows.height / 2):
            raise ChangedLayout(complaint)
        if column in layout.incidental and count > max(1, rows[column].count()):
            ignored.append(Held(unit=f"{name}/{column}", reason=f"malformed: {complaint}"))
    return Table(rows, ignored)


def marked(rows: pl.DataFrame, faulty: pl.Expr, complaint: pl.Expr | str) -> pl.DataFrame:
    """Gives the faulty rows a defect, unless they have one."""
    found = rows.select(faulty).to_series()
    if not found.any():
        return rows
    complaint = pl.lit(complaint) if isinstance(complaint, str) else complaint
    return rows.with_columns(pl.coalesce(DEFECT, pl.when(found).then(complaint)))


def of_season(rows: pl.DataFrame, name: str, season: int) -> pl.DataFrame:
    """Marks the rows of other seasons. Where they are the most, it is another season's file."""
    others = rows["season"].filter(rows["season"] != season)
    if others.len() > rows.height / 2:
        raise ChangedLayout(f"{name} holds rows of the {others[0]} season")
    return marked(rows, pl.col("season") != season, pl.format(f"season is '{{}}', not {season}", "season"))


def shown(column: str) -> pl.Expr:
    """A value as a message may quote it."""
    return pl.col(column).cast(pl.String).str.head(40).str.replace_all(r"\p{Cc}", "?")


class _Tally:
    def __init__(self) -> None:
        self.unreadable: Counter[str] = Counter()
        self.examples: dict[str, str] = {}


def _typed(text: pl.DataFrame, layout: Layout, tally: _Tally) -> pl.DataFrame:
    columns = layout.columns
    text = text.with_columns(pl.lit(None, pl.String).alias(column) for column in columns if column not in text.columns)
    text = text.with_columns(trimmed(pl.col(column)) for column, kind in columns.items() if kind.free_text)
    typed = text.select(kind.read(pl.col(column)).alias(column) for column, kind in columns.items())
    nulls = zip(columns, typed.null_count().row(0), text.select(*columns).null_count().row(0), strict=True)
    unread = [column for column, after, before in nulls if after > before]
    typed = typed.with_columns(pl.lit(None, pl.String).alias(column) for column in (DEFECT, NONSENSE))
    if unread:
        typed = _read_as_people_write(text.select(trimmed(pl.col(c)) for c in unread), typed, layout, tally)
    # Spreadsheets leave empty rows behind.
    return typed.filter(pl.any_horizontal(pl.col(*layout.required, DEFECT).is_not_null()))


def _read_as_people_write(text: pl.DataFrame, typed: pl.DataFrame, layout: Layout, tally: _Tally) -> pl.DataFrame:
    kinds = layout.columns
    respelt = text.select(kinds[column].respell(pl.col(column)).alias(column) for column in text.columns)
    values = respelt.select(kinds[column].read(pl.col(column)).alias(column) for column in text.columns)
    typed = typed.with_columns(values)
    for column in text.columns:
        bad = values[column].is_null() & text[column].is_not_null()
        if not bad.any():
            continue
        complaint = pl.format(f"{column} is '{{}}', not {kinds[column].expected}", shown(column))
        complaints = text.select(pl.when(bad).then(complaint)).to_series()
        tally.unreadable[column] += complaints.count()
        tally.examples.setdefault(column, complaints.drop_nulls()[0])
        if column in layout.incidental:
            named = pl.when(bad).then(pl.lit(column))
            typed = typed.with_columns(pl.concat_str(NONSENSE, named, separator=" ", ignore_nulls=True))
        else:
            typed = typed.with_columns(pl.coalesce(DEFECT, complaints))
    return typed
