"""A table's rows, packed a group at a time."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any

import polars as pl
import polars.selectors as kinds

from gridwire_core.packing import packed
from gridwire_schemas.units import PackedRows


def packed_groups(rows: pl.DataFrame, by: Sequence[str]) -> list[tuple[list[Any], PackedRows]]:
    """Each combination of values in those columns, with its rows in the order that they have."""
    columns = rows.columns
    says_something = rows.select(
        kinds.boolean(), kinds.numeric() != 0, (~kinds.boolean() & ~kinds.numeric()).is_not_null()
    )
    indexed = says_something.with_row_index("_at").with_columns(rows.select(_group=pl.struct(by)))
    groups = indexed.group_by("_group", maintain_order=True).agg("_at", *(pl.col(column).sum() for column in columns))

    def pack(group: tuple[Any, ...]) -> tuple[list[Any], PackedRows]:
        scope, places, *filled = group
        together = places[-1] - places[0] + 1 == len(places)
        csv = BytesIO()
        (rows.slice(places[0], len(places)) if together else rows[places]).write_csv(csv, include_header=False)
        return list(scope.values()), packed(csv.getvalue(), len(places), dict(zip(columns, filled, strict=True)))

    with ThreadPoolExecutor(2) as packers:
        return list(packers.map(pack, groups.iter_rows()))
