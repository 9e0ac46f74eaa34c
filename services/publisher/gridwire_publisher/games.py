"""Publishing one official game, inside one transaction."""

from dataclasses import replace
from datetime import datetime
from typing import cast
from uuid import UUID, uuid4

import structlog

from gridwire_db import sources
from gridwire_db.database import Connection
from gridwire_db.games import with_parts
from gridwire_db.outbox import announce
from gridwire_db.queries import load_queries
from gridwire_publisher import evidence, ledger, store
from gridwire_publisher.ledger import Offer, Result
from gridwire_publisher.lines import keep_official_line
from gridwire_publisher.rules.checks import warnings
from gridwire_publisher.rules.decision import UNDATED, Circumstances, Decision, Revision, decide, score_of, settles_at
from gridwire_publisher.rules.handover import divergences
from gridwire_publisher.store import Stored
from gridwire_schemas import topics
from gridwire_schemas.attestations import Attestation
from gridwire_schemas.corrections import MAX_CHANGES, Correction, Part
from gridwire_schemas.games import Game, LiveClosed, Status
from gridwire_schemas.units import GameUnit

SQL = load_queries(__file__)
log = structlog.get_logger()


async def publish_game(connection: Connection, offer: Offer, unit: GameUnit, simulated: bool) -> Result:
    stored = await store.lock_game(connection, unit.schedule)
    before, given = await _situate(connection, offer, stored)
    decision = decide(unit, before, given)
    if decision.game:
        labels = {"release_id": offer.opening.release.release_id, "simulated": simulated}
        await _write(connection, replace(decision, game=decision.game.model_copy(update=labels)), stored, offer.now)
    await _account(connection, offer, decision, before)
    if decision.hold:
        return Result("held", str(decision.hold), wrote=decision.game is not None)
    if decision.game is None:
        return Result("reused")
    incomplete = "; ".join(decision.game.failed_checks) or None
    return Result("inserted" if before is None or before.basis == "live" else "replaced", incomplete, wrote=True)


async def reconsider_dispute(connection: Connection, game_id: str, now: datetime, simulated: bool) -> Result | None:
    """Decide a disputed game again, now that the live final has changed or an operator has spoken."""
    if (held := await evidence.disputed(connection, game_id)) is None:
        return None
    opening, value, unit = held
    try:
        await ledger.hold_gate_open(connection, opening, now)
    except ledger.NoLongerAdmitted:
        return None
    return await publish_game(connection, Offer(opening, unit.schedule.game_id, value, now), unit, simulated)


async def _situate(connection: Connection, offer: Offer, stored: Stored) -> tuple[Game | None, Circumstances]:
    given = Circumstances(offer.now, offer.released_at, offer.opening.stats_built_at)
    game = stored.game
    if game and stored.live and stored.live.status is Status.FINAL:
        vouched = await evidence.vouched_score(connection, game.game_id)
        given = replace(given, live_final=score_of(stored.live), vouched_for=vouched)
    if game is None or game.basis != "official":
        return game, given
    committed = await ledger.committed_unit(connection, offer)
    publication = await evidence.last_publication(connection, game.game_id)
    published, found = publication.digests if publication else {}, await evidence.row_digests(connection, game.game_id)
    damaged = frozenset(cast(Part, part) for part in published | found if published.get(part) != found.get(part))
    given = replace(
        given,
        same_unit=committed is not None and committed[0] == offer.sha256,
        remapped=committed is not None and committed[1] < offer.opening.release.mapping_version,
        damaged=damaged,
        published_parts=frozenset(cast(Part, part) for part in published),
    )
    if publication:
        game = game.model_copy(update={"revision": publication.revision, "failed_checks": publication.failed_checks})
    return await with_parts(connection, game), given


