"""What a game's corrected figures were before."""

from collections.abc import Iterable
from typing import Any

from gridwire_gateway.pages.columns import Line
from gridwire_schemas.corrections import LeagueCorrection


class Revisions:
    """Each field's value before the last correction that changed it."""

    def __init__(self, corrections: Iterable[LeagueCorrection]) -> None:
        self._before: dict[tuple[str, str], dict[str, Any]] = {}
        for correction in sorted(corrections, key=lambda correction: correction.revision):
            for change in correction.changes:
                if change.field:
                    self._before.setdefault((change.part, change.key), {})[change.field] = change.before

    def of(self, part: str, key: object) -> dict[str, Any]:
        return self._before.get((part, str(key)), {})

    def earlier(self, part: str, key: str, line: Line) -> Line | None:
        """The whole line as it was, so that rates and sums can be worked out for it too. None if it is unchanged."""
        return {**line, **before} if (before := self.of(part, key)) else None
