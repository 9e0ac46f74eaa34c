"""Typed tables. A value that cannot be read marks its row, and costs no other."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

import polars as pl

from gridwire_core.feeds.failures import ChangedLayout
from gridwire_core.files.columns import columns_of, read_text_columns
from gridwire_core.files.dates import read_days
from gridwire_core.files.delimited import LINE
from gridwire_core.files.kinds import Kind, trimmed
from gridwire_core.files.limits import Limits
from gridwire_schemas.releases import Held

# Describes the first thing found wrong with a row. Null in a sound one.
DEFECT = "_defect"
# The incidental columns in which a row has nonsense, separated by spaces.
NONSENSE = "_nonsense"


@dataclass(frozen=True)
class DateHints:
    """The columns that help to read a date."""

    season: str
    """A season that the date is in, or before."""
    weekday: str | None = None


@dataclass(frozen=True)
class Layout:
    """The columns read from a dataset, by name."""

    required: Mapping[str, Kind]
    optional: Mapping[str, Kind]
    """Null where the file lacks them."""
    incidental: Mapping[str, Kind]
    """Optional, and also null where the value is nonsense."""
    dates: Mapping[str, DateHints] = field(default_factory=dict)
    """For each column of the kind `DAY`."""
    carried: Mapping[str, Kind] = field(default_factory=dict)
    """Only stored. Absent where the file lacks them, and null and named where the value is nonsense."""
    unkept: Collection[str] = ()
    """Known, and not read."""
    limits: Limits = field(default_factory=Limits)

    @property
    def columns(self) -> dict[str, Kind]:
        return {**self.required, **self.optional, **self.incidental, **self.carried}

    def forgives(self, column: str) -> bool:
        """Whether nonsense in it costs only that value."""
        return column in self.incidental or column in self.carried


@dataclass(frozen=True)
class Table:
    rows: pl.DataFrame
    """Every column of the layout, with `DEFECT` and `NONSENSE`. Carried text is categorical, to save memory."""
    ignored: list[Held]
    """The incidental columns that are mostly nonsense, and the carried ones that have any."""


def read_table(path: Path, name: str, layout: Layout) -> Table:
    tally = _Tally()
    blocks = read_text_columns(path, name, layout.required, layout.columns, layout.limits)
    rows = pl.concat([_typed(text, layout, tally) for text in _one_ahead(blocks)])
    rows = _with_carried_text_read(rows, layout, tally)
    for column, hints in layout.dates.items():
        if column not in rows.columns:
            continue
        weekday = pl.col(hints.weekday) if hints.weekday else pl.lit(None, pl.String)
        days = read_days(rows, name, column, weekday, latest_year=pl.col(hints.season) + 1)
        rows = _with_values(rows, rows[column], days.alias(column), layout, tally)
    ignored = []
    # A few bad values are their rows' fault. A column written in another format is the whole file's.
    for column, count in tally.unreadable.items():
        complaint = f"{name}: {tally.examples[column]}, as in {count:,} of its rows"
        if not layout.forgives(column) and count > max(1, rows.height / 2):
            raise ChangedLayout(complaint)
        if column in layout.carried or (column in layout.incidental and count > max(1, rows[column].count())):
            ignored.append(Held(unit=f"{name}/{column}", reason=f"malformed: {complaint}"))
    return Table(rows.drop(LINE), ignored)


def _one_ahead(blocks: Iterator[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    """Reads the next while this one is being typed."""
    with ThreadPoolExecutor(1) as reader:
        coming = reader.submit(next, blocks, None)
        while (block := coming.result()) is not None:
            coming = reader.submit(next, blocks, None)
            yield block


def unknown_columns(path: Path, name: str, layout: Layout) -> list[str]:
    """Of a file that has been read. pandas and R write an index column without a name."""
    known = {*layout.columns, *layout.unkept}
    return [column for column in columns_of(path, name, layout.required, known) if column and column not in known]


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
    present = set(text.columns)
    columns = {name: kind for name, kind in layout.columns.items() if name in present or name not in layout.carried}
    text = text.with_columns(pl.lit(None, pl.String).alias(column) for column in columns if column not in present)
    coded = {
        name for name in columns if name in layout.carried and columns[name].free_text and name not in layout.dates
    }
    kinds: dict[Kind, list[str]] = defaultdict(list)
    for name in columns.keys() - coded:
        kinds[columns[name]].append(name)
    text = text.with_columns(trimmed(pl.col(names)) for kind, names in kinds.items() if kind.free_text)
    reading = [kind.read(pl.col(names)).name.keep() for kind, names in kinds.items()]
    typed = text.with_columns(*reading, pl.col(list(coded)).cast(pl.Categorical))
    nulls = zip(text.columns, typed.null_count().row(0), text.null_count().row(0), strict=True)
    unread = [column for column, after, before in nulls if after > before]
    typed = typed.with_columns(pl.lit(None, pl.String).alias(column) for column in (DEFECT, NONSENSE))
    if unread:
        # Files that were joined have their header again.
        is_header = pl.all_horizontal(text[c].str.to_lowercase() == c for c in layout.required).fill_null(False)
        text, typed = text.filter(~is_header), typed.filter(~is_header)
        text = text.select(trimmed(pl.col(column)) for column in unread)
        respelt = text.select(columns[column].respelt(pl.col(column)).alias(column) for column in unread)
        values = respelt.select(columns[column].read(pl.col(column)).alias(column) for column in unread)
        for column in unread:
            typed = _with_values(typed, text[column], values[column], layout, tally)
    # Spreadsheets leave empty rows behind.
    is_row = typed.select(pl.any_horizontal(pl.col(*layout.required, DEFECT).is_not_null())).to_series()
    return typed if is_row.all() else typed.filter(is_row)


def _with_carried_text_read(rows: pl.DataFrame, layout: Layout, tally: _Tally) -> pl.DataFrame:
    """A kind is tried on its columns' distinct values, which are few, and then only on the columns that need it."""
    coded = rows.select(pl.col(pl.Categorical))
    for kind in dict.fromkeys(layout.carried[column] for column in coded.columns):
        columns = [column for column in coded.columns if layout.carried[column] is kind]
        distinct = coded.select(pl.col(columns).unique().drop_nulls().cast(pl.String).implode())
        values = distinct.unpivot().explode("value").drop_nulls()
        changed = values.filter(kind.read(trimmed(pl.col("value"))).ne_missing(pl.col("value")))
        for column in changed["variable"].unique(maintain_order=True):
            text = rows.select(trimmed(pl.col(column).cast(pl.String)))
            read = text.select(pl.coalesce(kind.read(pl.col(column)), kind.read(kind.respelt(pl.col(column)))))
            rows = _with_values(rows, text[column], read.to_series().cast(pl.Categorical).alias(column), layout, tally)
    return rows


def _with_values(rows: pl.DataFrame, text: pl.Series, values: pl.Series, layout: Layout, tally: _Tally) -> pl.DataFrame:
    """Sets a column, and marks the rows whose text gave no value."""
    column, bad = text.name, values.is_null() & text.is_not_null()
    rows = rows.with_columns(values)
    if not bad.any():
        return rows
    complaint = pl.format(f"{column} is '{{}}', not {layout.columns[column].expected}", shown(column))
    complaints = text.to_frame().select(pl.when(bad).then(complaint)).to_series()
    tally.unreadable[column] += complaints.count()
    tally.examples.setdefault(column, complaints.drop_nulls()[0])
    if not layout.forgives(column):
        return rows.with_columns(pl.coalesce(DEFECT, complaints))
    named = pl.when(bad).then(pl.lit(column))
    return rows.with_columns(pl.concat_str(NONSENSE, named, separator=" ", ignore_nulls=True))
