"""A table's rows, packed a group at a time."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import Any

import polars as pl

from gridwire_core.packing import packed
from gridwire_schemas.units import PackedRows


def packed_groups(rows: pl.DataFrame, by: Sequence[str]) -> Iterator[tuple[list[Any], PackedRows]]:
    """Each combination of values in those columns, with its rows in the order that they have."""
    counts = [_says_something(name, kind).sum().alias(name) for name, kind in rows.schema.items()]
    indexed = rows.with_row_index("_at").with_columns(_group=pl.struct(by))
    groups = indexed.group_by("_group", maintain_order=True).agg("_at", *counts)
    for group, places, *filled in groups.iter_rows():
        together = places[-1] - places[0] + 1 == len(places)
        csv = BytesIO()
        (rows.slice(places[0], len(places)) if together else rows[places]).write_csv(csv, include_header=False)
        yield list(group.values()), packed(csv.getvalue(), len(places), dict(zip(rows.columns, filled, strict=True)))


def _says_something(column: str, kind: pl.DataType) -> pl.Expr:
    if kind == pl.Boolean:
        return pl.col(column)
    return pl.col(column) != 0 if kind.is_numeric() else pl.col(column).is_not_null()
