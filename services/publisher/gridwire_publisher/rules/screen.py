"""Keeping impossible values out. A row that has one is left out, and named."""

from collections import defaultdict
from functools import cache
from typing import Any

from gridwire_core.cells import columns_of
from gridwire_core.parts import Bounds, GameParts, Part
from gridwire_schemas.units import LeftOut


def out_of_bounds(row: Any, bounds: Bounds) -> list[str]:
    values = vars(row)
    return [
        name for name, (least, most) in bounds.items() if (v := values[name]) is not None and not least <= v <= most
    ]


def screened(parts: GameParts) -> tuple[GameParts, list[LeftOut]]:
    left_out = []
    for part in parts.DECLARED:
        if _all_possible(part, parts.rows(part)):
            continue
        possible = []
        for row in parts.rows(part):
            if columns := out_of_bounds(row, part.bounds):
                detail = f"{part.key} {getattr(row, part.key)} has {columns[0]} of {getattr(row, columns[0]):g}"
                left_out.append(LeftOut(part=part.name, detail=f"{detail}, which is impossible"))
            else:
                possible.append(row)
        parts = parts.with_rows(part, possible)
    return parts, left_out


def _all_possible(part: Part, rows: list[Any]) -> bool:
    """By the distinct values of the columns that share their bounds, which are few."""
    columns = columns_of(rows)
    for (least, most), names in _columns_by_bounds(part).items():
        values = set().union(*map(columns.__getitem__, names)) - {None}
        if values and not least <= min(values) <= max(values) <= most:
            return False
    return True


@cache
def _columns_by_bounds(part: Part) -> dict[tuple[float, float], list[str]]:
    columns = defaultdict(list)
    for name, bounds in part.bounds.items():
        columns[bounds].append(name)
    return columns
