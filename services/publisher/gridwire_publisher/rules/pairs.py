"""A part's stored rows beside a release's."""

from collections.abc import Iterable, Mapping
from typing import Any

Rows = dict[str, Any]
"""By key."""

Cells = Mapping[str, Any]
Pairs = list[tuple[Cells, Cells]]
"""Each row as it is stored, and as it is offered."""


def paired(old: Rows, new: Rows) -> Pairs:
    return [(vars(row), vars(new[key])) for key, row in old.items() if key in new]


def changed_columns(pairs: Pairs) -> set[str]:
    return {name for before, after in pairs if before != after for name in before if before[name] != after[name]}


def stands(before: Cells, after: Cells, columns: Iterable[str]) -> bool:
    """Whether a row is unchanged in these. A column that upstream has only now begun to publish changes nothing."""
    return all(before[name] in (None, after[name]) for name in columns)
