"""Rows as a typed frame, whose columns are the query's whether or not it has any rows."""

from collections.abc import Iterable, Mapping
from typing import Any

import polars as pl
from asyncpg import Record

from gridwire_core.db.database import Connection

_TYPES: dict[str, Any] = {
    **dict.fromkeys(("int2", "int4"), pl.Int32),
    **dict.fromkeys(("text", "jsonb"), pl.String),
    "int8": pl.Int64,
    "float8": pl.Float64,
    "bool": pl.Boolean,
    "date": pl.Date,
    "timestamptz": pl.Datetime("us", "UTC"),
    "int2[]": pl.List(pl.Int32),
    "text[]": pl.List(pl.String),
}
# These mark live rows and name attestations, and an export has neither.
_PRIVATE_COLUMNS = ("source", "extras", "publication_id")


async def schema_of(connection: Connection, query: str) -> pl.Schema:
    columns = (await connection.prepare(query, name="")).get_attributes()
    return pl.Schema({name: _TYPES[kind.name] for name, kind in columns if name not in _PRIVATE_COLUMNS})


def frame_of(schema: pl.Schema, rows: Iterable[Record | Mapping[str, Any]]) -> pl.DataFrame:
    held = list(rows)
    return pl.DataFrame({name: [row[name] for row in held] for name in schema}, schema)
