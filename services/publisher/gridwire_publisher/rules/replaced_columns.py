"""Whether a release that loses something has also put other values in a column.

A file whose columns have slipped loses some of them, and garbles others into values that are possible. A correction
changes a few values of a column, and a garbling changes many.
"""

from collections.abc import Collection
from math import isclose

from gridwire_core.parts import Part
from gridwire_publisher.rules.mixing import plain_stats_of
from gridwire_publisher.rules.pairs import Pairs, changed_columns, stands

# A model's figure drifts by less than this between builds.
_DRIFT, _LEAST_DRIFT = 0.25, 0.02
_MOST_CORRECTED = 0.2


def has_replaced_column(part: Part, pairs: Pairs, lost: Collection[str], rows_are_lost: bool) -> bool:
    """The pairs have what is lost put back."""
    stats = plain_stats_of(part)
    changed = changed_columns(pairs)
    # Upstream may drop a column for good. Its rare stats must then still be corrected, and their figures follow.
    if not rows_are_lost:
        corrected, changed = changed & stats, changed - stats
        pairs = [(before, after) for before, after in pairs if stands(before, after, corrected)]
    changed -= {part.order}
    added = set() if rows_are_lost else {name for name in changed if all(one[name] is None for one, _ in pairs)}
    return any(_echoes(name, pairs, lost) if name in added else _is_replaced(part, name, pairs) for name in changed)


def _is_replaced(part: Part, name: str, pairs: Pairs) -> bool:
    values = [(before[name], after[name]) for before, after in pairs]
    drifts = name in part.figures | part.not_corrections
    differing = sum(_differ(stored, offered, drifts) for stored, offered in values)
    agreeing = sum(bool(stored) and not _differ(stored, offered, drifts) for stored, offered in values)
    # However rare a stat is, one line's can be corrected.
    if differing == 1 and name in plain_stats_of(part):
        return False
    return differing > _MOST_CORRECTED * (differing + agreeing)


def _differ(stored: object, offered: object, drifts: bool) -> bool:
    if drifts and isinstance(stored, float) and isinstance(offered, float):
        return not isclose(stored, offered, rel_tol=_DRIFT, abs_tol=_LEAST_DRIFT)
    return stored != offered


def _echoes(name: str, pairs: Pairs, lost: Collection[str]) -> bool:
    """A column that was blank may be one that upstream has added, unless it has what another has lost."""
    filled = [(before, _as_written(after[name])) for before, after in pairs if after[name] is not None]
    return any(
        sum(_as_written(before[other]) == value for before, value in filled) > len(filled) / 2
        for other in lost
        if other != name
    )


def _as_written(value: object) -> str:
    return str(int(value) if isinstance(value, bool) else value).removesuffix(".0")
