"""Each game's line history, which is only ever appended to."""

from collections.abc import Sequence
from datetime import datetime

import structlog

from gridwire_core.clock import CLOCK_TOLERANCE
from gridwire_core.db.database import Connection, Database, lock
from gridwire_core.db.queries import load_queries
from gridwire_schemas.games import Game
from gridwire_schemas.lines import LineSeen

SQL = load_queries(__file__)
log = structlog.get_logger()


async def keep_espn_line(database: Database, seen: LineSeen, now: datetime) -> None:
    if seen.seen_at > now + CLOCK_TOLERANCE:
        # As dead letters, one scan's lines would reach the limit and stop the live scores. The lane sends them again.
        log.warning("line.refused", game_id=seen.game.game_id, reason="it is dated in the future")
        return
    line = seen.line
    numbers = (line.spread_line, line.total_line, line.away_moneyline, line.home_moneyline)
    async with database.write() as connection:
        await lock(connection, f"lines:{seen.game.matchup}")
        await connection.execute(
            SQL["append"], seen.game.game_id, seen.game.matchup, "espn", line.book, *numbers, seen.seen_at
        )


async def keep_official_lines(connection: Connection, games: Sequence[Game], now: datetime) -> None:
    """Call it under the games' locks."""
    lines = []
    for game in games:
        numbers = (game.spread_line, game.total_line, game.away.moneyline, game.home.moneyline)
        if any(number is not None for number in numbers):
            lines.append((game.game_id, game.matchup, "nflverse", None, *numbers, now))
    await connection.executemany(SQL["append"], lines)
