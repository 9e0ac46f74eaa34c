"""Applying a decision's effects, inside its transaction."""

from dataclasses import astuple
from datetime import datetime

import structlog

from gridwire_core.db import sources
from gridwire_core.db.database import Connection
from gridwire_core.db.outbox import announce
from gridwire_core.db.queries import load_queries
from gridwire_nfl.parts import Parts
from gridwire_publisher import rows
from gridwire_publisher.loader import row_digests
from gridwire_publisher.odds import keep_official_line
from gridwire_publisher.rules.effects import Effects
from gridwire_schemas import topics
from gridwire_schemas.attestations import Attestation

SQL = load_queries(__file__)
log = structlog.get_logger()


async def apply(connection: Connection, effects: Effects, now: datetime) -> None:
    if effects.cleared:
        await rows.clear_parts(connection, effects.cleared)
    for row in effects.rows:
        await rows.write_game(connection, row.game, row.publication_id)
        if row.game.basis != "live" and not row.game.superseded_by:
            await keep_official_line(connection, row.game, now)
    for move in effects.moves:
        await rows.move_live_rows(connection, move.old_id, move.new_id)
        await connection.execute(SQL["move_final"], move.old_id, move.new_id)
    for live in effects.resent_live:
        await connection.execute(SQL["raise_live_version"], live.game_id, live.version)
    results = {one.game.game_id: Parts.of_game(one.game) for one in effects.publications}
    await rows.copy_parts(connection, results, sources.OFFICIAL)
    for topic, key, event in effects.events:
        await announce(connection, topic, key, event)

    for correction in effects.corrections:
        await connection.execute(SQL["add_correction"], correction.model_dump_json())
        await announce(connection, topics.CORRECTIONS, correction.game_id, correction)
        log.info(
            "game.corrected", revision=correction.revision, cause=correction.cause, changes=correction.total_changes
        )
    for publication in effects.publications:
        digests = await row_digests(connection, publication.game.game_id)
        await attest(connection, publication.attestation.model_copy(update={"digests": digests}))
    for attestation in effects.attestations:
        await attest(connection, attestation)
    await _keep_ledger(connection, effects)


async def _keep_ledger(connection: Connection, effects: Effects) -> None:
    if effects.holds_ended:
        await connection.execute(SQL["end_holds"], effects.holds_ended)
    for held in effects.holds:
        hold, offer = held.attestation, held.offer
        waiting = (offer.opening.model_dump_json(), offer.value) if offer else (None, None)
        await connection.execute(SQL["set_hold"], hold.game_id, hold.hold, hold.detail, hold.attestation_id, *waiting)
    if effects.units_forgotten:
        await connection.execute(SQL["forget_units"], effects.units_forgotten)
    if effects.units:
        await connection.executemany(SQL["commit_unit"], map(astuple, effects.units))


async def attest(connection: Connection, attestation: Attestation) -> None:
    """Kept in a table as well as sent, since health may be down for longer than Kafka remembers."""
    identity = (attestation.attestation_id, attestation.game_id, attestation.kind)
    await connection.execute(SQL["attest"], *identity, attestation.model_dump_json())
    await announce(connection, topics.ATTESTATIONS, attestation.game_id, attestation)
