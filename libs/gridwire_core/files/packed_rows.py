"""A table's rows, packed a group at a time."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any

import polars as pl

from gridwire_core.packing import packed
from gridwire_schemas.units import PackedRows


def packed_groups(rows: pl.DataFrame, by: Sequence[str]) -> list[tuple[list[Any], PackedRows]]:
    """Each combination of values in those columns, with its rows in the order that they have."""
    columns, schema = rows.columns, rows.schema
    groups = rows.with_row_index("_at").group_by(pl.struct(by).alias("_group"), maintain_order=True)
    counts = (_says_something(name, kind).sum().alias(f"filled {name}") for name, kind in schema.items())
    codes = (pl.col(name).to_physical() for name in columns)
    alike = ((code.min() == code.max()).name.prefix("uniform ") for code in codes)

    def pack(group: tuple[Any, ...]) -> tuple[list[Any], PackedRows]:
        scope, places, *figures = group
        filled = dict(zip(columns, figures, strict=False))
        uniform = [name for name, is_so in zip(columns, figures[len(columns) :], strict=True) if is_so]
        together = places[-1] - places[0] + 1 == len(places)
        csv = BytesIO()
        (rows.slice(places[0], len(places)) if together else rows[places]).write_csv(csv, include_header=False)
        return list(scope.values()), packed(csv.getvalue(), len(places), filled, uniform)

    with ThreadPoolExecutor(2) as packers:
        return list(packers.map(pack, groups.agg("_at", *counts, *alike).iter_rows()))


def _says_something(column: str, kind: pl.DataType) -> pl.Expr:
    if kind == pl.Boolean:
        return pl.col(column)
    return pl.col(column) != 0 if kind.is_numeric() else pl.col(column).is_not_null()
