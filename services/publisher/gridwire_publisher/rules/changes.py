"""What differs between two official versions of a game, field by field."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from gridwire_nfl.parts import PARTS, Parts
from gridwire_schemas.corrections import Change, Part
from gridwire_schemas.games import Game

Rows = Mapping[str, Mapping[str, Any]]

_NOT_CORRECTIONS = {part.name: part.not_corrections | part.figures for part in PARTS}
_KEYS = frozenset({"player_id", "play_id"})
_DERIVED_PARTS = frozenset(part.name for part in PARTS if part.derived_from)
_DERIVED_FIELDS = {"result": frozenset({"overtime"}), **{part.name: part.derived for part in PARTS}}


def rows_by_part(game: Game) -> dict[Part, Rows]:
    result = {"away_score": game.away.score, "home_score": game.home.score, "overtime": game.overtime}
    parts = Parts.of_game(game)
    rows = {part.name: {key: vars(row) for key, row in part.keyed(parts.rows(part)).items()} for part in PARTS}
    return {"result": {"game": result}, **rows}


def differences(before: Game, after: Game) -> tuple[list[Part], list[Change]]:
    """The parts that arrived whole, and the changes within the others."""
    old, new = rows_by_part(before), rows_by_part(after)
    whole = [part for part in new if new[part] and not old[part]]
    return whole, [change for part in new if part not in whole for change in _changes(part, old[part], new[part])]


def is_derived(change: Change) -> bool:
    """Gridwire works this figure out, so it can change while upstream's files do not."""
    return change.part in _DERIVED_PARTS or (change.kind == "changed" and change.field in _DERIVED_FIELDS[change.part])


def _changes(part: Part, old: Rows, new: Rows) -> Iterator[Change]:
    ignored = _NOT_CORRECTIONS.get(part, frozenset())
    # A column that upstream has only now begun to publish corrects nothing.
    known = {field for row in old.values() for field, value in row.items() if value is not None} - ignored
    for key in [*new, *(key for key in old if key not in new)]:
        if key in old and key in new:
            for field, value in new[key].items():
                if value != old[key][field] and field in known:
                    yield Change(part=part, key=key, kind="changed", field=field, before=old[key][field], after=value)
        elif key in new:
            for name, value in _facts(new[key], ignored):
                yield Change(part=part, key=key, kind="added", field=name, before=None, after=value)
        else:
            for name, value in _facts(old[key], ignored):
                yield Change(part=part, key=key, kind="removed", field=name, before=value, after=None)


def _facts(row: Mapping[str, Any], ignored: Collection[str]) -> list[tuple[str | None, Any]]:
    facts = [(field, value) for field, value in row.items() if value and field not in ignored and field not in _KEYS]
    return [*facts] or [(None, None)]
