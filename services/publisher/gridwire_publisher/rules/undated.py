"""What a folder without a date can do to a stored result."""

from dataclasses import replace

from gridwire_core.parts import GameParts
from gridwire_nfl.parts import PLAYS
from gridwire_publisher.rules.changes import differences, is_derived
from gridwire_publisher.rules.content import (
    Content,
    official_game,
    plays_of,
    scheduled_game,
    trusted_parts,
    with_new_details,
)
from gridwire_publisher.rules.decision import Decision
from gridwire_publisher.rules.facts import UNDATED, Facts, Offer, is_remapped, score_of
from gridwire_publisher.rules.losses import keep_lost
from gridwire_publisher.rules.pbp import pbp_of
from gridwire_publisher.rules.revisions import revised, still_short
from gridwire_publisher.rules.settling import with_settled
from gridwire_schemas.any_league import AnyGame


def from_undated_folder(offer: Offer, content: Content, stored: AnyGame, facts: Facts) -> Decision:
    """It may be old, so it only adds a part that makes the game no worse, and mends what Gridwire derives."""
    if facts.damaged or content.score != score_of(stored):
        return Decision(hold=UNDATED)
    (ours, impossible), merged = trusted_parts(stored, facts), content.parts
    theirs = content.parts.added_to(stored)
    changes = [change for change in differences(ours.added_to(stored), theirs)[1] if getattr(merged, change.part)]
    same_files = is_remapped(offer, facts) and all(is_derived(offer.league, one) for one in changes)
    for part in offer.league.parts:
        if ours.rows(part) and not (same_files and any(change.part == part.name for change in changes)):
            merged = merged.with_rows(part, ours.rows(part))
    if same_files:
        merged = _filled_from(keep_lost(ours, merged, (), facts.evidence.dropped_rows).parts, content.parts)
    row = content.row.model_copy(update={"overtime": stored.overtime})
    left_out = [*impossible, *(one for one in content.left_out if not getattr(ours, one.part, None))]
    scheduled = stored.model_copy(update={"stadium": row.stadium}) if same_files and row.neutral_site else stored
    if same_files:
        scheduled = with_new_details(offer, scheduled, scheduled_game(offer, row, stored), facts)
    game, settlements = official_game(
        offer, scheduled, replace(content, row=row, parts=merged, left_out=left_out), facts
    )
    game = with_settled(still_short(stored, game), None, stored)
    failed = game.failed_checks

    hold = UNDATED if changes and not same_files else None
    adds_a_part = bool(differences(stored, game)[0])
    if adds_a_part and failed and stored.failed_checks and len(failed) >= len(stored.failed_checks):
        return Decision(hold=hold)
    same_plays = same_files or not any(change.part == PLAYS.name for change in changes)
    lacks_pbp = bool(plays_of(game)) and facts.evidence.pbp is None
    pbp = pbp_of(offer, content.pbp, plays_of(content.parts)) if lacks_pbp and same_plays else None
    if not (adds_a_part or same_files or failed != stored.failed_checks):
        return Decision(hold=hold, pbp=pbp)
    decision = replace(revised(offer, stored, game, facts), settlements=settlements, pbp=pbp)
    return decision if decision.game else Decision(hold=hold, pbp=pbp)


def _filled_from(ours: GameParts, theirs: GameParts) -> GameParts:
    """With their values in the columns in which ours have none at all."""
    for part in ours.DECLARED:
        rows, offered = part.keyed(ours.rows(part)), part.keyed(theirs.rows(part))
        empty = [name for name in part.model.model_fields if all(vars(row)[name] is None for row in rows.values())]
        filled = [
            row.model_copy(update={name: getattr(offered.get(key, row), name) for name in empty})
            for key, row in rows.items()
        ]
        ours = ours.with_rows(part, filled)
    return ours
