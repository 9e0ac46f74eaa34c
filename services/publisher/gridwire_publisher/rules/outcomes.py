"""From a decision to its effects: the rows, versions, events and evidence that carry it out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Self
from uuid import UUID

from gridwire_leagues import league_of
from gridwire_publisher.rules.changes import correction_of
from gridwire_publisher.rules.decision import Decision
from gridwire_publisher.rules.effects import Effects, HeldGame, Move, Publication, Row, UnitNote, Versions
from gridwire_publisher.rules.facts import UNDATED, Evidence, Facts, Hold, Offer, checks_of, score_of
from gridwire_publisher.rules.handover import divergences
from gridwire_publisher.rules.identity import Stored
from gridwire_publisher.rules.losses import dropped_rows
from gridwire_publisher.rules.pbp import outdates_pbp
from gridwire_schemas.any_league import AnyGame
from gridwire_schemas.attestations import Attestation, HoldKind
from gridwire_schemas.games import Game, LiveClosed, Status
from gridwire_schemas.releases import Failure


@dataclass(frozen=True)
class Result:
    """What a receipt says of a unit."""

    outcome: Literal["inserted", "replaced", "reused", "held", "refused"]
    reason: str | None = None
    wrote: bool = False
    code: str | None = None
    """The `HoldKind` of a unit that was held, or the `Reason` of one that was refused."""

    @classmethod
    def held(cls, hold: Hold, wrote: bool = False) -> Self:
        return cls("held", str(hold), wrote, hold.kind)

    @classmethod
    def refused(cls, failure: Failure) -> Self:
        return cls("refused", str(failure), code=failure.reason)


def result_of(decision: Decision, facts: Facts) -> Result:
    if decision.hold:
        return Result.held(decision.hold, wrote=bool(decision.game or decision.pbp))
    if decision.game is None:
        return Result("replaced", wrote=True) if decision.pbp else Result("reused")
    before, incomplete = facts.resolution.same, "; ".join(decision.game.failed_checks) or None
    return Result("inserted" if before is None or before.game.basis == "live" else "replaced", incomplete, wrote=True)


def add_effects(effects: Effects, offer: Offer, decision: Decision, facts: Facts, simulated: bool) -> None:
    if decision.game:
        labels = {"release_id": offer.opening.release.release_id, "simulated": simulated}
        _write(effects, decision.game.model_copy(update=labels), decision, facts, offer)
    if decision.pbp:
        effects.pbp.append(decision.pbp)
    elif facts.evidence.pbp and decision.correction and outdates_pbp(decision.correction.changes):
        effects.pbp_removed.append(offer.name)
    _account(effects, offer, decision, facts)


def _write(effects: Effects, game: AnyGame, decision: Decision, facts: Facts, offer: Offer) -> None:
    same, displaced = facts.resolution.same, facts.resolution.displaced
    renamed = [same] if same and same.game.game_id != game.game_id else []
    known = [one.version for one in (*displaced, *([same] if same else []))] + [one.version for one in facts.signposts]
    versions = Versions(max([*known, facts.evidence.spent_version]), offer.now)
    stays_live = same.live if same and same.has_live_rows and not decision.publishes else None

    if same and same.live and not renamed and not stays_live:
        reason: Literal["official", "scheduled"] = "official" if decision.publishes else "scheduled"
        # Its version is below the game's, so a consumer that keeps the highest cannot miss the game.
        effects.announce(LiveClosed(game_id=game.game_id, version=versions.next(), reason=reason))
    supersede(effects, [*renamed, *displaced], facts.signposts, game.game_id, versions)
    effects.moves += [Move(one.game.game_id, game.game_id) for one in renamed]
    if same and decision.publishes:
        effects.cleared.append(same.game.game_id)

    if same and stays_live and not renamed and same.game.version + 1 < stays_live.version:
        # Below every live version, so that a consumer that keeps the highest sees the game live throughout.
        game = game.model_copy(update={"version": same.game.version + 1})
    else:
        game = game.model_copy(update={"version": versions.next()})
    publication_id = offer.stamper.new_id() if decision.publishes else same.publication_id if same else None
    effects.rows.append(Row(game, publication_id))
    if stays_live:
        live = _laid_over(stays_live, game, versions.next())
        effects.resent_live.append(live)
        effects.announce(live)
    effects.announce(game)

    if facts.inherited_final:
        effects.finals.append((game.game_id, facts.inherited_final))
    if decision.publishes:
        _attest(effects, game, publication_id, decision, facts, offer)
    if revision := decision.correction:
        effects.corrections.append(
            correction_of(game, revision.cause, revision.whole_parts, revision.changes, offer.now)
        )


def _attest(
    effects: Effects, game: AnyGame, publication_id: UUID | None, decision: Decision, facts: Facts, offer: Offer
) -> None:
    about = {
        "game_id": game.game_id,
        "attested_at": offer.now,
        "revision": game.revision,
        "score": score_of(game),
        "release_id": game.release_id,
    }
    same = facts.resolution.same
    # Damaged rows are not what was published, so nothing is learned from their going.
    parts = offer.league.shapes.parts
    before = parts.of_game(same.game) if same and not facts.damaged else parts()
    publication = {
        "kind": "publication",
        "attestation_id": publication_id,
        "dropped_rows": dropped_rows(before, parts.of_game(game), facts.evidence.dropped_rows),
        "failed_checks": game.failed_checks,
        "checks": checks_of(game),
        "warnings": [*decision.settlements, *map(str, offer.league.warnings(game))],
    }
    effects.publications.append(Publication(game, Attestation.model_validate(about | publication)))
    live = same.live if same else None
    if live and live.status is not Status.SCHEDULED:
        found = divergences(offer.league, live, game)
        handover = {
            "kind": "handover",
            "attestation_id": offer.stamper.new_id(),
            "failed_checks": [str(check) for check in found],
            "checks": found,
        }
        effects.attestations.append(Attestation.model_validate(about | handover))


def _laid_over(live: AnyGame, game: AnyGame, version: int) -> AnyGame:
    """The live game, on a schedule that has changed."""
    shapes = league_of(game).shapes
    scheduled = (*shapes.scheduled_fields, "release_id", "simulated")
    sides = {
        name: side.model_copy(update={at: getattr(getattr(game, name), at) for at in shapes.scheduled_side_fields})
        for name, side in (("away", live.away), ("home", live.home))
    }
    return live.model_copy(update={name: getattr(game, name) for name in scheduled} | sides | {"version": version})


def supersede(
    effects: Effects, replaced: Sequence[Stored], signposts: Sequence[AnyGame], successor: str, versions: Versions
) -> None:
    """Each id that is left behind stays as a signpost, with a higher version and no result of its own."""
    for one in replaced:
        if one.live:
            effects.announce(LiveClosed(game_id=one.game.game_id, version=versions.next(), reason="superseded"))
    # After a game's second move, its first id must lead to the newest one too.
    earlier = [game for game in signposts if game.game_id != successor] if replaced else []
    for game in [*(one.game for one in replaced), *earlier]:
        league = league_of(game)
        signpost = league.shapes.game(
            **game.model_dump(include={*league.shapes.scheduled_fields, "as_of"}),
            **league.sides_alone(game),
            status=Status.POSTPONED,
            basis="live" if game.basis == "live" else "schedule",
            superseded_by=successor,
            version=versions.next(),
            release_id=game.release_id,
            simulated=game.simulated,
        )
        effects.rows.append(Row(signpost))
        effects.announce(signpost)
        if isinstance(game, Game):
            effects.pbp_removed.append(game.game_id)
        effects.holds_ended.append(game.game_id)
        effects.units_forgotten.append(game.game_id)


def cancel(effects: Effects, offer: Offer, stored: Stored) -> None:
    """A game that has no result and no live rows. Its unit is forgotten, so that one that returns is read."""
    labels = {"as_of": offer.released_at or offer.now, "release_id": offer.opening.release.release_id}
    version = Versions(stored.version, offer.now).next()
    game = stored.game.model_copy(update=labels | {"status": Status.CANCELED, "version": version})
    effects.rows.append(Row(game))
    effects.announce(game)
    effects.units_forgotten.append(game.game_id)


def _account(effects: Effects, offer: Offer, decision: Decision, facts: Facts) -> None:
    """Record the hold, and whether the next run may pass over this unit."""
    stored = facts.resolution.same.game if facts.resolution.same else None
    game, hold, committed = decision.game or stored, decision.hold, facts.evidence.committed
    was_official = stored is not None and stored.basis == "official"
    mapping_version = offer.opening.release.mapping_version

    if offer.released_at:
        note_hold(effects, offer, hold, facts.evidence)
        taken = hold is None or decision.publishes
    elif was_official:
        # An undated folder may be old, so it answers nothing that a dated release has said against the result.
        remapped = committed is not None and committed.mapping_version < mapping_version
        taken = hold is None and (bool(decision.game or decision.pbp) or remapped)
    else:
        # Nor does its agreement with a schedule, or its difference from one, say anything about upstream.
        telling = hold is not UNDATED and bool(hold or decision.game)
        if telling:
            note_hold(effects, offer, hold, facts.evidence)
        taken = telling and hold is None

    if game and taken:
        # Drives that were carried over, with plays switched off, are still as the older mapping read them.
        if committed and isinstance(game, Game) and game.plays and "plays" in offer.opening.switched_off:
            mapping_version = committed.mapping_version
        unsettled = game.basis == "official" and not game.settled and not game.failed_checks
        settles = offer.league.settles_at(game) if unsettled else None
        effects.units.append(UnitNote("games", offer.name, offer.sha256, mapping_version, offer.released_at, settles))
    elif decision.game and not was_official:
        effects.units_forgotten.append(offer.name)


def note_hold(effects: Effects, offer: Offer, hold: Hold | None, evidence: Evidence) -> None:
    """Begin, change or end a game's hold. Only a change is attested."""
    current = evidence.hold
    # Silence answers nothing. It takes a score to answer another, and the stored game to answer its duplicate.
    if current and current.score and hold and hold.score is None:
        rival_is_unlisted = current.rival and current.rival not in offer.opening.units
        if current.hold is HoldKind.SCORE_CONFLICT or rival_is_unlisted:
            return
    if current is None and hold is None:
        return
    attestation = Attestation(
        attestation_id=offer.stamper.new_id(),
        game_id=offer.name,
        kind="hold",
        attested_at=offer.now,
        release_id=offer.opening.release.release_id,
    )
    if hold:
        why = {"hold": hold.kind, "detail": hold.detail, "score": hold.score, "checks": list(hold.checks)}
        attestation = attestation.model_copy(update=why | {"rival": hold.rival})
    if current and hold and all(getattr(current, name) == value for name, value in why.items()):
        attestation = current
    else:
        effects.attestations.append(attestation)
    if hold:
        effects.holds.append(HeldGame(attestation, offer if hold.awaits_a_word else None))
    else:
        effects.holds_ended.append(offer.name)
