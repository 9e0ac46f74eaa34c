"""Keeping impossible values out. A row that has one is left out, and named."""

from typing import Any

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
    """By each column's distinct values, which are few, since a season has two million cells."""
    columns = zip(*(vars(row).values() for row in rows), strict=True)
    for name, column in zip(part.model.model_fields, columns, strict=False):
        if name not in part.bounds:
            continue
        least, most = part.bounds[name]
        if (values := set(column) - {None}) and not least <= min(values) <= max(values) <= most:
            return False
    return True
