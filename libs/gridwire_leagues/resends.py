"""Announcing again what is stored, beside a publisher that may be changing it.

A resend takes its position and then checks that its version is still the stored one. A newer event that had committed
by then undoes it, and one that commits later is given a later position. So it never lands on a newer event.
"""

from contextlib import suppress

from pydantic import ValidationError

from gridwire_core.db.database import Connection, Database
from gridwire_core.db.games import game_from_row, with_parts
from gridwire_core.db.outbox import announce
from gridwire_core.db.queries import load_queries
from gridwire_core.db.relay import give_positions
from gridwire_leagues.db import league_on
from gridwire_schemas import topics
from gridwire_schemas.envelope import Stamper
from gridwire_schemas.injuries import InjuryReport

SQL = load_queries(__file__)


class _Overtaken(Exception):
    """A newer event is on its way, which does the resend's work."""


async def resend_game(database: Database, game_id: str, stamper: Stamper) -> bool:
    """False, and nothing is sent, if its rows are no longer as they were published."""
    with suppress(_Overtaken):
        async with database.write() as connection:
            (row,) = await connection.fetch(SQL["game"], game_id)
            if not row["is_as_published"]:
                return False
            league = league_on(connection)
            try:
                game = await with_parts(league, connection, game_from_row(league, row))
            except ValidationError:
                return False
            await announce(connection, topics.GAMES, game_id, game, stamper)
            await _take_position(connection, game.version, SQL["game_version"], game_id)
    return True


async def resend_report(database: Database, key: str, stamper: Stamper) -> bool:
    season, week, team = key.split("_")
    head = (int(season), int(week), team)
    with suppress(_Overtaken):
        async with database.write() as connection:
            report = InjuryReport.model_validate_json(await connection.fetchval(SQL["report"], *head))
            await announce(connection, topics.INJURIES, key, report, stamper)
            await _take_position(connection, report.version, SQL["report_version"], *head)
    return True


async def _take_position(connection: Connection, version: int, stored_version: str, *key: object) -> None:
    await give_positions(connection)
    if await connection.fetchval(stored_version, *key) != version:
        raise _Overtaken
