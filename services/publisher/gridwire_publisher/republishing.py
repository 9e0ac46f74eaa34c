"""Refilling the publisher's topics. Each event is read under its writer's lock, so none overtakes a newer one."""

from collections.abc import Awaitable, Callable

from gridwire_db.database import Database
from gridwire_db.games import game_from_row, with_parts
from gridwire_db.outbox import announce
from gridwire_db.queries import load_queries
from gridwire_publisher import loader
from gridwire_publisher.injuries import lock_report
from gridwire_runtime.errors import GridwireError
from gridwire_schemas import topics
from gridwire_schemas.corrections import Correction

SQL = load_queries(__file__)


async def _keys(database: Database, query: str) -> list[tuple[object, ...]]:
    async with database.connection() as connection:
        return [tuple(row) for row in await connection.fetch(SQL[query])]


async def games(database: Database) -> int:
    """Rows that are no longer as they were published are never sent."""
    game_ids, damaged = [str(game_id) for (game_id,) in await _keys(database, "stable_games")], []
    for game_id in game_ids:
        async with database.write() as connection:
            await loader.lock_game_id(connection, game_id)
            (row,) = await connection.fetch(SQL["game"], game_id)
            game, publication = game_from_row(row), (await loader.load_evidence(connection, game_id)).publication
            published = publication.digests if publication and not game.superseded_by else {}
            if published == await loader.row_digests(connection, game_id):
                await announce(connection, topics.GAMES, game_id, await with_parts(connection, game))
            else:
                damaged.append(game_id)
    if damaged:
        raise GridwireError(
            f"{len(game_ids) - len(damaged)} games were queued, and {len(damaged)} left out because their rows are "
            f"not as they were published. Start with `gridwire explain {damaged[0]}`."
        )
    return len(game_ids)


async def live(database: Database) -> int:
    sent = 0
    for (game_id,) in await _keys(database, "live_games"):
        async with database.write() as connection:
            if (stored := await loader.lock_game_id(connection, str(game_id))) and (game := stored.live):
                await announce(connection, topics.LIVE, game.game_id, await with_parts(connection, game))
                sent += 1
    return sent


async def corrections(database: Database) -> int:
    sent = 0
    for (game_id,) in await _keys(database, "corrected_games"):
        async with database.write() as connection:
            await loader.lock_game_id(connection, str(game_id))
            for (text,) in await connection.fetch(SQL["corrections"], game_id):
                await announce(connection, topics.CORRECTIONS, str(game_id), Correction.model_validate_json(text))
                sent += 1
    return sent


async def injuries(database: Database) -> int:
    async with database.connection() as connection:
        keys = await connection.fetch(SQL["injury_heads"])
    for key in keys:
        async with database.write() as connection:
            if report := await lock_report(connection, *key):
                await announce(connection, topics.INJURIES, report.key, report)
    return len(keys)


REFILLS: dict[str, Callable[[Database], Awaitable[int]]] = {
    "games": games,
    "live": live,
    "corrections": corrections,
    "injuries": injuries,
}
