"""Each game's history: beginning it, and reading it. A trigger on the outbox keeps it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from gridwire_core.db.database import Connection
from gridwire_core.db.games import game_from_row, with_parts
from gridwire_core.db.queries import load_queries
from gridwire_nfl.league import NFL
from gridwire_schemas.games import GameSummary
from gridwire_schemas.health import State

SQL = load_queries(__file__)


@dataclass(frozen=True)
class Known:
    """A game's newest version at some time, and health's last verdict by then."""

    game_id: str
    version: int
    recorded_at: datetime
    judged_revision: int | None
    state: State | None
    reason: str | None

    def state_of(self, game: GameSummary) -> tuple[State, str | None]:
        """A verdict on another revision says nothing of this one."""
        outdated = self.judged_revision != game.revision or (self.state == "available" and game.failed_checks)
        if self.state is None or outdated:
            return "pending", "This version had not been verified yet."
        return self.state, self.reason


async def known_games(
    connection: Connection,
    moment: datetime,
    game_ids: Sequence[str] | None = None,
    seasons: Sequence[int] | None = None,
    week: int | None = None,
    teams: Sequence[str] | None = None,
) -> list[Known]:
    return [Known(*row) for row in await connection.fetch(SQL["known"], moment, game_ids, seasons, week, teams)]


async def event_of(connection: Connection, game_id: str, version: int) -> bytes:
    return bytes(await connection.fetchval(SQL["event"], game_id, version))


async def record_stored_games(connection: Connection) -> None:
    """Each is stamped with this transaction's time, since nothing shows that it was known any earlier."""
    if not await connection.fetch(SQL["unrecorded"]):
        return
    await connection.execute(SQL["pause_writers"])
    for row in await connection.fetch(SQL["unrecorded"]):
        game = await with_parts(NFL, connection, game_from_row(NFL, row))
        await connection.execute(
            SQL["record"], game.game_id, game.version, game.revision, game.model_dump_json().encode()
        )
