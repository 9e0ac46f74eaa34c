"""Reading the tables of an export, as they are or as they had been recorded by some time."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

import polars as pl

from gridwire_cli.export.frames import frame_of, schema_of
from gridwire_core.db.database import Connection
from gridwire_core.db.queries import load_queries
from gridwire_nfl.db.games import row_of_game
from gridwire_nfl.db.history import event_of, known_games
from gridwire_nfl.parts import PARTS, Parts
from gridwire_schemas.base import GameId, Model
from gridwire_schemas.games import Game
from gridwire_schemas.health import State

SQL = load_queries(__file__)

WITHOUT_HISTORY = ("players", "teams")
_KEPT_AS_HISTORY = ("corrections", "lines", "injuries")
_OF_GAMES = {"games": SQL["games"], **{part.table: SQL["part"].format(part=part) for part in PARTS}}


class Doubt(Model):
    game_id: GameId
    state: State
    reason: str | None


@dataclass(frozen=True)
class Season:
    tables: dict[str, pl.DataFrame]
    doubts: list[Doubt]
    """Its incomplete games, and its results that are not verified yet."""


async def read_table(connection: Connection, query: str, *values: object) -> pl.DataFrame:
    return frame_of(await schema_of(connection, query), await connection.fetch(query, *values))


async def read_season(connection: Connection, season: int, known_at: datetime | None) -> Season:
    games = await (_games_known_at(connection, season, known_at) if known_at else _games_now(connection, season))
    others = {name: await read_table(connection, SQL[name], season, known_at) for name in _KEPT_AS_HISTORY}
    return Season(games.tables | others, games.doubts)


async def _games_now(connection: Connection, season: int) -> Season:
    tables = {name: await read_table(connection, query, season) for name, query in _OF_GAMES.items()}
    return Season(tables, [Doubt(**row) for row in await connection.fetch(SQL["doubts"], season)])


async def _games_known_at(connection: Connection, season: int, moment: datetime) -> Season:
    rows: dict[str, list[dict[str, Any]]] = {name: [] for name in _OF_GAMES}
    doubts = []
    for known in await known_games(connection, moment, seasons=[season]):
        game = Game.model_validate_json(await event_of(connection, known.game_id, known.version))
        state, reason = known.state_of(game)
        if state == "incomplete" or (state == "pending" and game.revision):
            doubts.append(Doubt(game_id=game.game_id, state=state, reason=reason))
        season_type = "REG" if game.game_type == "REG" else "POST"
        place = {"game_id": game.game_id, "season": game.season, "week": game.week, "season_type": season_type}
        rows["games"].append(row_of_game(game) | place | {"state": state, "reason": reason})
        parts = Parts.of(Parts.of_game(game))
        for part in PARTS:
            rows[part.table] += [place | vars(row) for row in parts.rows(part)]
    tables = {name: frame_of(await schema_of(connection, query), rows[name]) for name, query in _OF_GAMES.items()}
    return Season(tables, doubts)
