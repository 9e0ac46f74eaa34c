"""Games as they had been recorded by some time. Nothing here is live, and nothing was learned later."""

from datetime import datetime
from typing import Any

from fastapi import HTTPException

from gridwire_core.db.queries import load_queries
from gridwire_gateway.context import Gateway
from gridwire_gateway.games import Selection
from gridwire_gateway.views import GameListing, GameVersion, GameView, Grade
from gridwire_nfl.db.history import Known, event_of, known_games
from gridwire_schemas.games import Game, GameSummary

SQL = load_queries(__file__)


async def known_game(gateway: Gateway, game_id: str, moment: datetime) -> Known:
    """Under its own id, or else under the one that it had then."""
    async with gateway.database.read() as connection:
        ids = await connection.fetchval(SQL["ids"], game_id)
        if found := await known_games(connection, moment, game_ids=ids):
            return max(found, key=lambda known: (known.game_id == game_id, known.recorded_at))
        first = await connection.fetchval(SQL["first_recorded"], ids)
    since = f" Its first record is of {first.isoformat()}." if first else ""
    raise HTTPException(404, f"Nothing had been recorded of {game_id} by {moment.isoformat()}.{since}")


async def whole_game(gateway: Gateway, known: Known) -> GameView:
    async with gateway.database.read() as connection:
        game = Game.model_validate_json(await event_of(connection, known.game_id, known.version))
    return GameView.model_construct(**vars(game), **_judged(known, game))


async def listed_games(
    gateway: Gateway, moment: datetime, wanted: Selection, after: str, most: int
) -> list[GameListing]:
    listed: list[GameListing] = []
    async with gateway.database.read() as connection:
        seasons = [wanted.season] if wanted.season else None
        found = await known_games(connection, moment, seasons=seasons, week=wanted.week, teams=wanted.teams)
        async for known in gateway.priority.paced(one for one in found if one.game_id > after):
            game = GameSummary.model_validate_json(await event_of(connection, known.game_id, known.version))
            if not game.superseded_by and wanted.admits(game):
                listed.append(GameListing.model_construct(**vars(game), **_judged(known, game)))
            if len(listed) == most:
                break
    return listed


async def versions_of(
    gateway: Gateway, game_id: str, moment: datetime | None, after: int, most: int
) -> list[GameVersion]:
    versions = []
    async with gateway.database.read() as connection:
        ids = await connection.fetchval(SQL["ids"], game_id)
        rows = await connection.fetch(SQL["versions"], ids, moment, after, most)
        async for id_then, version, recorded_at in gateway.priority.paced(rows):
            game = GameSummary.model_validate_json(await event_of(connection, id_then, version))
            versions.append(GameVersion.model_construct(**vars(game), recorded_at=recorded_at))
    return versions


def _judged(known: Known, game: GameSummary) -> dict[str, Any]:
    state, reason = known.state_of(game)
    return {"state": state, "reason": reason, "stale": False, "grade": Grade.of(game)}
