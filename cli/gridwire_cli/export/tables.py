"""Reading the tables of an export, as they are or as they had been recorded by some time."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

import polars as pl
from pydantic_core import to_json

from gridwire_cli.export.frames import copied_frame, frame_of, schema_of
from gridwire_core.db.database import Connection
from gridwire_core.db.games import row_of_game
from gridwire_core.db.queries import load_queries
from gridwire_nfl.db.history import event_of, known_games
from gridwire_nfl.league import NFL
from gridwire_nfl.parts import PARTS, PLAYERS, TEAMS, Parts
from gridwire_nfl.relations.tables import DEPTH_CHARTS, RELATIONS_OF_LANES
from gridwire_schemas.base import Model
from gridwire_schemas.games import Game
from gridwire_schemas.health import State

SQL = load_queries(__file__)

WITHOUT_SEASON = ("players", "teams", "player_ids")
_KEPT_AS_HISTORY = ("corrections", "lines")
# A line comes from the view that has nflverse's other columns.
_PART_QUERIES = {
    **{part.table: SQL["part"].format(part=part) for part in PARTS},
    PLAYERS.table: SQL["line"].format(view="player_stats", part=PLAYERS),
    TEAMS.table: SQL["line"].format(view="team_stats", part=TEAMS),
}
_RELATION_QUERIES = {
    one.name: SQL["relation"].format(rows="{rows}", order=", ".join((*one.scope, *one.key)))
    for relations in RELATIONS_OF_LANES.values()
    for one in relations
}
# Each has a file only where it has rows, since a stack may not collect it.
_OPTIONAL = {"pbp": SQL["pbp"], **_RELATION_QUERIES, "appearances": SQL["appearances"]}
WITHOUT_HISTORY = (*WITHOUT_SEASON, *(name for name in _OPTIONAL if name != DEPTH_CHARTS.name))


class Doubt(Model):
    game_id: str
    state: State
    reason: str | None


@dataclass(frozen=True)
class Season:
    tables: dict[str, pl.DataFrame]

    @property
    def doubts(self) -> list[Doubt]:
        """Its incomplete games, and its results that are not verified yet."""
        state, has_result = pl.col("state"), pl.col("revision") > 0
        doubted = self.tables["games"].filter((state == "incomplete") | ((state == "pending") & has_result))
        return [Doubt(**row) for row in doubted.iter_rows(named=True)]


async def read_table(connection: Connection, query: str, *values: object) -> pl.DataFrame:
    return frame_of(await schema_of(connection, query), await connection.fetch(query, *values))


async def read_season(connection: Connection, season: int, known_at: datetime | None) -> Season:
    tables = await (_games_known_at(connection, season, known_at) if known_at else _games_now(connection, season))
    for name in _KEPT_AS_HISTORY:
        tables[name] = await read_table(connection, SQL[name], season, known_at)
    values, rows_of = ((season, known_at), "nfl.{}_known_at($2)") if known_at else ((season,), "nfl.{}")
    tables["injuries"] = await read_table(connection, SQL["injuries"].format(rows=rows_of.format("injuries")), *values)
    for name, query in _OPTIONAL.items():
        if known_at and name in WITHOUT_HISTORY:
            continue
        if (frame := await copied_frame(connection, query.format(rows=rows_of.format(name)), *values)).height:
            tables[name] = frame
    return Season(tables)


async def _games_now(connection: Connection, season: int) -> dict[str, pl.DataFrame]:
    queries = {"games": SQL["games"], **_PART_QUERIES}
    return {name: await read_table(connection, query, season) for name, query in queries.items()}


async def _games_known_at(connection: Connection, season: int, moment: datetime) -> dict[str, pl.DataFrame]:
    games, rows = [], {name: list[dict[str, Any]]() for name in _PART_QUERIES}
    for known in await known_games(connection, moment, seasons=[season]):
        game = Game.model_validate_json(await event_of(connection, known.game_id, known.version))
        state, reason = known.state_of(game)
        season_type = "REG" if game.game_type == "REG" else "POST"
        place = {"game_id": game.game_id, "season": game.season, "week": game.week, "season_type": season_type}
        games.append(row_of_game(NFL, game) | place | {"state": state, "reason": reason})
        parts = Parts.of(Parts.of_game(game))
        for part in PARTS:
            rows[part.table] += [place | _more_of(game, vars(row)) | vars(row) for row in parts.rows(part)]
    tables = {"games": await read_table(connection, SQL["given_games"], to_json(games).decode())}
    for name, query in _PART_QUERIES.items():
        tables[name] = frame_of(await schema_of(connection, query), rows[name])
    return tables


def _more_of(game: Game, row: dict[str, Any]) -> dict[str, Any]:
    opponent = game.away.team if row.get("team") == game.home.team else game.home.team
    return {"opponent_team": opponent, "player_display_name": row.get("name")}
