"""Adding up lines."""

from collections.abc import Sequence

from gridwire_core.cells import columns_of
from gridwire_schemas.stats import Stats


class Totals(dict[str, float]):
    """Each stat's sum over some lines, added up when it is first asked for. A blank counts as nothing."""

    def __init__(self, lines: Sequence[Stats]) -> None:
        super().__init__()
        self.lines = lines
        self.columns = columns_of(lines)

    def __missing__(self, stat: str) -> float:
        added: float = sum(filter(None, self.columns[stat]))
        self[stat] = added
        return added

    def knows(self, stat: str) -> bool:
        """Whether any of the lines gives it."""
        return bool(self[stat]) or any(value is not None for value in self.columns[stat])
