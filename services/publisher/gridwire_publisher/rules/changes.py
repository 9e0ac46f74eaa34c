"""What differs between two official versions of a game, field by field."""

from collections.abc import Iterator, Mapping
from typing import Any

from gridwire_schemas.corrections import Change, Part
from gridwire_schemas.games import Game

Rows = Mapping[str, Mapping[str, Any]]

# These drift between upstream's builds without anything about the game having changed.
_NOT_CORRECTIONS = frozenset({"name", "position", "epa", "home_wp", "sequence"})
_KEYS = frozenset({"player_id", "play_id"})


def rows_by_part(game: Game) -> dict[Part, Rows]:
    result = {"away_score": game.away.score, "home_score": game.home.score, "overtime": game.overtime}
    return {
        "result": {"game": result},
        "teams": {side.team: vars(side.stats) for side in (game.away, game.home) if side.stats},
        "players": {line.player_id: vars(line) for line in game.players},
        "plays": {str(play.play_id or -play.sequence): vars(play) for play in game.plays},
        "drives": {str(drive.drive): vars(drive) for drive in game.drives},
    }


def differences(before: Game, after: Game) -> tuple[list[Part], list[Change]]:
    """The parts that arrived whole, and the changes within the others."""
    old, new = rows_by_part(before), rows_by_part(after)
    whole = [part for part in new if new[part] and not old[part]]
    return whole, [change for part in new if part not in whole for change in _changes(part, old[part], new[part])]


def lost_columns(before: Game, after: Game) -> list[str]:
    """Filled in most rows of a part and now in none, as when upstream renames one. A long is blank without a kick."""
    old, new = rows_by_part(before), rows_by_part(after)
    lost = set()
    for part in ("teams", "players", "plays"):
        rows = old[part].values()
        for field in next(iter(new[part].values()), ()):
            if all(row[field] is None for row in new[part].values()) and not field.endswith("_long"):
                lost |= {field} if 2 * sum(row[field] is not None for row in rows) > len(rows) else set()
    return sorted(lost)


def _changes(part: Part, old: Rows, new: Rows) -> Iterator[Change]:
    # A column that upstream has only now begun to publish corrects nothing.
    known = {field for row in old.values() for field, value in row.items() if value is not None} - _NOT_CORRECTIONS
    for key in [*new, *(key for key in old if key not in new)]:
        if key in old and key in new:
            for field, value in new[key].items():
                if value != old[key][field] and field in known:
                    yield Change(part=part, key=key, kind="changed", field=field, before=old[key][field], after=value)
        elif key in new:
            yield from (
                Change(part=part, key=key, kind="added", field=f, before=None, after=v) for f, v in _facts(new[key])
            )
        else:
            yield from (
                Change(part=part, key=key, kind="removed", field=f, before=v, after=None) for f, v in _facts(old[key])
            )


def _facts(row: Mapping[str, Any]) -> list[tuple[str | None, Any]]:
    facts = [(field, value) for field, value in row.items() if value and field not in _NOT_CORRECTIONS | _KEYS]
    return [*facts] or [(None, None)]
