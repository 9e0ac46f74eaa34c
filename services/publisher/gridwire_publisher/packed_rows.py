"""Replacing a week's, a game's or a team's rows with packed ones, inside the caller's transaction."""

import json
from collections.abc import AsyncIterator, Sequence
from itertools import groupby

from gridwire_core.db.database import Connection
from gridwire_core.db.queries import load_queries
from gridwire_core.packing import unpacked
from gridwire_core.relations import Relation
from gridwire_publisher.rules.facts import StoredRows
from gridwire_publisher.rules.packed import Replacement
from gridwire_schemas.envelope import InvalidEvent

SQL = load_queries(__file__)


def _query(name: str, relation: Relation, **more: str) -> str:
    """Its first parameters are the season and the scope."""
    places = " and ".join(f"{column} = ${at}" for at, column in enumerate(("season", *relation.scope), 1))
    key, last = ", ".join(relation.key), f"${len(relation.scope) + 2}"
    return SQL[name].format(table=f"nfl.{relation.name}", scope=places, key=key, last=last, **more)


def _quoted(columns: Sequence[str], prefix: str = "") -> str:
    return ", ".join(f'{prefix}"{column}"' for column in columns)


async def stored_rows(connection: Connection, relation: str, season: int, scope: Sequence[object]) -> StoredRows | None:
    text = await connection.fetchval(SQL["stored"], relation, season, list(map(str, scope)))
    return StoredRows.model_validate_json(text) if text else None


async def replace_rows(connection: Connection, replacements: Sequence[Replacement]) -> None:
    """All are of one relation. Those with the same columns share a COPY."""
    relation = replacements[0].relation
    for one in replacements:
        if len(one.scope) != len(relation.scope) or not one.rows.filled.keys() <= relation.stored.keys():
            raise InvalidEvent(f"the rows do not have the columns of {relation.name}")
    earlier = {
        at: await connection.fetchval(_query("as_json", relation), one.season, *one.scope)
        for at, one in enumerate(replacements)
        if one.kept_columns or one.keeps_rows
    }
    await connection.executemany(_query("delete", relation), [(one.season, *one.scope) for one in replacements])
    for columns, group in groupby(replacements, key=lambda one: list(one.rows.filled)):
        await _copy(connection, relation, columns, list(group))
    for one in replacements:
        if one.only_keys is not None:
            await connection.execute(_query("trim", relation), one.season, *one.scope, one.only_keys)
    for at, rows in earlier.items():
        await _keep(connection, replacements[at], rows)
    await connection.executemany(_query("note", relation), [_note(one) for one in replacements])


async def _copy(connection: Connection, relation: Relation, columns: list[str], group: list[Replacement]) -> None:
    async def csv() -> AsyncIterator[bytes]:
        for one in group:
            yield unpacked(one.rows)

    done = await connection.copy_to_table(relation.name, schema_name="nfl", columns=columns, source=csv(), format="csv")
    found = await connection.fetchmany(_query("count", relation), [(one.season, *one.scope) for one in group])
    stated = [one.rows.count for one in group]
    if [count for (count,) in found] != stated or int(done.split()[-1]) != sum(stated):
        raise InvalidEvent("the rows are not those that the unit says it has")


async def _keep(connection: Connection, one: Replacement, earlier: str | None) -> None:
    relation, values = one.relation, (one.season, *one.scope, earlier or "[]")
    if kept := sorted(one.kept_columns & relation.stored.keys()):
        query = _query("keep_columns", relation, columns=_quoted(kept), values=_quoted(kept, "(old_row)."))
        await connection.execute(query, *values)
    if one.keeps_rows:
        await connection.execute(_query("keep_rows", relation, columns=_quoted(list(relation.stored))), *values)


def _note(one: Replacement) -> tuple[object, ...]:
    place = {"relation": one.relation.name, "season": one.season, "scope": list(map(str, one.scope))}
    return one.season, *one.scope, json.dumps(place | vars(one.afterwards) | {"release_id": one.release_id})
