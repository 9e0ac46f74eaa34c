"""A game's rows: reading them under the game's lock, and replacing them."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from gridwire_db import sources
from gridwire_db.database import Connection, lock
from gridwire_db.games import Parts, game_from_row, with_parts, with_situation
from gridwire_db.queries import load_queries
from gridwire_schemas.base import Model
from gridwire_schemas.games import Drive, Fixture, Game, Play
from gridwire_schemas.stats import PlayerLine, TeamLine

SQL = load_queries(__file__)

_TABLES: dict[str, tuple[str, type[Model]]] = {
    "teams": ("team_game_stats", TeamLine),
    "players": ("player_game_stats", PlayerLine),
    "plays": ("plays", Play),
    "drives": ("drives", Drive),
}
_KEYS = {"teams": "team", "players": "player_id", "plays": "sequence", "drives": "drive"}


@dataclass
class Stored:
    """What the database holds for a matchup, without parts."""

    game: Game | None = None
    live: Game | None = None
    """The game with its situation laid over it, or the game itself while only ESPN knows it."""
    publication_id: UUID | None = None
    version: int = 0

    def next_version(self, now: datetime) -> int:
        self.version = version_after(self.version, now)
        return self.version


def version_after(last: int, now: datetime) -> int:
    """Never below the clock, so that no version is used twice even after a restore."""
    return max(last + 1, int(now.timestamp() * 1000))


async def lock_game(connection: Connection, fixture: Fixture) -> Stored:
    """The lock is on the matchup, since a game that moves to another week changes its id."""
    await lock(connection, f"game:{fixture.matchup}")
    row = await connection.fetchrow(
        SQL["game"], fixture.season, fixture.game_type, fixture.away_team, fixture.home_team
    )
    if row is None:
        return Stored()
    game = game_from_row(row)
    if row["has_situation"] and (situation := await connection.fetchrow(SQL["situation"], game.game_id)):
        live = with_situation(game, situation)
        return Stored(game, live, row["publication_id"], live.version)
    return Stored(game, game if game.basis == "live" else None, row["publication_id"], game.version)


async def lock_game_id(connection: Connection, game_id: str) -> Stored:
    row = await connection.fetchrow(SQL["by_id"], game_id)
    return await lock_game(connection, Fixture.model_validate(dict(row))) if row else Stored()


async def live_after(connection: Connection, game: Game) -> Game | None:
    """The whole live game, laid over a stable one that has just been written."""
    situation = await connection.fetchrow(SQL["situation"], game.game_id)
    return await with_parts(connection, with_situation(game, situation)) if situation else None


async def write_game(connection: Connection, game: Game, publication_id: UUID | None) -> None:
    source = sources.LIVE if game.basis == "live" else sources.OFFICIAL
    sides = {
        f"{name}_{field}": getattr(side, field)
        for name, side in (("home", game.home), ("away", game.away))
        for field in ("team", "score", "periods", "moneyline")
    }
    values = vars(game) | sides | {"source": source.name, "extras": source.extras, "publication_id": publication_id}
    await _insert(connection, SQL["write_game"], values)


async def write_situation(connection: Connection, values: Mapping[str, object]) -> None:
    await _insert(connection, SQL["write_situation"], values)


async def _insert(connection: Connection, statement: str, values: Mapping[str, object]) -> None:
    """Bind by name, to the columns that the statement lists."""
    columns = statement.partition("(")[2].partition(")")[0].replace(",", " ").split()
    await connection.execute(statement, *(values[column] for column in columns))


async def clear_parts(connection: Connection, game_id: str) -> None:
    """Rows are replaced and not upserted, since upstream removes rows and moves them between players."""
    await connection.execute(SQL["clear_parts"], game_id)


async def copy_parts(connection: Connection, game_id: str, parts: Parts, source: sources.Source) -> None:
    # A stable row's `extras` is the column's default, which spares the server parsing it for each row.
    marks = {"game_id": game_id, "source": source.name} | ({"extras": source.extras} if source is sources.LIVE else {})
    first = tuple(marks.values())
    for part, (table, model) in _TABLES.items():
        if rows := getattr(parts, part):
            await connection.copy_records_to_table(
                table,
                schema_name="nfl",
                columns=[*marks, *model.model_fields],
                records=[(*first, *vars(row).values()) for row in rows],
            )


async def amend_live_parts(connection: Connection, game_id: str, stored: Parts, parts: Parts) -> None:
    """The same as clearing and copying, without rewriting the rows that a snapshot leaves as they were."""
    gone, new = [], {}
    for part, key in _KEYS.items():
        before, after = ({getattr(row, key): row for row in getattr(one, part)} for one in (stored, parts))
        same = {at for at, row in after.items() if at in before and vars(row) == vars(before[at])}
        gone.append([at for at in before if at not in same])
        new[part] = [row for row in getattr(parts, part) if getattr(row, key) not in same]
    if any(gone):
        await connection.execute(SQL["remove_rows"], game_id, *gone)
    await copy_parts(connection, game_id, Parts.model_construct(None, **new), sources.LIVE)


def parts_of(game: Game) -> Parts:
    teams = [side.stats for side in (game.away, game.home) if isinstance(side.stats, TeamLine)]
    return Parts.model_construct(teams=teams, players=game.players, plays=game.plays, drives=game.drives)


async def move_live_rows(connection: Connection, old_id: str, new_id: str) -> None:
    await connection.execute(SQL["move_live_rows"], old_id, new_id)


async def point_old_ids_at(connection: Connection, game: Game, version: int) -> list[Game]:
    """After a game's second move, its first id must lead to the newest one too."""
    matchup = (game.season, game.game_type, game.away.team, game.home.team)
    return [game_from_row(row) for row in await connection.fetch(SQL["supersede"], *matchup, game.game_id, version)]
