"""Typed tables. A value that cannot be read marks its row, so that one bad game blocks no other."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from gridwire_feeds.failures import ChangedLayout
from gridwire_feeds.nflverse.files import read_text_columns

DEFECT = "_defect"

# Empty upstream, NA from R, and the rest from pandas and polars.
_MISSING = ["", "NA", "NaN", "nan", "<NA>"]


@dataclass(frozen=True)
class Kind:
    """How to read a column's text. What it cannot read becomes null."""

    expected: str
    read: Callable[[pl.Expr], pl.Expr]


def _number(text: pl.Expr) -> pl.Expr:
    number = text.cast(pl.Float64, strict=False)
    return pl.when(number.is_finite()).then(number)


def _whole(text: pl.Expr, dtype: type[pl.DataType]) -> pl.Expr:
    # Through a float, since pandas writes 167.0 and Parquet holds doubles.
    number = text.cast(pl.Float64, strict=False)
    return pl.when(number == number.floor()).then(number).cast(dtype, strict=False)


def _day(text: pl.Expr) -> pl.Expr:
    day = text.str.extract(r"^([12]\d{3}-\d\d-\d\d)(?:[ T]00:00:00(?:\.0+)?Z?)?$")
    return day.str.to_date("%Y-%m-%d", strict=False)


def _clock(text: pl.Expr) -> pl.Expr:
    # R reads both 20:20 and a game clock as times of day, and writes them back with seconds.
    return text.str.extract(r"^(\d{1,2}:[0-5]\d)(?::00)?$").str.zfill(5)


_FLAGS = {"1": True, "1.0": True, "true": True, "0": False, "0.0": False, "false": False}

TEXT = Kind("text", lambda text: text)
IDENTIFIER = Kind("an id", lambda text: text.str.strip_suffix(".0"))
COUNT = Kind("a whole number", lambda text: _whole(text, pl.Int16))
INTEGER = Kind("a whole number", lambda text: _whole(text, pl.Int32))
# Rounded so that CSV and Parquet agree. Adding zero turns -0.0 into 0.0.
NUMBER = Kind("a number", lambda text: _number(text).round(4) + 0.0)
FLAG = Kind(
    "0 or 1", lambda text: text.str.to_lowercase().replace_strict(_FLAGS, default=None, return_dtype=pl.Boolean)
)
DAY = Kind("a date written YYYY-MM-DD", _day)
CLOCK = Kind("a time written HH:MM", _clock)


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


def read_table(path: Path, name: str, layout: Layout) -> pl.DataFrame:
    """Every column of the layout, and `DEFECT`, which describes a row's first unreadable value."""
    blocks: list[pl.DataFrame] = []
    tally = _Tally()
    for text in read_text_columns(path, name, layout.required, layout.columns):
        blocks.append(_typed(text, name, layout, tally))
    tally.refuse_foreign_formats()
    return pl.concat(blocks)


class _Tally:
    """Tells a few bad values from a column written in another format, which is the whole file's fault."""

    def __init__(self) -> None:
        self.filled: dict[str, int] = {}
        self.unreadable: dict[str, int] = {}
        self.examples: dict[str, str] = {}

    def refuse_foreign_formats(self) -> None:
        for column, count in self.unreadable.items():
            if count > 1 and count * 2 > self.filled[column]:
                raise ChangedLayout(f"{self.examples[column]}, as in {count:,} of its rows")


def _typed(text: pl.DataFrame, name: str, layout: Layout, tally: _Tally) -> pl.DataFrame:
    columns = layout.columns
    text = text.with_columns(pl.lit(None, pl.String).alias(column) for column in columns if column not in text.columns)
    text = text.with_columns(_trimmed(column) for column, kind in columns.items() if kind not in _NUMERIC)
    typed = text.select(kind.read(pl.col(column)).alias(column) for column, kind in columns.items())
    defect = pl.repeat(None, text.height, dtype=pl.String, eager=True)
    for column, kind in columns.items():
        tally.filled[column] = tally.filled.get(column, 0) + typed[column].count()
        if typed[column].null_count() == text[column].null_count():
            continue
        # Numbers are trimmed only now, since upstream's own need none and they are most of the cells.
        cells = text.select(_trimmed(column))
        values = cells.select(kind.read(pl.col(column)).alias(column)).to_series()
        tally.filled[column] += cells[column].count() - typed[column].count()
        typed = typed.with_columns(values)
        if (bad := values.is_null() & cells[column].is_not_null()).any():
            complaint = pl.format(
                "{}: {} is '{}', not {}", *map(pl.lit, (name, column)), _shown(column), pl.lit(kind.expected)
            )
            complaints = cells.select(pl.when(bad).then(complaint)).to_series()
            tally.unreadable[column] = tally.unreadable.get(column, 0) + complaints.count()
            tally.examples.setdefault(column, complaints.drop_nulls()[0])
            defect = defect if column in layout.incidental else defect.fill_null(complaints)
    # Spreadsheets leave empty rows behind.
    has_values = pl.any_horizontal(pl.col(*layout.required, DEFECT).is_not_null())
    return typed.with_columns(defect.alias(DEFECT)).filter(has_values)


_NUMERIC = (COUNT, INTEGER, NUMBER)


def _trimmed(column: str) -> pl.Expr:
    text = pl.col(column).str.replace_all("\r\n", "\n", literal=True).str.strip_chars()
    return pl.when(~text.is_in(_MISSING)).then(text).alias(column)


def _shown(column: str) -> pl.Expr:
    return pl.col(column).str.head(40).str.replace_all(r"\p{Cc}", "?")


def only_season(table: pl.DataFrame, name: str, season: int) -> pl.DataFrame:
    """A file named for one season must not hold another."""
    if others := sorted(set(table["season"].drop_nulls().unique()) - {season}):
        raise ChangedLayout(f"{name} holds rows of the {others[0]} season")
    return table
