"""What a league says of each part of its games."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from gridwire_schemas import corrections
from gridwire_schemas.base import Model

Bounds = Mapping[str, tuple[float, float]]
"""The least and the most that each column can hold."""


@dataclass(frozen=True, eq=False)
class Part:
    name: corrections.Part
    table: str
    model: type[Model]
    key: str
    """What names a row from one release to the next."""
    order: str
    """Orders a game's rows, and is unique among them."""
    bounds: Bounds
    """A row with a value outside these is impossible."""
    not_corrections: frozenset[str] = frozenset()
    """Columns that drift between upstream's builds without anything about the game having changed."""
    may_drop: int = 0
    """How many rows a correction can remove. More than that is a loss."""
    may_blank: int = 0
    """How many of a column's values a correction can blank. More than that is a loss."""
    blank_without: Mapping[str, str] = field(default_factory=dict)
    """Columns that are rightly blank when another is zero."""
    figures: frozenset[str] = frozenset()
    """Upstream's rates and model figures. They are no corrections, and may turn blank with a change to their row."""
    usually_zero: frozenset[str] = frozenset()
    """Columns that are mostly zero even for those who took part, so that a correction can zero a whole game's."""
    side: str | None = None
    """The column that names a row's team, where each row is one team's."""
    correctable: Mapping[str, float] = field(default_factory=dict)
    """The greatest total of a column that a correction can take wholly from one side."""
    worked_out_from: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Columns that must stay as they were stored when one of these others is lost."""
    sums: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Columns that Gridwire adds up from others, and adds up again when one of those is kept."""
    stand_ins: Mapping[str, str] = field(default_factory=dict)
    """Columns that are filled from another where upstream leaves them blank, which hides their loss."""
    derived_from: corrections.Part | None = None
    derived: frozenset[str] = frozenset()
    """Columns that Gridwire works out, which can change while upstream's files do not."""

    def keyed(self, rows: Sequence[Any]) -> dict[str, Any]:
        # A play may have no id, and is then known by its place.
        return {str(getattr(row, self.key) or -getattr(row, self.order)): row for row in rows}
