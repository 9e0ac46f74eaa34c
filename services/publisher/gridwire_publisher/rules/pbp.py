"""Keeping a game's rows of `pbp` in step with its plays."""

from collections.abc import Collection, Sequence

from gridwire_core.parts import Part
from gridwire_nfl.league import NFL
from gridwire_nfl.parts import DRIVES, PLAYS
from gridwire_nfl.relations.pbp import DRIVE_FIELDS, PBP, PLAY_FIELDS, PLAY_SOURCES
from gridwire_publisher.rules.changes import is_derived
from gridwire_publisher.rules.facts import Offer, StoredRows
from gridwire_publisher.rules.packed import Replacement, given_columns
from gridwire_schemas.corrections import PartChange
from gridwire_schemas.games import Play
from gridwire_schemas.units import PackedRows

_IN_PLAYS = PLAY_FIELDS | PLAY_SOURCES


def pbp_of(offer: Offer, rows: PackedRows | None, plays: Sequence[Play]) -> Replacement | None:
    """For a game that has none. `plays` are those of the release that are possible."""
    if rows is None:
        return None
    release = offer.opening.release
    only_keys = [play.play_id or 0 for play in plays] if len(plays) < rows.count else None
    return Replacement(PBP, release.season, [offer.name], rows, release.release_id, None, only_keys=only_keys)


def lost_with_parts(stored: StoredRows | None, rows: PackedRows | None, lost: Collection[str]) -> frozenset[str]:
    """A column that the plays or the drives keep from before is kept here too, if it has values."""
    kept_by_plays = Play.model_fields.keys() & lost
    columns = [column for column in PBP.columns if _IN_PLAYS.get(column, column) in kept_by_plays]
    columns += [column for column, field in DRIVE_FIELDS.items() if field in lost]
    return frozenset(given_columns(stored).intersection(columns) if stored and rows else ())


def lost_with_pbp(lost: frozenset[str]) -> dict[Part, set[str]]:
    """A column that is kept here is kept in the plays and the drives too."""
    return {
        PLAYS: {_IN_PLAYS.get(column, column) for column in lost} & Play.model_fields.keys() - PLAYS.derived,
        DRIVES: {DRIVE_FIELDS[column] for column in lost & DRIVE_FIELDS.keys()},
    }


def outdates_pbp(changes: Sequence[PartChange]) -> bool:
    """Whether stored rows would contradict the plays after this correction."""
    return any(change.part == PLAYS.name and not is_derived(NFL, change) for change in changes)
