"""A dated release's result, laid over the stored one."""

from dataclasses import replace

from gridwire_core.checks import LEFT_OUT, MISSING_PLAYS
from gridwire_core.parts import GameParts
from gridwire_nfl.parts import DRIVES, PLAYS
from gridwire_nfl.relations.pbp import PLAY_FIELDS
from gridwire_publisher.rules.changes import differences
from gridwire_publisher.rules.content import (
    Content,
    is_still_to_come,
    official_game,
    plays_of,
    scheduled_game,
    trusted_parts,
)
from gridwire_publisher.rules.decision import Decision
from gridwire_publisher.rules.disputes import espns_objection, ours_kept
from gridwire_publisher.rules.facts import Facts, Offer, checks_of, is_remapped, score_of
from gridwire_publisher.rules.losses import keep_lost, loss_hold
from gridwire_publisher.rules.packed import lost_columns
from gridwire_publisher.rules.pbp import lost_with_parts, lost_with_pbp, pbp_of
from gridwire_publisher.rules.revisions import revised, still_short
from gridwire_publisher.rules.settling import with_settled
from gridwire_schemas.any_league import AnyGame
from gridwire_schemas.attestations import Check


def merge(offer: Offer, content: Content, stored: AnyGame, facts: Facts) -> Decision:
    """The release's game, with what it lacks kept from the stored one, unless that would be worse."""
    if content.given_row.starts_at > stored.starts_at and is_still_to_come(content.given_row, offer):
        return ours_kept(content, stored, facts, "the release says that it has not kicked off")
    trusted, impossible = trusted_parts(stored, facts)
    offered = content.parts
    if not content.plays_expected:
        offered = offered.with_rows(PLAYS, trusted.rows(PLAYS)).with_rows(DRIVES, trusted.rows(DRIVES))
    unreadable = {row.part for row in content.left_out}
    pbp_lost = lost_columns(facts.evidence.pbp, content.pbp) if content.pbp else frozenset()
    kept = keep_lost(trusted, offered, unreadable, facts.evidence.dropped_rows, lost_with_pbp(pbp_lost))
    pbp_lost |= lost_with_parts(facts.evidence.pbp, content.pbp, kept.columns_lost)
    # A row that is left out costs nothing while the stored game can stand in for it.
    already_short = bool(impossible or facts.damaged) or any(check.code == LEFT_OUT for check in checks_of(stored))
    stood_in_for = [] if already_short else content.left_out
    columns_lost = kept.columns_lost | content.schedule_lost | {PLAY_FIELDS.get(column, column) for column in pbp_lost}
    loss = loss_hold(kept.rows_lost, columns_lost, stood_in_for, content.score)
    # A newer mapping may work all of a derived part out anew.
    compared = [part for part in offer.league.parts if not (part.derived_from and is_remapped(offer, facts))]
    rows_are_lost = bool(kept.rows_lost or stood_in_for)
    is_garbled = (rows_are_lost or kept.columns_lost or pbp_lost) and kept.is_garbled(compared, rows_are_lost)
    # A column of `pbp` is kept by its plays' ids.
    if loss and (is_garbled or not kept.fits or (pbp_lost and PLAYS in kept.with_new_ids)):
        return ours_kept(content, stored, facts, loss.detail)
    published = facts.evidence.publication.digests if facts.evidence.publication else {}
    gone = [part.name for part in offer.league.parts if part.name in published and not kept.parts.rows(part)]
    if gone and not impossible:
        return ours_kept(content, stored, facts, f"the release lacks the {' and '.join(gone)} that were published")

    mended = replace(content, parts=kept.parts, left_out=content.left_out if already_short else [])
    game, settlements = official_game(offer, scheduled_game(offer, content.row, stored), mended, facts)
    if worse := _new_failures(offer, stored, trusted, game, mended, facts):
        why = "; ".join([*([loss.detail] if loss else []), *map(str, worse)])
        return ours_kept(content, stored, facts, why)
    if _loses_its_periods(stored, game):
        return ours_kept(content, stored, facts, "the release's plays do not give the points by quarter")
    if content.score and content.score != score_of(stored) and (dispute := espns_objection(content.score, facts)):
        return ours_kept(content, stored, facts, dispute)
    # Rows that are kept are as short as they were, though the release has nothing to leave out.
    if not mended.left_out and (kept.rows_lost or (plays_of(trusted) and not content.plays_expected)):
        game = still_short(stored, game)
    # The stats that are kept may be the very ones that the league has corrected.
    has_old_stats = kept.has_stored_stats or any(part.side and part.name in unreadable for part in offer.league.parts)
    game = with_settled(game, None if has_old_stats else offer.opening.stats_built_at, stored)
    decision = replace(revised(offer, stored, game, facts), hold=loss, settlements=settlements)
    pbp, ours = pbp_of(offer, content.pbp, plays_of(content.parts)), facts.evidence.pbp
    if pbp is None or (ours and ours.sha256 == pbp.rows.sha256 and offer.name not in offer.opening.rewrite):
        return decision
    keeps_plays = len(plays_of(game)) > len(plays_of(content.parts))
    return replace(decision, pbp=replace(pbp, stored=ours, kept_columns=pbp_lost, keeps_rows=keeps_plays))


def _loses_its_periods(stored: AnyGame, game: AnyGame) -> bool:
    """With the same plays, it is a newer mapping that no longer trusts them."""
    had_them, has_them = (bool(one.away.periods and one.home.periods) for one in (stored, game))
    return had_them and not has_them and score_of(game) == score_of(stored) and plays_of(game) != plays_of(stored)


def _new_failures(
    offer: Offer, stored: AnyGame, trusted: GameParts, game: AnyGame, content: Content, facts: Facts
) -> list[Check]:
    """The stored game is checked afresh, since the checks or the plays switch may have changed since it was stored."""
    before = {check.code for check in checks_of(stored)}
    if not facts.damaged:
        afresh = offer.league.failed_checks(trusted.added_to(stored), content.plays_expected, ())
        before |= {check.code for check in afresh}
        # What was missing could fail no check, so it is taken when it arrives, whatever it fails.
        if before and score_of(game) == score_of(stored) and differences(stored, game)[0]:
            return []
    elif "plays" not in facts.damaged and not plays_of(trusted):
        before.add(MISSING_PLAYS)
    return [check for check in checks_of(game) if check.code not in {LEFT_OUT, *before}]
