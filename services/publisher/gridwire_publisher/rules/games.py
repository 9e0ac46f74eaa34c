"""Deciding a game, given the unit that a release offers for it."""

from dataclasses import replace

from gridwire_publisher.rules.content import (
    Content,
    content_of,
    is_still_to_come,
    official_game,
    plays_of,
    scheduled_game,
    with_new_details,
)
from gridwire_publisher.rules.decision import Decision
from gridwire_publisher.rules.disputes import espns_objection, hold_by_parts, ours_kept, weightier_hold
from gridwire_publisher.rules.facts import UNDATED, Facts, Hold, Offer, checks_of, is_last_committed, score_of
from gridwire_publisher.rules.losses import loss_hold
from gridwire_publisher.rules.merge import merge
from gridwire_publisher.rules.pbp import pbp_of
from gridwire_publisher.rules.revisions import same_row
from gridwire_publisher.rules.settling import with_settled
from gridwire_publisher.rules.undated import from_undated_folder
from gridwire_schemas.any_league import AnyGame, AnyUnit
from gridwire_schemas.attestations import HoldKind


def decide(offer: Offer, unit: AnyUnit, facts: Facts) -> Decision:
    stored = facts.resolution.same.game if facts.resolution.same else None
    content = content_of(offer, unit, stored)
    if hold := _identity_hold(offer, content, facts):
        return Decision(hold=hold)
    if stored is None or stored.basis != "official":
        return _before_the_result(offer, content, stored, facts)
    if offer.released_at is None and not (facts.damaged and is_last_committed(offer, facts)):
        return from_undated_folder(offer, content, stored, facts)
    return _revise(offer, content, stored, facts)


def _identity_hold(offer: Offer, content: Content, facts: Facts) -> Hold | None:
    """It never expires, since time does not show which of two games is the real one."""
    rival, score = facts.resolution.rival, content.score
    if successor := facts.evidence.withdrawn_for:
        return Hold(HoldKind.OURS_KEPT, f"identity: an operator withdrew it in favour of {successor}", score, successor)
    # An undated folder may just be old, unless it contradicts itself.
    other_is_listed = rival is not None and rival.game.game_id in offer.opening.units
    if offer.released_at is None and (rival or facts.resolution.displaced) and not other_is_listed:
        return UNDATED
    if rival is None:
        return None
    if rival.game.game_id == offer.name:
        row, game = content.row, rival.game
        theirs, ours = row.game_type, game.game_type
        if theirs == ours:
            theirs = f"{row.away_team} at {row.home_team} in {row.season}"
            ours = f"{game.away.team} at {game.home.team} in {game.season}"
        detail = f"the release calls it {theirs}, and it was published as {ours}"
        return Hold(HoldKind.OURS_KEPT, f"identity: {detail}", score)
    detail = f"identity: it may be {rival.game.game_id} again, and {offer.league.one_at_a_time}"
    return Hold(HoldKind.OURS_KEPT, detail, score, rival.game.game_id)


def _before_the_result(offer: Offer, content: Content, stored: AnyGame | None, facts: Facts) -> Decision:
    row, offered = content.row, scheduled_game(offer, content.row, stored)
    scheduled = offered
    # An undated folder may be older than the stored schedule, so it contributes only the result. Unless the game was
    # played on another day than the stored one, which shows which of them is old.
    if stored and stored.basis == "schedule" and not offer.released_at:
        scheduled = offered if row.played and row.gameday != stored.gameday else stored
        scheduled = with_new_details(offer, scheduled, offered, facts)
    loss = loss_hold([], content.schedule_lost, [], content.score) if offer.released_at else None
    waiting = Decision(None if stored and same_row(stored, scheduled) else scheduled, hold=loss)
    if content.score is None:
        return waiting if same_row(scheduled, offered) else replace(waiting, hold=UNDATED)

    game, settlements = official_game(offer, scheduled, content, facts)
    if is_still_to_come(row, offer):
        return replace(waiting, hold=Hold(HoldKind.MALFORMED, "it has a score, and has not kicked off", content.score))
    if (offer.released_at or offer.now) < game.starts_at + offer.league.upstreams_chance:
        if game.failed_checks:
            kind = HoldKind.MALFORMED if content.left_out else HoldKind.INCOMPLETE
            hold = Hold(kind, "; ".join(game.failed_checks), content.score, checks=checks_of(game))
            return replace(waiting, hold=hold)
        if dispute := espns_objection(content.score, facts):
            return replace(waiting, hold=Hold(HoldKind.SCORE_DISPUTE, dispute, content.score))
    # The unit that was published is only being restored, to a row that something else has reset.
    restored = facts.evidence.publication if is_last_committed(offer, facts) else None
    game = game.model_copy(update={"revision": restored.revision if restored else facts.evidence.spent_revision + 1})
    game = with_settled(game, offer.opening.stats_built_at)
    pbp = pbp_of(offer, content.pbp, plays_of(content.parts))
    return Decision(game, publishes=True, hold=loss, settlements=settlements, pbp=pbp)


def _revise(offer: Offer, content: Content, stored: AnyGame, facts: Facts) -> Decision:
    if content.score is None:
        return ours_kept(content, stored, facts, "the release no longer has a score")
    by_parts = hold_by_parts(offer, content, stored, facts)
    if by_parts and content.score == score_of(stored):
        return Decision(hold=by_parts)
    decision = merge(offer, content, stored, facts)
    if by_parts and decision.hold and decision.hold.kind is HoldKind.SCORE_CONFLICT:
        return Decision(hold=weightier_hold(decision.hold, by_parts, stored, facts))
    return decision
