"""Rows as columns. A season has four million cells, and reading each as a model's attribute takes seconds."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from gridwire_schemas.base import Model

Columns = Mapping[str, tuple[Any, ...]]


def columns_of(rows: Sequence[Model]) -> Columns:
    """The rows have the same fields, in the same order."""
    if not rows:
        return defaultdict(tuple)
    values = map(dict.values, map(vars, rows))
    return dict(zip(vars(rows[0]), zip(*values, strict=True), strict=True))


def rows_of(columns: Columns, *names: str) -> list[tuple[Any, ...]]:
    """Each row's values in these columns."""
    return list(zip(*map(columns.__getitem__, names), strict=True))
