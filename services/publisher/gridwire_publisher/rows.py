"""Writing games' rows and their parts."""

from collections.abc import Mapping, Sequence
from functools import cache
from uuid import UUID

from gridwire_core.db import sources
from gridwire_core.db.database import Connection
from gridwire_core.db.games import row_of_game, source_of
from gridwire_core.league import League
from gridwire_core.parts import GameParts
from gridwire_leagues import league_of
from gridwire_leagues.db import league_on
from gridwire_publisher.rules.effects import Row
from gridwire_schemas.any_league import AnyGame


def _for_each_table(league: League, statement: str, *others: str) -> str:
    """One statement for the parts' tables and these others."""
    steps = [statement.format(part=part, number=number) for number, part in enumerate(league.parts, 2)] + list(others)
    return f"with {', '.join(f'step{at} as ({step})' for at, step in enumerate(steps))} select"


@cache
def _clearing(league: League) -> str:
    tables = ("situations", *league.other_live_tables)
    others = (f"delete from nfl.{table} where game_id = any($1::text[])" for table in tables)
    return _for_each_table(league, "delete from nfl.{part.table} where game_id = any($1::text[])", *others)


@cache
def _moving(league: League) -> str:
    return _for_each_table(
        league,
        "update nfl.{part.table} set game_id = $2 where game_id = $1",
        "update nfl.situations set game_id = $2 where game_id = $1",
        *(f"delete from nfl.{table} where game_id = $1" for table in league.other_live_tables),
    )


@cache
def _removing(league: League) -> str:
    return _for_each_table(league, "delete from nfl.{part.table} where game_id = $1 and {part.order} = any(${number})")


@cache
def _upsert(table: str, columns: tuple[str, ...]) -> str:
    places = ", ".join(f"${number}" for number in range(1, len(columns) + 1))
    listed = ", ".join(columns)
    update = f"update set ({listed}) = ({places})"
    return f"insert into nfl.{table} ({listed}) values ({places}) on conflict (game_id) do {update}"


def _game_values(game: AnyGame, publication_id: UUID | None) -> dict[str, object]:
    league = league_of(game)
    source = source_of(league, game)
    return row_of_game(league, game) | {
        "source": source.name,
        "extras": source.extras,
        "publication_id": publication_id,
    }


async def write_game(connection: Connection, game: AnyGame, publication_id: UUID | None) -> None:
    await write_games(connection, [Row(game, publication_id)])


async def write_games(connection: Connection, rows: Sequence[Row]) -> None:
    """In order, since a signpost must give up its matchup before its successor takes it."""
    values = [_game_values(row.game, row.publication_id) for row in rows]
    await connection.executemany(_upsert("games", tuple(values[0])), [tuple(one.values()) for one in values])


async def write_situation(connection: Connection, game_id: str, situation: Mapping[str, object]) -> None:
    values = {"game_id": game_id, "source": sources.LIVE.name, "extras": sources.LIVE.extras, **situation}
    await connection.execute(_upsert("situations", tuple(values)), *values.values())


async def clear_parts(connection: Connection, game_ids: Sequence[str]) -> None:
    """Rows are replaced and not upserted, since upstream removes rows and moves them between players."""
    await connection.execute(_clearing(league_on(connection)), game_ids)


async def copy_parts(connection: Connection, games: Mapping[str, GameParts], source: sources.Source) -> None:
    # A stable row's `extras` is the column's default, which spares the server parsing it for each row.
    marks = {"source": source.name} | ({"extras": source.extras} if source is sources.LIVE else {})
    league = league_on(connection)
    for part in league.parts:
        records = [
            (game_id, *marks.values(), *vars(row).values())
            for game_id, parts in games.items()
            for row in parts.rows(part)
        ]
        if records:
            columns = ["game_id", *marks, *part.model.model_fields]
            await connection.copy_records_to_table(
                part.table, schema_name=league.name, columns=columns, records=records
            )


async def amend_live_parts(connection: Connection, game_id: str, stored: GameParts, parts: GameParts) -> bool:
    """Write only the rows that differ, and say whether any did."""
    gone, new = [], parts
    for part in parts.DECLARED:
        before, after = ({getattr(row, part.order): row for row in one.rows(part)} for one in (stored, parts))
        same = {at for at, row in after.items() if at in before and vars(row) == vars(before[at])}
        gone.append([at for at in before if at not in same])
        new = new.with_rows(part, [row for row in parts.rows(part) if getattr(row, part.order) not in same])
    if any(gone):
        await connection.execute(_removing(league_on(connection)), game_id, *gone)
    await copy_parts(connection, {game_id: new}, sources.LIVE)
    return any(gone) or any(map(new.rows, parts.DECLARED))


async def move_live_rows(connection: Connection, old_id: str, new_id: str) -> None:
    await connection.execute(_moving(league_on(connection)), old_id, new_id)
