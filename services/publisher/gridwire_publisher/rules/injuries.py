"""How a list of injuries differs from the last, and what it must not lose."""

from collections.abc import Collection, Sequence
from typing import Any, TypeVar

from gridwire_publisher.rules.facts import Hold
from gridwire_publisher.rules.losses import loss_hold
from gridwire_schemas.injuries import Injury, InjuryChange
from gridwire_schemas.team_injuries import Ailment, AilmentChange, TeamInjuriesUnit
from gridwire_schemas.units import InjuryUnit

Entry = TypeVar("Entry", Injury, Ailment)
EntryChange = TypeVar("EntryChange", InjuryChange, AilmentChange)


def injury_changes(before: Sequence[Entry], after: Sequence[Entry], kind: type[EntryChange]) -> list[EntryChange]:
    old, new = {entry.player_id: entry for entry in before}, {entry.player_id: entry for entry in after}
    changes = []
    for player in sorted(old | new):
        if _condition(old.get(player)) != _condition(new.get(player)):
            how = "listed" if player not in old else "not_listed" if player not in new else "changed"
            change = {"player_id": player, "kind": how, "before": old.get(player), "after": new.get(player)}
            changes.append(kind.model_validate(change))
    return changes


def _condition(entry: Injury | Ailment | None) -> Injury | Ailment | None:
    return entry and entry.model_copy(update={"name": None, "position": None, "date_modified": None})


def keep_lost_entries(stored: Sequence[Entry], unit: InjuryUnit | TeamInjuriesUnit) -> tuple[list[Entry], Hold | None]:
    """A list's entries. While a row cannot be read, a player who is absent may be that row, and so stays."""
    old, offered = {entry.player_id: entry for entry in stored}, {entry.player_id: entry for entry in unit.players}
    lost = {name for name in unit.unknown for at in offered.keys() & old.keys() if vars(old[at]).get(name)}
    entries = {at: _refilled(one, old.get(at, one), lost) for at, one in offered.items()}
    if unit.left_out:
        entries = old | entries
    return [entries[player] for player in sorted(entries)], loss_hold([], lost, unit.left_out)


def _refilled(entry: Any, stored: Any, lost: Collection[str]) -> Any:
    """A value that the release does give stands, even in a column that it has mostly lost."""
    return entry.model_copy(update={name: getattr(stored, name) for name in lost if not getattr(entry, name)})
