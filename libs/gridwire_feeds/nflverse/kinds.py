"""The kinds of value that a column holds, and how each is read from text."""

from collections.abc import Callable
from dataclasses import dataclass

import polars as pl

# Empty upstream, NA from R, and the rest from pandas, polars, databases and spreadsheets.
_MISSING = ["", "NA", "NaN", "nan", "<NA>", "NULL", "null", "N/A", "n/a", "#N/A"]
_FLAGS = {"1": True, "1.0": True, "true": True, "0": False, "0.0": False, "false": False}

Reader = Callable[[pl.Expr], pl.Expr]


@dataclass(frozen=True)
class Kind:
    """How to read a column's text. What it cannot read becomes null."""

    expected: str
    read: Reader
    """Reads a value as upstream writes it."""
    respell: Reader = lambda text: text
    """Turns what people write into that. Tried only where `read` fails, so upstream's own files never pay for it."""
    free_text: bool = False
    """Whether `read` would take padding, or a word for "missing", as part of the value."""


def trimmed(text: pl.Expr) -> pl.Expr:
    text = text.str.strip_chars()
    return pl.when(~text.is_in(_MISSING)).then(text)


def _text(what: str, longest: int, read: Reader = lambda text: text) -> Kind:
    def storable(text: pl.Expr) -> pl.Expr:
        fits = (text.str.len_bytes() <= longest) & ~text.str.contains("\0", literal=True)
        return pl.when(fits).then(read(text))

    return Kind(f"{what} of up to {longest:,} bytes, without NUL", storable, free_text=True)


def _with_plain_line_breaks(text: pl.Expr) -> pl.Expr:
    return text.str.replace_all("\r\n?", "\n")


def _matching(pattern: str) -> Reader:
    return lambda text: pl.when(text.str.contains(f"^(?:{pattern})$")).then(text)


def _number(text: pl.Expr) -> pl.Expr:
    # Rounded so that CSV and Parquet agree. Adding zero turns -0.0 into 0.0.
    number = text.cast(pl.Float64, strict=False)
    return pl.when(number.is_finite()).then(number.round(4) + 0.0)


def _whole(dtype: type[pl.DataType]) -> Kind:
    def respell(text: pl.Expr) -> pl.Expr:
        # Through a float, since pandas writes 167.0 and Parquet holds doubles.
        number = _plain_number(text).cast(pl.Float64, strict=False)
        return pl.when(number == number.floor()).then(number).cast(dtype, strict=False)

    return Kind("a whole number", lambda text: text.cast(dtype, strict=False), respell)


def _plain_number(text: pl.Expr) -> pl.Expr:
    return text.str.replace("\N{MINUS SIGN}", "-", literal=True)


def _flag(text: pl.Expr) -> pl.Expr:
    return text.replace_strict(_FLAGS, default=None, return_dtype=pl.Boolean)


def _plain_clock(text: pl.Expr) -> pl.Expr:
    # R and spreadsheets read both 20:20 and a game clock as times of day, and write them back with seconds.
    return text.str.extract(r"^(\d{1,2}:[0-5]\d)(?::00)?$").str.zfill(5)


TEXT = _text("text", 255, _with_plain_line_breaks)
PROSE = _text("text", 2000, _with_plain_line_breaks)
IDENTIFIER = _text("an id", 40, lambda text: text.str.strip_suffix(".0"))
TEAM = Kind("a team's code", _matching("[A-Z]{2,3}"), lambda text: text.str.to_uppercase(), free_text=True)
COUNT = _whole(pl.Int16)
INTEGER = _whole(pl.Int32)
NUMBER = Kind("a number", _number, _plain_number)
FLAG = Kind("0 or 1", _flag, lambda text: text.str.to_lowercase())
CLOCK = Kind("a time written HH:MM", _matching("[0-9]{2}:[0-5][0-9]"), _plain_clock)


def _day(text: pl.Expr) -> pl.Expr:
    day = text.str.extract(r"^([12]\d{3}-\d\d-\d\d)(?:[ T]00:00:00(?:\.0+)?Z?)?$")
    return day.str.to_date("%Y-%m-%d", strict=False)


DAY = Kind("a date written YYYY-MM-DD", _day)
