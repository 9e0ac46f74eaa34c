"""Rows as a typed frame, whose columns are the query's whether or not it has any rows."""

from collections.abc import Iterable, Mapping
from io import BytesIO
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


async def copied_frame(connection: Connection, query: str, *values: object) -> pl.DataFrame:
    """Through COPY, since a season of plays has 18 million cells. It has no lists, and its times are in UTC."""
    schema, csv = await schema_of(connection, query), BytesIO()

    async def write(chunk: bytes) -> None:
        csv.write(chunk)

    await connection.copy_from_query(query, *values, output=write, format="csv", header=True)
    flags = [name for name, kind in schema.items() if kind == pl.Boolean]
    times = [name for name, kind in schema.items() if kind == pl.Datetime]
    csv.seek(0)
    frame = pl.read_csv(csv, schema={**schema, **dict.fromkeys(flags + times, pl.String)})
    return frame.with_columns(
        *(pl.col(name) == "t" for name in flags),
        *(pl.col(name).str.to_datetime("%Y-%m-%d %H:%M:%S%.f%#z", time_unit="us", time_zone="UTC") for name in times),
    )
