"""Dates, as upstream writes them and as spreadsheets save them. The order of day and month is never guessed."""

from datetime import date

import polars as pl

from gridwire_core.feeds.failures import ChangedLayout
from gridwire_core.files.delimited import LINE

# Where the year, month and day stand among a date's three parts.
_ORDERS = {"year_first": (0, 1, 2), "month_first": (2, 0, 1), "day_first": (2, 1, 0)}
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_WEEKDAY = rf"^({'|'.join(_WEEKDAYS)})"
_MIDNIGHT = r"[ t](0?0:00(:00(\.0+)?)?|12:00(:00)?\s?am) ?(z|utc|[+-]00:?00)?$"
_SPREADSHEET_EPOCH = date(1899, 12, 30)


def read_days(rows: pl.DataFrame, name: str, column: str, weekday: pl.Expr, latest_year: pl.Expr) -> pl.Series:
    """Null for what is no date. `latest_year` gives a year of two digits its century."""
    text = rows[column]
    is_plain = text.str.contains(r"^[12][0-9]{3}-[0-9]{2}-[0-9]{2}$")
    days = pl.select(pl.when(is_plain).then(text).str.to_date("%Y-%m-%d", strict=False)).to_series()
    if is_plain.all():
        return days
    readings = _readings(rows.select(LINE, text=pl.when(~is_plain).then(column), weekday=weekday, latest=latest_year))
    # An order that reads every date outweighs one row's weekday, which may be stale. Without one, each row is alone.
    readings = _narrowed(readings, [pl.col(order).is_not_null() for order in _ORDERS])
    on_weekday = [(pl.col(order).dt.weekday() == pl.col("weekday")).fill_null(False) for order in _ORDERS]
    readings = _narrowed(readings, on_weekday)
    possible = pl.concat_list(*_ORDERS).list.drop_nulls().list.unique().list.sort()
    if (unsettled := readings.select(LINE, "text", possible=possible).filter(pl.col("possible").list.len() > 1)).height:
        line, value, choices = unsettled.row(0)
        raise ChangedLayout(
            f"{name}, line {line}: {column} is {value!a}, which could be {' or '.join(map(str, choices))}. "
            "Write the dates as YYYY-MM-DD."
        )
    return days.fill_null(readings.select(pl.coalesce(*_ORDERS)).to_series())


def _narrowed(readings: pl.DataFrame, fits: list[pl.Expr]) -> pl.DataFrame:
    """Keeps the orders that fit every row that any order fits. If there is none, each row keeps those that fit it."""
    telling = pl.any_horizontal(fits)
    always = readings.select((fit | ~telling).all().alias(order) for order, fit in zip(_ORDERS, fits, strict=True))
    kept = [pl.lit(flag) for flag in always.row(0)] if any(always.row(0)) else [fit | ~telling for fit in fits]
    return readings.with_columns(pl.when(keep).then(order) for order, keep in zip(_ORDERS, kept, strict=True))


def _readings(rows: pl.DataFrame) -> pl.DataFrame:
    """What each text means in each order. One that has a single meaning has it in all, and so favours none."""
    text = pl.col("text").str.to_lowercase().str.replace(_MIDNIGHT, "")
    parts = (
        text.str.replace(_WEEKDAY + "[a-z]*", "")
        .str.replace(r"([0-9])(st|nd|rd|th)\b", "$1")
        .str.replace(r"^([12][0-9]{3})([0-9]{2})([0-9]{2})$", "$1 $2 $3")
        .str.extract_all("[a-z]+|[0-9]+")
    )
    weekday = pl.coalesce(text.str.extract(_WEEKDAY), pl.col("weekday").str.to_lowercase().str.extract(_WEEKDAY))
    rows = rows.with_columns(
        parts=parts,
        weekday=weekday.replace_strict(_WEEKDAYS, range(1, 8), default=None),
        serial=pl.lit(_SPREADSHEET_EPOCH) + pl.duration(days=text.str.extract(r"^([1-6][0-9]{4})$").cast(pl.Int32)),
    )
    rows = rows.with_columns(_in_order(*places).alias(order) for order, places in _ORDERS.items())
    # 4 Sep 25 is day first, and Sep 4 25 month first.
    has_name = pl.col("parts").list.join("").str.contains("[a-z]")
    long_year_first = pl.col("parts").list.first().str.len_bytes() == 4
    single = pl.coalesce(
        "serial",
        pl.when(long_year_first).then("year_first"),
        pl.when(has_name).then(pl.coalesce("day_first", "month_first")),
    )
    return rows.with_columns(pl.coalesce(single, order).alias(order) for order in _ORDERS)


def _in_order(*places: int) -> pl.Expr:
    year, month, day = (pl.col("parts").list.get(place, null_on_oob=True) for place in places)
    number = year.cast(pl.Int32, strict=False)
    latest = pl.col("latest").cast(pl.Int32)
    digits = year.str.len_bytes()
    # No spreadsheet puts a year of two digits first.
    short = pl.when((digits == 2) & (places[0] != 0)).then(latest - (latest - number) % 100)
    whole_year = pl.when((digits == 4) & number.is_between(1000, 2999)).then(number).otherwise(short)
    written = pl.when(pl.col("parts").list.len() == 3).then(pl.format("{} {} {}", whole_year, month.str.head(3), day))
    return pl.coalesce(written.str.to_date(form, strict=False) for form in ("%Y %m %d", "%Y %b %d"))
