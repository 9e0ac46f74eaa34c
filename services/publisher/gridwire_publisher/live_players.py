"""Giving live lines their players' official ids. Names are never matched."""

from collections.abc import Mapping

from asyncpg import Record

from gridwire_core.db import sources
from gridwire_core.db.database import Connection, Database
from gridwire_core.db.queries import load_queries
from gridwire_nfl.db.games import load_parts
from gridwire_nfl.parts import PLAYERS, PLAYS, Parts
from gridwire_publisher import loader, rows, writer
from gridwire_publisher.rules.effects import Effects, version_after
from gridwire_schemas.envelope import Stamper
from gridwire_schemas.games import Play

SQL = load_queries(__file__)


async def with_player_ids(connection: Connection, parts: Parts) -> Parts:
    """An athlete whose ESPN id names no single player stays `espn:<id>`."""
    espn_ids = [line.player_id.removeprefix("espn:") for line in parts.players]
    known = {f"espn:{row['espn_id']}": row for row in await connection.fetch(SQL["players"], espn_ids)}
    players = [
        line.model_copy(update={"player_id": row["player_id"], "position": row["position"]})
        if (row := known.get(line.player_id))
        else line
        for line in parts.players
    ]
    plays = [_with_ids(play, known) if play.scorer_player_id or play.passer_player_id else play for play in parts.plays]
    return parts.with_rows(PLAYERS, sorted(players, key=lambda line: line.player_id)).with_rows(PLAYS, plays)


def _with_ids(play: Play, known: Mapping[str, Record]) -> Play:
    named = {name: known.get(getattr(play, name)) for name in ("scorer_player_id", "passer_player_id")}
    return play.model_copy(update={name: row["player_id"] for name, row in named.items() if row})


async def name_live_players(database: Database, stamper: Stamper) -> None:
    """For lines that were stored before their players were, in a game that may never change again."""
    async with database.connection() as connection:
        game_ids = await connection.fetch(SQL["games_with_nameable_lines"])
    for (game_id,) in game_ids:
        async with database.write() as connection:
            stored = await loader.lock_game_id(connection, game_id)
            if stored is None or stored.live is None:
                continue
            before = await load_parts(connection, stored.game.game_id, sources.LIVE)
            after = await with_player_ids(connection, before)
            if after == before or len(PLAYERS.keyed(after.players)) < len(after.players):
                continue
            await rows.amend_live_parts(connection, stored.game.game_id, before, after)
            version = version_after(stored.version, stamper.clock())
            live = after.added_to(stored.live).model_copy(update={"version": version})
            effects = Effects(resent_live=[live])
            effects.announce(live)
            await writer.apply(connection, effects, stamper)
