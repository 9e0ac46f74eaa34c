"""Which of a release's new rows are stored ones that have returned under another id."""

from typing import Any

from gridwire_core.parts import Part
from gridwire_publisher.rules.pairs import Rows

# Upstream gives a player a new id now and then, and never a large share of a game at once.
_MOST_RENAMED = 0.25
_ALIKE = 0.5


def renamed_rows(part: Part, old: Rows, new: Rows) -> dict[str, str]:
    """For each new key, the stored key that it replaces. A row returns if it still says most of what it said."""
    gone, come = [key for key in old if key not in new], [key for key in new if key not in old]
    if len(gone) > _MOST_RENAMED * len(old):
        return {}
    likenesses = [(_likeness(part, old[was], new[now]), was, now) for was in gone for now in come]
    renamed: dict[str, str] = {}
    for likeness, was, now in sorted(likenesses, reverse=True):
        if likeness > _ALIKE and now not in renamed and was not in renamed.values():
            renamed[now] = was
    return renamed


def have_shifted(part: Part, old: Rows, new: Rows) -> bool:
    """Whether a row that has gone or changed is still there, under the key of another that has."""
    likeness = {key: _likeness(part, row, new[key]) if key in new else 0 for key, row in old.items()}
    unsettled = [key for key, row in old.items() if new.get(key) != row]
    return any(
        _likeness(part, old[was], new[now]) > max(likeness[now], likeness[was], _ALIKE)
        for now in unsettled
        if now in new
        for was in unsettled
    )


def _likeness(part: Part, stored: Any, offered: Any) -> float:
    said = {name: value for name, value in vars(stored).items() if value and name not in (part.key, part.order)}
    return sum(getattr(offered, name) == value for name, value in said.items()) / max(len(said), 1)
