"""A part's stored rows beside a release's."""

from collections.abc import Mapping
from typing import Any

Rows = dict[str, Any]
"""By key."""

Cells = Mapping[str, Any]
Pairs = list[tuple[Cells, Cells]]
"""Each row as it is stored, and as it is offered."""


def paired(old: Rows, new: Rows) -> Pairs:
    return [(vars(row), vars(new[key])) for key, row in old.items() if key in new]
