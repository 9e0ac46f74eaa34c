"""Reading a game back from its rows, for the publisher and the gateway alike."""

from functools import cache
from typing import Any, TypeVar, cast

from asyncpg import Record

from gridwire_core.db import sources
from gridwire_core.db.database import Connection
from gridwire_core.league import League
from gridwire_core.parts import GameParts
from gridwire_schemas.any_league import AnyGame
from gridwire_schemas.games import Status

G = TypeVar("G", bound=AnyGame)
Row = Record | dict[str, Any]

_SIDES = ("home", "away")
_ROWS_OF = "'{0.name}', array(select r from nfl.{0.table} r where game_id = $1 and source = $2 order by {0.order})"


@cache
def _parts_query(league: League, only_lines: bool) -> str:
    parts = [part for part in league.parts if part.side or not only_lines]
    return f"select json_build_object({', '.join(map(_ROWS_OF.format, parts))})"


@cache
def _side_columns(league: League) -> list[str]:
    return [name for name in league.shapes.side.model_fields if name != "stats"]


@cache
def _game_columns(league: League) -> list[str]:
    return [name for name in league.shapes.summary.model_fields if name not in ("basis", "situation", *_SIDES)]


def source_of(league: League, game: AnyGame) -> sources.Source:
    return sources.LIVE if game.basis == "live" else sources.official(league.provider)


async def load_parts(
    league: League, connection: Connection, game_id: str, source: sources.Source, only_lines: bool = False
) -> GameParts:
    text = await connection.fetchval(_parts_query(league, only_lines), game_id, source.name)
    return league.shapes.parts.model_validate_json(text)


async def with_parts(league: League, connection: Connection, game: G, only_lines: bool = False) -> G:
    """With `only_lines`, its box score without its plays."""
    if game.basis == "schedule":
        return game
    return (await load_parts(league, connection, game.game_id, source_of(league, game), only_lines)).added_to(game)


def game_from_row(league: League, row: Row) -> AnyGame:
    """A row of `games`, without its parts."""
    sides = {side: {column: row[f"{side}_{column}"] for column in _side_columns(league)} for side in _SIDES}
    basis = "live" if row["source"] == sources.LIVE.name else "official" if row["status"] == "final" else "schedule"
    return league.shapes.game.model_validate({**row, **sides, "basis": basis})


def row_of_game(league: League, game: AnyGame) -> dict[str, Any]:
    """What `game_from_row` reads back."""
    values = {name: getattr(game, name) for name in _game_columns(league)}
    for name, side in (("home", game.home), ("away", game.away)):
        values |= {f"{name}_{column}": getattr(side, column) for column in _side_columns(league)}
    return values


def live_version(stable_version: int, situation_version: int) -> int:
    """The live game is always the one with the highest version."""
    return max(situation_version, stable_version + 1)


def with_situation(league: League, game: G, row: Row) -> G:
    """Lay a row of `situations` over the stable game."""
    situation = league.shapes.situation.model_validate(dict(row))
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
        "situation": None if situation == league.shapes.situation() else situation,
    }
    return cast(G, game.model_copy(update=live | sides))
