"""How a compacted topic differs from the database, and what may be sent again without a person deciding."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from uuid import UUID

RESENDS_OF_A_KEY_IN_A_DAY = 5
RESENDS_IN_AN_AUDIT = 1000


@dataclass(frozen=True)
class Value:
    """Enough of an event to tell it from the others of its key."""

    version: int = 0
    """Games and reports have one."""
    content: tuple[object, ...] = ()
    """Verdicts and lane states have none, and are compared by what they say."""


@dataclass(frozen=True)
class Holding:
    """What a topic has under one key."""

    newest: Value | None
    """None if the last record cannot be read."""
    highest_version: int = 0
    """Of any record, since that is the one that a consumer keeps."""
    verdict_id: UUID | None = None


@dataclass(frozen=True)
class Stored:
    """What one snapshot of the database has for a topic."""

    values: Mapping[str, Value]
    unsent: Collection[str] = ()
    unknown_verdicts: Collection[UUID] = field(default_factory=set)


class Kind(StrEnum):
    LACKING = "lacking"
    """The topic does not end with the database's value."""
    FOREIGN = "foreign"
    """The topic has a value that the database never had, which may be its only copy."""


@dataclass(frozen=True, order=True)
class Drift:
    key: str
    kind: Kind


def find_drift(before: Stored, held: Mapping[str, Holding], after: Stored) -> list[Drift]:
    """The topic was read between the two snapshots. A key that moved or had events unsent meanwhile is not judged."""
    found = []
    for key in {*after.values, *held}:
        stored = after.values.get(key)
        at_rest = stored == before.values.get(key) and key not in before.unsent and key not in after.unsent
        if at_rest and (kind := _difference(stored, held.get(key), after.unknown_verdicts)):
            found.append(Drift(key, kind))
    return sorted(found)


def _difference(stored: Value | None, holding: Holding | None, unknown_verdicts: Collection[UUID]) -> Kind | None:
    if holding is None:
        return Kind.LACKING if stored else None
    if stored is None:
        return Kind.FOREIGN if holding.newest or holding.highest_version else None
    if holding.highest_version > stored.version or holding.verdict_id in unknown_verdicts:
        return Kind.FOREIGN
    return Kind.LACKING if holding.newest != stored else None


def keys_to_resend(drift: Iterable[Drift], resent_today: Mapping[str, int]) -> list[str]:
    """Never a foreign key. Those that were tried least go first, so that a few that keep failing starve no other."""
    lacking = [one.key for one in drift if one.kind is Kind.LACKING]
    allowed = [key for key in lacking if resent_today.get(key, 0) < RESENDS_OF_A_KEY_IN_A_DAY]
    return sorted(allowed, key=lambda key: resent_today.get(key, 0))[:RESENDS_IN_AN_AUDIT]


def describe_drift(name: str, kind: Kind, keys: list[str]) -> str:
    counted = f"{len(keys)} keys, such as {keys[0]}" if len(keys) > 1 else f"the key {keys[0]}"
    if kind is Kind.LACKING:
        return f"{name} lacks the database's value for {counted}"
    return f"{name} holds a value that the database never had for {counted}"
