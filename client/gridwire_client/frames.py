"""Rows as polars and pandas frames. Neither library is imported until it is asked for."""

from collections.abc import Sequence
from datetime import date, datetime
from importlib import import_module
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel

from gridwire_client.columns import Items, Json, Kind, Pairs, Record, Scalar, columns_of

if TYPE_CHECKING:
    import pandas
    import polars

# The nullable types, so that one null does not turn whole numbers into floats.
_PANDAS_TYPES: dict[Kind, str] = {
    Scalar(bool): "boolean",
    Scalar(int): "Int64",
    Scalar(float): "Float64",
    Scalar(str): "string",
    Scalar(date): "datetime64[us]",
    Scalar(datetime): "datetime64[us, UTC]",
    Json(): "string",
}


def to_polars(model: type[BaseModel], rows: Sequence[BaseModel]) -> "polars.DataFrame":
    library = _imported("polars")
    series = [
        library.Series(column.name, [column.cell(row) for row in rows], _polars_type(library, column.kind))
        for column in columns_of(model)
    ]
    frame: polars.DataFrame = library.DataFrame(series)
    return frame


def to_pandas(model: type[BaseModel], rows: Sequence[BaseModel]) -> "pandas.DataFrame":
    library = _imported("pandas")
    series = {
        column.name: library.Series([column.cell(row) for row in rows], dtype=_PANDAS_TYPES.get(column.kind, "object"))
        for column in columns_of(model)
    }
    return library.DataFrame(series)


def _polars_type(library: Any, kind: Kind) -> Any:
    match kind:
        case Items(item):
            return library.List(_polars_type(library, item))
        case Pairs(value):
            return library.List(library.Struct({"key": library.String, "value": _polars_type(library, value)}))
        case Record(columns):
            return library.Struct({column.name: _polars_type(library, column.kind) for column in columns})
        case Json():
            return library.String
        case Scalar(holds):
            scalars = {
                bool: library.Boolean,
                int: library.Int64,
                float: library.Float64,
                str: library.String,
                date: library.Date,
                datetime: library.Datetime("us", "UTC"),
            }
            return scalars[holds]


def _imported(name: str) -> Any:
    try:
        return import_module(name)
    except ModuleNotFoundError as error:
        if error.name != name:
            raise
        advice = f"to_{name}() needs {name}, which is not installed. Install it with: pip install {name}"
        raise ModuleNotFoundError(advice, name=name) from None
