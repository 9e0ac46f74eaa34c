"""Keeping impossible values out. A row that has one is left out, and named."""

from operator import itemgetter
from typing import Any

from gridwire_core.parts import Bounds, Part
from gridwire_nfl.parts import PARTS, Parts
from gridwire_schemas.units import LeftOut


def out_of_bounds(row: Any, bounds: Bounds) -> list[str]:
    values = vars(row)
    return [
        name for name, (least, most) in bounds.items() if (v := values[name]) is not None and not least <= v <= most
    ]


def screened(parts: Parts) -> tuple[Parts, list[LeftOut]]:
    left_out = []
    for part in PARTS:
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
    """By each column's distinct values, which are few, since a season has two million cells."""
    columns = zip(*map(itemgetter(*part.bounds), map(vars, rows)), strict=True)
    for (least, most), column in zip(part.bounds.values(), columns, strict=False):
        if (values := set(column) - {None}) and not least <= min(values) <= max(values) <= most:
            return False
    return True
