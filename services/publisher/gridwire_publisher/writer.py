"""Applying a decision's effects, inside its transaction."""

from collections.abc import Sequence
from dataclasses import astuple
from datetime import datetime

import structlog

from gridwire_core.clock import CLOCK_TOLERANCE
from gridwire_core.db import sources
from gridwire_core.db.database import Connection
from gridwire_core.db.outbox import announce, announce_all
from gridwire_core.db.queries import load_queries
from gridwire_leagues.db import league_on
from gridwire_publisher import rows
from gridwire_publisher.loader import row_digests_of_each
from gridwire_publisher.odds import keep_official_lines
from gridwire_publisher.packed_rows import replace_rows
from gridwire_publisher.rules.effects import Effects, Publication, Row
from gridwire_publisher.rules.facts import LiveFinal
from gridwire_schemas import topics
from gridwire_schemas.attestations import Attestation
from gridwire_schemas.envelope import Stamper
from gridwire_schemas.games import Game

SQL = load_queries(__file__)
log = structlog.get_logger()


async def apply(connection: Connection, effects: Effects, stamper: Stamper) -> None:
    if effects.cleared:
        await rows.clear_parts(connection, effects.cleared)
    if effects.rows:
        await _write_games(connection, effects.rows, stamper)
    for move in effects.moves:
        await rows.move_live_rows(connection, move.old_id, move.new_id)
        await connection.execute(SQL["move_final"], move.old_id, move.new_id)
        await connection.execute(SQL["move_event_finals"], move.old_id, move.new_id)
        await connection.execute(SQL["move_moments"], move.old_id, move.new_id)
    for game_id, final in effects.finals:
        await write_final(connection, game_id, final)
    for live in effects.resent_live:
        await connection.execute(SQL["raise_live_version"], live.game_id, live.version)
    attestations = [*await _publish(connection, effects.publications), *effects.attestations]
    if effects.pbp_removed:
        await connection.execute(SQL["remove_pbp"], effects.pbp_removed)
    if effects.pbp:
        await replace_rows(connection, effects.pbp)
    await announce_all(connection, effects.events, stamper)
    for correction in effects.corrections:
        await connection.execute(SQL["add_correction"], correction.model_dump_json())
        await announce(connection, topics.CORRECTIONS, correction.game_id, correction, stamper)
        log.info(
            "game.corrected", revision=correction.revision, cause=correction.cause, changes=correction.total_changes
        )
    if attestations:
        await attest(connection, attestations, stamper)
    await _keep_ledger(connection, effects)


async def _write_games(connection: Connection, written: Sequence[Row], stamper: Stamper) -> None:
    await rows.write_games(connection, written)
    with_odds = [game for row in written if isinstance(game := row.game, Game)]
    if stable := [game for game in with_odds if game.basis != "live" and not game.superseded_by]:
        await keep_official_lines(connection, stable, stamper.clock())


async def _publish(connection: Connection, publications: Sequence[Publication]) -> list[Attestation]:
    """Writes the parts. Each attestation gets the digests of its rows as the database has them."""
    if not publications:
        return []
    league = league_on(connection)
    parts = {one.game.game_id: league.shapes.parts.of_game(one.game) for one in publications}
    await rows.copy_parts(connection, parts, sources.official(league.provider))
    digests = await row_digests_of_each(connection, list(parts))
    return [one.attestation.model_copy(update={"digests": digests[one.game.game_id]}) for one in publications]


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


async def attest(connection: Connection, attestations: Sequence[Attestation], stamper: Stamper) -> None:
    """Kept in a table as well as sent, since health may be down for longer than Kafka remembers."""
    kept = [(one.attestation_id, one.game_id, one.kind, one.model_dump_json()) for one in attestations]
    await connection.executemany(SQL["attest"], kept)
    await announce_all(connection, [(topics.ATTESTATIONS, one.game_id, one) for one in attestations], stamper)


async def write_final(connection: Connection, game_id: str, final: LiveFinal) -> None:
    await connection.execute(SQL["keep_final"], game_id, *vars(final).values())


async def write_event_final(connection: Connection, game_id: str, final: LiveFinal, now: datetime) -> None:
    await connection.execute(SQL["keep_event_final"], game_id, *vars(final).values(), now + CLOCK_TOLERANCE)
