"""Which of a release's new rows are stored ones that have returned under another id."""

from collections.abc import Collection
from typing import Any

from gridwire_core.parts import Part
from gridwire_publisher.rules.pairs import Rows

# Upstream gives a player a new id now and then, and never a large share of a game at once.
_MOST_RENAMED = 0.25
_ALIKE = 0.5

_Said = set[tuple[str, object]]


def renamed_rows(part: Part, old: Rows, new: Rows) -> dict[str, str]:
    """For each new key, the stored key that it replaces. A row returns if it still says most of what it said."""
    gone, come = [key for key in old if key not in new], [key for key in new if key not in old]
    if len(gone) > _MOST_RENAMED * len(old):
        return {}
    likenesses = [(_likeness(_said(part, old[was]), _said(part, new[now])), was, now) for was in gone for now in come]
    renamed: dict[str, str] = {}
    for likeness, was, now in sorted(likenesses, reverse=True):
        if likeness > _ALIKE and now not in renamed and was not in renamed.values():
            renamed[now] = was
    return renamed


def are_under_other_keys(part: Part, old: Rows, new: Rows, lost: Collection[str]) -> bool:
    """A row that goes, or one that comes, may have pushed the others under their neighbours' keys."""
    return _have_shifted(part, old, new, lost) or _have_shifted(part, new, old, lost)


def _have_shifted(part: Part, old: Rows, new: Rows, lost: Collection[str]) -> bool:
    """Whether a row that has gone or changed is still there, under the key of another that has."""
    unsettled = {key: _said(part, row, lost) for key, row in old.items() if new.get(key) != row}
    offered = {key: _said(part, new[key], lost) for key in unsettled if key in new}
    likeness = {key: _likeness(said, offered.get(key, set())) for key, said in unsettled.items()}
    return any(
        _likeness(said, offered[now]) > max(likeness[now], likeness[was], _ALIKE)
        for now in offered
        for was, said in unsettled.items()
    )


def _said(part: Part, row: Any, lost: Collection[str] = ()) -> _Said:
    """A lost column says nothing of which row this is, since it was put back by the key."""
    ignored = {part.key, part.order, *lost}
    return {(name, value) for name, value in vars(row).items() if value and name not in ignored}


def _likeness(stored: _Said, offered: _Said) -> float:
    return len(stored & offered) / max(len(stored), 1)
