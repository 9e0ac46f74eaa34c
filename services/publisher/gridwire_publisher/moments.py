"""Announcing moments, in the transaction of the change that they tell of, and under its game's lock."""

from datetime import datetime, timedelta

from gridwire_core.db.database import Connection
from gridwire_core.db.outbox import announce_all
from gridwire_core.db.queries import load_queries
from gridwire_publisher import loader
from gridwire_publisher.rules import moments as rules
from gridwire_publisher.rules.effects import Effects
from gridwire_publisher.rules.facts import Facts
from gridwire_publisher.rules.moments import Telling, Told
from gridwire_schemas import topics
from gridwire_schemas.envelope import Stamper
from gridwire_schemas.games import Game
from gridwire_schemas.injuries import InjuryReport

SQL = load_queries(__file__)


async def tell_of_live_game(
    connection: Connection, before: Game | None, game: Game, unseen_for: timedelta | None, stamper: Stamper
) -> None:
    told = await _told(connection, game.game_id)
    await _tell(connection, told, rules.of_live_game(told, before, game, unseen_for, stamper.clock()), stamper)


async def tell_of_result(connection: Connection, facts: Facts, effects: Effects, stamper: Stamper) -> None:
    if not (same := facts.resolution.same):
        return
    for game in (row.game for row in effects.rows if row.game.basis == "official"):
        told, correction = await _told(connection, game.game_id), next(iter(effects.corrections), None)
        await _tell(connection, told, rules.of_result(told, same.game, game, correction, stamper.clock()), stamper)


async def tell_of_withdrawal(connection: Connection, game_id: str, stamper: Stamper) -> None:
    if signpost := await loader.stored_row(connection, game_id):
        told = await _told(connection, game_id)
        await _tell(connection, told, rules.of_withdrawal(told, signpost, stamper.clock()), stamper)


async def tell_of_report(connection: Connection, report: InjuryReport, released_at: datetime, stamper: Stamper) -> None:
    """A week's first report is news only before its game, and only if an earlier release has been followed."""
    if report.game_id is None:
        return
    if report.revision == 1 and not await connection.fetchval(SQL["awaited"], report.game_id, report.release_id):
        return
    if stored := await loader.lock_game_id(connection, report.game_id):
        told = await _told(connection, stored.game.game_id)
        await _tell(
            connection, told, rules.of_injuries(told, stored.game, report, released_at, stamper.clock()), stamper
        )


async def _told(connection: Connection, game_id: str) -> Told:
    text = await connection.fetchval(SQL["told"], game_id)
    return Told.model_validate_json(text) if text else Told()


async def _tell(connection: Connection, before: Told, telling: Telling, stamper: Stamper) -> None:
    if telling.moments or telling.entries != before.entries:
        await connection.execute(SQL["keep"], telling.game.game_id, telling.told.model_dump_json())
    events = [(topics.moment_topic(moment), moment.game_id, moment) for moment in telling.moments]
    await announce_all(connection, events, stamper)
