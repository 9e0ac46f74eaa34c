"""Reading a game back from its rows, for the publisher and the gateway alike."""

from typing import Any

from asyncpg import Record

from gridwire_core.db import sources
from gridwire_core.db.database import Connection
from gridwire_nfl.parts import PARTS, PLAYERS, TEAMS, Parts
from gridwire_schemas.games import Game, GameSummary, Side, Situation, Status

_ROWS_OF = "'{0.name}', array(select r from nfl.{0.table} r where game_id = $1 and source = $2 order by {0.order})"
_PARTS = f"select json_build_object({', '.join(map(_ROWS_OF.format, PARTS))})"
_LINES = f"select json_build_object({', '.join(map(_ROWS_OF.format, (TEAMS, PLAYERS)))})"
_SIDE_COLUMNS = ("team", "score", "periods", "moneyline")
_GAME_COLUMNS = [name for name in GameSummary.model_fields if name not in ("basis", "situation", "home", "away")]

Row = Record | dict[str, Any]


async def load_parts(connection: Connection, game_id: str, source: sources.Source) -> Parts:
    return Parts.model_validate_json(await connection.fetchval(_PARTS, game_id, source.name))


async def with_parts(connection: Connection, game: Game) -> Game:
    return await _with(connection, game, _PARTS)


async def with_lines(connection: Connection, game: Game) -> Game:
    """Its box score, without its plays and drives."""
    return await _with(connection, game, _LINES)


async def _with(connection: Connection, game: Game, query: str) -> Game:
    if game.basis == "schedule":
        return game
    source = sources.LIVE if game.basis == "live" else sources.OFFICIAL
    return Parts.model_validate_json(await connection.fetchval(query, game.game_id, source.name)).added_to(game)


def game_from_row(row: Row) -> Game:
    """A row of `nfl.games`, without its parts."""
    sides = {side: Side(**{column: row[f"{side}_{column}"] for column in _SIDE_COLUMNS}) for side in ("home", "away")}
    basis = "live" if row["source"] == sources.LIVE.name else "official" if row["status"] == "final" else "schedule"
    return Game.model_validate({**row, **sides, "basis": basis})


def row_of_game(game: Game) -> dict[str, Any]:
    """What `game_from_row` reads back."""
    values = {name: getattr(game, name) for name in _GAME_COLUMNS}
    for name, side in (("home", game.home), ("away", game.away)):
        values |= {f"{name}_{column}": getattr(side, column) for column in _SIDE_COLUMNS}
    return values


def live_version(stable_version: int, situation_version: int) -> int:
    """The live game is always the one with the highest version."""
    return max(situation_version, stable_version + 1)


def with_situation(game: Game, row: Row) -> Game:
    """Lay a row of `nfl.situations` over the stable game."""
    situation = Situation.model_validate(dict(row))
    sides = {
        name: side.model_copy(update={"score": row[f"{name}_score"], "periods": row[f"{name}_periods"]})
        for name, side in (("home", game.home), ("away", game.away))
    }
    live = {
        "basis": "live",
        "status": Status(row["status"]),
        "overtime": row["overtime"],
        "as_of": row["as_of"],
        "version": live_version(game.version, row["version"]),
        "situation": None if situation == Situation() else situation,
    }
    return game.model_copy(update=live | sides)