async def _account(connection: Connection, offer: Offer, decision: Decision, before: Game | None) -> None:
    hold, game = decision.hold, decision.game or before
    # An undated folder may be old, so neither its differences nor its agreement say anything about upstream.
    telling = bool(offer.released_at or decision.game or hold) and hold is not UNDATED
    # Nor does a part that it adds to a result answer what a dated release has said against that result.
    if telling and (offer.released_at or before is None or before.basis != "official"):
        await evidence.set_hold(connection, offer.name, hold, offer.opening, offer.now, offer.value)
    if game and telling and not hold:
        unsettled = game.basis == "official" and not game.settled and not game.failed_checks
        await ledger.commit_unit(connection, offer, offer.released_at, settles_at(game) if unsettled else None)
    elif decision.game:
        await ledger.forget_unit(connection, offer)


async def _write(connection: Connection, decision: Decision, stored: Stored, now: datetime) -> None:
    game, old = decision.game, stored.game
    assert game is not None
    moved = old is not None and old.game_id != game.game_id
    live = await with_parts(connection, stored.live) if stored.live and decision.publishes else None
    if stored.live and (decision.publishes or moved or stored.live is old):
        # Its version is below the game's, so a consumer that keeps the highest cannot miss the game.
        reason = "official" if decision.publishes else "superseded" if moved else "scheduled"
        closing = LiveClosed(game_id=stored.live.game_id, version=stored.next_version(now), reason=reason)
        await announce(connection, topics.LIVE, closing.game_id, closing)
    if old and decision.publishes:
        await store.clear_parts(connection, old.game_id)
    if moved:
        for signpost in await store.point_old_ids_at(connection, game, stored.next_version(now)):
            await announce(
                connection, topics.LIVE if signpost.basis == "live" else topics.GAMES, signpost.game_id, signpost
            )
    game = game.model_copy(update={"version": stored.next_version(now)})
    publication_id = uuid4() if decision.publishes else stored.publication_id
    await store.write_game(connection, game, publication_id)
    await keep_official_line(connection, game, now)
    await announce(connection, topics.GAMES, game.game_id, game)
    if publication_id and decision.publishes:
        await _write_result(connection, game, publication_id, live, now)
    elif old and stored.live:
        await _carry_live_game(connection, old, game)
    if decision.correction:
        await _write_correction(connection, game, decision.correction, now)


async def _carry_live_game(connection: Connection, old: Game, game: Game) -> None:
    """A schedule update now has the highest version, so the live game is sent again above it."""
    if old.game_id != game.game_id:
        await store.move_live_rows(connection, old.game_id, game.game_id)
    if live := await store.live_after(connection, game):
        await announce(connection, topics.LIVE, live.game_id, live)


async def _write_result(
    connection: Connection, game: Game, publication_id: UUID, live: Game | None, now: datetime
) -> None:
    await store.copy_parts(connection, game.game_id, store.parts_of(game), sources.OFFICIAL)
    about = Attestation(
        attestation_id=publication_id,
        game_id=game.game_id,
        kind="publication",
        attested_at=now,
        revision=game.revision,
        release_id=game.release_id,
        score=score_of(game),
    )
    digests = await evidence.row_digests(connection, game.game_id)
    checked = {"digests": digests, "failed_checks": game.failed_checks, "warnings": warnings(game)}
    await evidence.attest(connection, about.model_copy(update=checked))
    if live and live.status is not Status.SCHEDULED:
        handover = {"attestation_id": uuid4(), "kind": "handover", "failed_checks": divergences(live, game)}
        await evidence.attest(connection, about.model_copy(update=handover))


async def _write_correction(connection: Connection, game: Game, revision: Revision, now: datetime) -> None:
    correction = Correction(
        game_id=game.game_id,
        revision=game.revision,
        version=game.version,
        release_id=game.release_id or "",
        corrected_at=now,
        cause=revision.cause,
        whole_parts=revision.whole_parts,
        changes=revision.changes[:MAX_CHANGES],
        total_changes=len(revision.changes),
    )
    await connection.execute(SQL["add_correction"], correction.model_dump_json())
    await announce(connection, topics.CORRECTIONS, game.game_id, correction)
    log.info("game.corrected", revision=game.revision, cause=revision.cause, changes=correction.total_changes)
