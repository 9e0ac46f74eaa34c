"""Whether stored rows or columns can be mixed with a release's, without counting something twice or misplacing it."""

from collections.abc import Collection, Iterable
from typing import Any

from gridwire_core.parts import Part
from gridwire_publisher.rules.renames import have_shifted

Rows = dict[str, Any]
"""By key."""


def stats_of(part: Part) -> set[str]:
    """The columns that add up to a side's totals."""
    return part.bounds.keys() - part.figures - part.derived if part.side else set()


def can_keep_rows(part: Part, old: Rows, new: Rows) -> bool:
    return new.keys() <= old.keys() and not _are_inherited(part, old, new) and not have_shifted(part, old, new)


def can_keep_columns(part: Part, old: Rows, new: Rows, lost: Collection[str]) -> bool:
    if not lost:
        return True
    # A row that goes or comes may have pushed the others under their neighbours' keys.
    return not (have_shifted(part, old, new) or have_shifted(part, new, old) or _has_moved(part, old, new, lost))


def have_a_share(part: Part, rows: Iterable[Any], lost: set[str]) -> bool:
    """A stat that is kept would be counted twice beside a new row's share, and be short of a removed row's."""
    stats = stats_of(part) & lost
    return any(getattr(row, stat) for row in rows for stat in stats)


def _has_moved(part: Part, old: Rows, new: Rows, lost: Collection[str]) -> bool:
    """Whether most of a sum's lost terms has turned up in its other terms."""

    def total(rows: Rows, names: Collection[str]) -> float:
        return sum(getattr(row, name) or 0 for row in rows.values() for name in names)

    for terms in part.sums.values():
        gone, others = [name for name in terms if name in lost], [name for name in terms if name not in lost]
        if 0 < (total(old, gone) - total(new, gone)) / 2 < total(new, others) - total(old, others):
            return True
    return False


def _are_inherited(part: Part, old: Rows, new: Rows) -> bool:
    """Whether a row that remains has gained in a stat that a lost row of its side had."""
    if part.side is None:
        return False
    stats = stats_of(part)
    lost_rows = [vars(row) for key, row in old.items() if key not in new]
    vacated = {(row[part.side], stat) for row in lost_rows for stat in stats if row[stat]}
    return any(
        abs(getattr(new[key], stat) or 0) > abs(getattr(old[key], stat) or 0)
        for key in old.keys() & new.keys()
        for side, stat in vacated
        if getattr(new[key], part.side) == side
    )
