"""Adding up lines."""

from collections.abc import Sequence
from operator import itemgetter

from gridwire_schemas.stats import Stats


class Totals(dict[str, float]):
    """Each stat's sum over some lines, added up when it is first asked for. A blank counts as nothing."""

    def __init__(self, lines: Sequence[Stats]) -> None:
        super().__init__()
        self.lines = lines
        self._cells = list(map(vars, lines))

    def __missing__(self, stat: str) -> float:
        added: float = sum(filter(None, map(itemgetter(stat), self._cells)))
        self[stat] = added
        return added

    def knows(self, stat: str) -> bool:
        """Whether any of the lines gives it."""
        return bool(self[stat]) or any(cells[stat] is not None for cells in self._cells)
