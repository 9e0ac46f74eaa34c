"""Reading a game back from its rows, for the publisher and the gateway alike."""

from typing import Any

from asyncpg import Record
from pydantic import Field

from gridwire_db import sources
from gridwire_db.database import Connection
from gridwire_db.queries import load_queries
from gridwire_schemas.base import Model
from gridwire_schemas.games import Drive, Game, Play, Side, Situation, Status
from gridwire_schemas.stats import PlayerLine, TeamLine

SQL = load_queries(__file__)

Row = Record | dict[str, Any]


class Parts(Model):
    """A game's box score and plays."""

    teams: list[TeamLine] = Field(default_factory=list)
    players: list[PlayerLine] = Field(default_factory=list)
    plays: list[Play] = Field(default_factory=list)
    drives: list[Drive] = Field(default_factory=list)

    @classmethod
    def of(cls, holder: Any) -> "Parts":
        """Take the parts of a unit or a snapshot, in the order that they are read back in."""
        return cls.model_construct(
            teams=sorted(holder.teams, key=lambda line: line.team),
            players=sorted(holder.players, key=lambda line: line.player_id),
            plays=holder.plays or [],
            drives=holder.drives,
        )

    def added_to(self, game: Game) -> Game:
        lines = {line.team: line for line in self.teams}
        sides = {
            name: side.model_copy(update={"stats": lines.get(side.team)})
            for name, side in (("home", game.home), ("away", game.away))
        }
        return game.model_copy(update={**sides, "players": self.players, "plays": self.plays, "drives": self.drives})


async def load_parts(connection: Connection, game_id: str, source: sources.Source) -> Parts:
    return Parts.model_validate_json(await connection.fetchval(SQL["parts"], game_id, source.name))


async def with_parts(connection: Connection, game: Game) -> Game:
    if game.basis == "schedule":
        return game
    source = sources.LIVE if game.basis == "live" else sources.OFFICIAL
    return (await load_parts(connection, game.game_id, source)).added_to(game)


def game_from_row(row: Row) -> Game:
    """A row of `nfl.games`, without its parts."""
    sides = {
        side: Side(
            team=row[f"{side}_team"],
            score=row[f"{side}_score"],
            periods=row[f"{side}_periods"],
            moneyline=row[f"{side}_moneyline"],
        )
        for side in ("home", "away")
    }
    basis = "live" if row["source"] == sources.LIVE.name else "official" if row["status"] == "final" else "schedule"
    return Game.model_validate({**row, **sides, "basis": basis})


def live_version(stable_version: int, situation_version: int) -> int:
    """A schedule update leaves live rows alone, yet the live game must stay the one with the highest version."""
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
