"""A table that keeps a file's columns under upstream's names. Reading, storing and serving it derive from this."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto


class Holds(Enum):
    """What a column holds."""

    SMALL = auto()
    """A whole number of 16 bits."""
    WHOLE = auto()
    FIGURE = auto()
    """A number, with all its digits."""
    FLAG = auto()
    TEXT = auto()
    PROSE = auto()
    CODE = auto()
    DIGITS = auto()
    """An id that spreadsheets take for a number."""
    TEAM = auto()
    DAY = auto()
    INSTANT = auto()

    def of(self, names: str) -> dict[str, "Holds"]:
        """Columns of this kind, from their names with spaces between."""
        return dict.fromkeys(names.split(), self)


@dataclass(frozen=True, kw_only=True)
class Relation:
    name: str
    columns: Mapping[str, Holds]
    """Those that a file has."""
    derived: Mapping[str, Holds] = field(default_factory=dict)
    """Those that the lane works out."""
    aliases: Mapping[str, Holds] = field(default_factory=dict)
    """Those that are added in the database, mostly so that every relation joins by the same names."""
    scope: tuple[str, ...]
    """With `season`, the columns that say which unit a row is in."""
    key: tuple[str, ...]
    """SQL expressions that name a row within its unit, from one release to the next."""
    may_drop: float = 0
    """The share of a unit's rows that a release can remove. More than that is a loss."""
    keeps_history: bool = False

    @property
    def key_columns(self) -> set[str]:
        return self.stored.keys() & set(re.findall(r"\w+", " ".join(self.key)))

    @property
    def stored(self) -> dict[str, Holds]:
        return {**self.columns, **self.derived}
