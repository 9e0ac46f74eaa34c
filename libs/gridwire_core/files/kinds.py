"""The kinds of value that a column holds, and how each is read from text."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import polars as pl

from gridwire_core.relations import Holds

# Empty upstream, NA from R, and the rest from pandas, polars, databases and spreadsheets.
_MISSING = ["", "NA", "NaN", "nan", "<NA>", "NULL", "null", "None", "N/A", "n/a", "#N/A"]
_FLAGS = {
    **dict.fromkeys(("1", "1.0", "TRUE", "true", "yes"), True),
    **dict.fromkeys(("0", "0.0", "FALSE", "false", "no"), False),
}

_GROUPING = r"[,'\s]"
# 1.000 is one in some countries, and a thousand in others.
_THOUSANDS_OR_DECIMALS = r"^\D?[1-9]\d{0,2}\.000\D?$"
# Found in every id but one of zeros, which is a placeholder.
NAMES_SOMEBODY = "[^0-]"

Reader = Callable[[pl.Expr], pl.Expr]


@dataclass(frozen=True)
class Kind:
    """How to read a column's text. What it cannot read becomes null."""

    expected: str
    read: Reader
    """Reads a value as upstream writes it."""
    respell: Reader | None = None
    """Turns what people write into that. Tried only where `read` fails, so upstream's own files never pay for it."""
    free_text: bool = False
    """Whether `read` would take padding, or a word for "missing", as part of the value."""

    def respelt(self, text: pl.Expr) -> pl.Expr:
        return self.respell(text.str.normalize("NFKC")) if self.respell else text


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


def rounded(number: pl.Expr) -> pl.Expr:
    """So that CSV and Parquet agree. Adding zero turns -0.0 into 0.0."""
    return number.round(4) + 0.0


def _number(text: pl.Expr) -> pl.Expr:
    number = text.cast(pl.Float64, strict=False)
    return pl.when(number.is_finite()).then(rounded(number))


def _figure(text: pl.Expr) -> pl.Expr:
    """No figure is near a billion, and a season of such could not be added up."""
    number = text.cast(pl.Float64, strict=False)
    return pl.when(number.abs() < 1e9).then(number)


def _instant(text: pl.Expr) -> pl.Expr:
    moment = text.str.to_datetime("%Y-%m-%dT%H:%M:%SZ", time_unit="us", strict=False).dt.replace_time_zone("UTC")
    return pl.when(moment.dt.year().is_between(1900, 2200)).then(moment)


def _plain_instant(text: pl.Expr) -> pl.Expr:
    """R and pandas write a space for the T, and may leave out the zone, the seconds or a time of midnight."""
    parts = r"^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d)?(?:\.\d+)?)?(?:Z| UTC|\+00:?(?:00)?)?$"
    day, minute, second = (text.str.extract(parts, group) for group in (1, 2, 3))
    return pl.concat_str(day, pl.lit("T"), minute.fill_null("00:00"), second.fill_null(":00"), pl.lit("Z"))


def _whole(dtype: type[pl.DataType]) -> Kind:
    def respell(text: pl.Expr) -> pl.Expr:
        # Through a float, since pandas writes 167.0 and Parquet holds doubles.
        number = _ungrouped(text).cast(pl.Float64, strict=False)
        is_whole = (number == number.floor()) & ~text.str.contains(_THOUSANDS_OR_DECIMALS)
        return pl.when(is_whole).then(number).cast(dtype, strict=False)

    return Kind("a whole number", lambda text: text.cast(dtype, strict=False), respell)


def _signed(text: pl.Expr) -> pl.Expr:
    """A minus may be a dash, stand last, or be a pair of brackets."""
    return text.str.replace(r"^(?:[\p{Pd}\u2212](.+)|\((.+)\)|(.+)-)$", "-${1}${2}${3}")


def _with_decimal_point(text: pl.Expr) -> pl.Expr:
    """No figure with decimals reaches a thousand, so its comma groups nothing."""
    return _signed(text).str.replace(",", ".", literal=True)


def _ungrouped(text: pl.Expr) -> pl.Expr:
    """A whole number has no decimals, so its comma in 1,234 groups thousands."""
    text = _signed(text)
    is_grouped = text.str.contains(rf"^-?[1-9]\d{{0,2}}({_GROUPING}\d{{3}})+$")
    return pl.when(is_grouped).then(text.str.replace_all(_GROUPING, "")).otherwise(_with_decimal_point(text))


def _flag(text: pl.Expr) -> pl.Expr:
    return text.replace_strict(_FLAGS, default=None, return_dtype=pl.Boolean)


def _plain_clock(text: pl.Expr) -> pl.Expr:
    # R and spreadsheets read both 20:20 and a game clock as times of day, and write them back with seconds.
    clock = text.str.extract(r"^(\d{1,2}:[0-5]\d)(?::00)?$").str.zfill(5)
    twelve_hours = text.str.to_uppercase().str.replace_all(r"[\s.]", "").str.replace(r"^(\d+:\d\d):00", "$1")
    return pl.coalesce(clock, twelve_hours.str.to_time("%I:%M%p", strict=False).dt.to_string("%H:%M"))


TEXT = _text("text", 255, _with_plain_line_breaks)
PROSE = _text("text", 2000, _with_plain_line_breaks)
IDENTIFIER = Kind("a code of up to 40 letters and digits", _matching("[0-9A-Za-z_-]{1,40}"), free_text=True)
TEAM = Kind("a team's code", _matching("[A-Z]{2,3}"), lambda text: text.str.to_uppercase(), free_text=True)
DIGITS = Kind("an id of digits", _matching("[0-9]{1,20}"), lambda text: _ungrouped(text.str.replace(r"\.0+$", "")))
COUNT = _whole(pl.Int16)
INTEGER = _whole(pl.Int32)
NUMBER = Kind("a number", _number, _with_decimal_point)
FIGURE = Kind("a number", _figure, _with_decimal_point)
INSTANT = Kind("a time in UTC, written as 2025-09-07T17:00:00Z", _instant, _plain_instant)
ORDINAL = Kind("a number", _number, _ungrouped)
FLAG = Kind("0 or 1", _flag, lambda text: text.str.to_lowercase())
CLOCK = Kind("a time written HH:MM", _matching("[0-9]{2}:[0-5][0-9]"), _plain_clock)
# Kept as text until the whole column is there, since one date can settle how the others are written.
DAY = _text("a date", 40)

_KIND_OF = {
    Holds.SMALL: COUNT,
    Holds.WHOLE: INTEGER,
    Holds.FIGURE: FIGURE,
    Holds.FLAG: FLAG,
    Holds.TEXT: TEXT,
    Holds.PROSE: PROSE,
    Holds.CODE: IDENTIFIER,
    Holds.DIGITS: DIGITS,
    Holds.TEAM: TEAM,
    Holds.DAY: DAY,
    Holds.INSTANT: INSTANT,
}


def kinds_of(columns: Mapping[str, Holds]) -> dict[str, Kind]:
    return {column: _KIND_OF[holds] for column, holds in columns.items()}
