"""What differs between two official versions of a game, field by field."""

from collections.abc import Collection, Iterator, Mapping
from datetime import datetime
from itertools import chain
from typing import Any

from gridwire_core.league import League
from gridwire_leagues import league_of
from gridwire_schemas.any_league import AnyGame
from gridwire_schemas.base import NFL
from gridwire_schemas.corrections import MAX_CHANGES, Cause, LeagueCorrection, PartChange
from gridwire_schemas.leagues import LeagueGame

Rows = Mapping[str, Mapping[str, Any]]

_KEYS = frozenset({"player_id", "play_id"})
RESULT = "result"
_PERIODS = ("away_periods", "home_periods")


def rows_by_part(game: AnyGame) -> dict[str, Rows]:
    result: dict[str, Any] = {"away_score": game.away.score, "home_score": game.home.score, "overtime": game.overtime}
    if isinstance(game, LeagueGame):
        result |= _periods(game)
    parts = league_of(game).shapes.parts.of_game(game)
    rows = {part.name: {key: vars(row) for key, row in part.keyed(parts.rows(part)).items()} for part in parts.DECLARED}
    return {RESULT: {"game": result}, **rows}


def _periods(game: AnyGame) -> dict[str, str | None]:
    sides = (game.away, game.home)
    return {name: " ".join(map(str, side.periods)) or None for name, side in zip(_PERIODS, sides, strict=True)}


def differences(before: AnyGame, after: AnyGame) -> tuple[list[str], list[PartChange]]:
    """The parts that arrived whole, and the changes within the others."""
    old, new = rows_by_part(before), rows_by_part(after)
    ignored = {part.name: part.not_corrections | part.figures for part in league_of(after).parts}
    whole = [part for part in new if new[part] and not old[part]]
    changes = [
        _changes(part, old[part], new[part], ignored.get(part, frozenset())) for part in new if part not in whole
    ]
    # The NFL's periods follow from its plays, whose changes say more where there are any.
    of_periods = _changes(RESULT, {"game": _periods(before)}, {"game": _periods(after)}, frozenset())
    return whole, list(chain(*changes)) or list(of_periods)


def is_derived(league: League, change: PartChange) -> bool:
    """Gridwire works this figure out, so it can change while upstream's files do not."""
    if change.part == RESULT:
        return change.field == "overtime" or (league.name == NFL and change.field in _PERIODS)
    (part,) = (one for one in league.parts if one.name == change.part)
    return part.derived_from is not None or (change.kind == "changed" and change.field in part.derived)


def correction_of(
    game: AnyGame, cause: Cause, whole: list[str], changes: list[PartChange], now: datetime
) -> LeagueCorrection:
    """The one that led to this revision."""
    about = {"game_id": game.game_id, "revision": game.revision, "version": game.version, "corrected_at": now}
    listed = {"changes": list(map(vars, changes[:MAX_CHANGES])), "total_changes": len(changes), "whole_parts": whole}
    return league_of(game).shapes.correction.model_validate(
        about | listed | {"cause": cause, "release_id": game.release_id or ""}
    )


def _changes(part: str, old: Rows, new: Rows, ignored: frozenset[str]) -> Iterator[PartChange]:
    # A column that upstream has only now begun to publish corrects nothing.
    known = {field for row in old.values() for field, value in row.items() if value is not None} - ignored
    for key in [*new, *(key for key in old if key not in new)]:
        if key in old and key in new:
            for field, value in new[key].items():
                if value != old[key][field] and field in known:
                    yield PartChange(
                        part=part, key=key, kind="changed", field=field, before=old[key][field], after=value
                    )
        elif key in new:
            for name, value in _facts(new[key], ignored):
                yield PartChange(part=part, key=key, kind="added", field=name, before=None, after=value)
        else:
            for name, value in _facts(old[key], ignored):
                yield PartChange(part=part, key=key, kind="removed", field=name, before=value, after=None)


def _facts(row: Mapping[str, Any], ignored: Collection[str]) -> list[tuple[str | None, Any]]:
    facts = [(field, value) for field, value in row.items() if value and field not in ignored and field not in _KEYS]
    return [*facts] or [(None, None)]
