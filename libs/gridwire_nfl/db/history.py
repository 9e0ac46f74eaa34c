"""Beginning each game's history. From then on a trigger on the outbox keeps it."""

from gridwire_core.db.database import Connection
from gridwire_core.db.queries import load_queries
from gridwire_nfl.db.games import game_from_row, with_parts

SQL = load_queries(__file__)


async def record_stored_games(connection: Connection) -> None:
    """Each is stamped with this transaction's time, since nothing shows that it was known any earlier."""
    if not await connection.fetch(SQL["unrecorded"]):
        return
    await connection.execute(SQL["pause_writers"])
    for row in await connection.fetch(SQL["unrecorded"]):
        game = await with_parts(connection, game_from_row(row))
        await connection.execute(
            SQL["record"], game.game_id, game.version, game.revision, game.model_dump_json().encode()
        )
