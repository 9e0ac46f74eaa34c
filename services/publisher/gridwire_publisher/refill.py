"""Refilling the publisher's topics with what is stored. No event overtakes a newer one."""

from collections.abc import Awaitable, Callable

from gridwire_core.db.database import Database
from gridwire_core.db.games import with_parts
from gridwire_core.db.outbox import announce
from gridwire_core.db.queries import load_queries
from gridwire_core.errors import GridwireError
from gridwire_leagues.db import league_on
from gridwire_leagues.resends import resend_game, resend_report
from gridwire_publisher import loader
from gridwire_schemas import topics
from gridwire_schemas.base import NFL
from gridwire_schemas.envelope import Stamper
from gridwire_schemas.injuries import report_key

SQL = load_queries(__file__)


class DamagedGames(GridwireError):
    """Some games were left out, and all the others were queued."""


async def _game_ids(database: Database, query: str) -> list[str]:
    async with database.connection() as connection:
        return [game_id for (game_id,) in await connection.fetch(SQL[query])]


async def games(database: Database, stamper: Stamper) -> int:
    """Rows that are no longer as they were published are never sent."""
    game_ids = await _game_ids(database, "stable_games")
    if damaged := [game_id for game_id in game_ids if not await resend_game(database, game_id, stamper)]:
        raise DamagedGames(
            f"{len(game_ids) - len(damaged)} games were queued, and {len(damaged)} left out because their rows are "
            f"not as they were published. Start with `gridwire explain {damaged[0]}`."
        )
    return len(game_ids)


async def live(database: Database, stamper: Stamper) -> int:
    sent = 0
    for game_id in await _game_ids(database, "live_games"):
        async with database.write() as connection:
            if (stored := await loader.lock_game_id(connection, game_id)) and (game := stored.live):
                await announce(
                    connection,
                    topics.LIVE,
                    game.game_id,
                    await with_parts(league_on(connection), connection, game),
                    stamper,
                )
                sent += 1
    return sent


async def corrections(database: Database, stamper: Stamper) -> int:
    sent = 0
    for game_id in await _game_ids(database, "corrected_games"):
        async with database.write() as connection:
            await loader.lock_game_id(connection, game_id)
            for (text,) in await connection.fetch(SQL["corrections"], game_id):
                await announce(
                    connection,
                    topics.CORRECTIONS,
                    game_id,
                    league_on(connection).shapes.correction.model_validate_json(text),
                    stamper,
                )
                sent += 1
    return sent


async def injuries(database: Database, stamper: Stamper) -> int:
    """Only the NFL's topic is compacted, and so meant to hold every report."""
    if database.league != NFL:
        return 0
    async with database.connection() as connection:
        keys = [report_key(*head) for head in await connection.fetch(SQL["injury_heads"])]
    for key in keys:
        await resend_report(database, key, stamper)
    return len(keys)


REFILLS: dict[str, Callable[[Database, Stamper], Awaitable[int]]] = {
    "games": games,
    "live": live,
    "corrections": corrections,
    "injuries": injuries,
}
