"""Locking a game, and reading all that its decision needs."""

import json
from dataclasses import replace
from typing import cast

from gridwire_core.db.database import Connection
from gridwire_core.db.queries import load_queries
from gridwire_nfl.db.games import game_from_row, with_parts, with_situation
from gridwire_nfl.identity import SAME_OUTING, Identity, codes_of
from gridwire_publisher.rules.facts import Evidence, Facts, Offer
from gridwire_publisher.rules.identity import Stored, resolve
from gridwire_schemas.corrections import Part
from gridwire_schemas.games import Game, matchup_key
from gridwire_schemas.units import GameUnit

SQL = load_queries(__file__)


async def lock_teams(connection: Connection, *games: Identity) -> None:
    """A game's lock is its two teams' seasons, since it may come back in another week or with its sides swapped."""
    names = {f"team:{game.season}:{team}" for game in games for team in game.teams}
    # A publisher of the first release locks the matchup alone, and may run beside this one during an upgrade.
    names |= {f"game:{matchup_key(*game.matchup)}" for game in games}
    await connection.execute(SQL["lock"], sorted(names))


async def games_near(connection: Connection, game: Identity) -> list[Stored]:
    """The current games that this one could be, without their parts."""
    teams = (codes_of(frozenset({team})) for team in (game.away, game.home))
    wanted = (game.game_id, game.season, game.week, game.gameday, SAME_OUTING.days, game.espn_id, *teams)
    near = []
    for row in await connection.fetch(SQL["near"], *wanted):
        stored = game_from_row(row)
        live = with_situation(stored, row["live_row"]) if row["live_row"] else None
        near.append(Stored(stored, live or (stored if stored.basis == "live" else None), row["publication_id"]))
    return [one for one in near if one.game.game_id == game.game_id or game.could_be(one.identity)]


async def stored_row(connection: Connection, game_id: str) -> Game | None:
    row = await connection.fetchrow(SQL["by_id"], game_id)
    return game_from_row(row) if row else None


async def lock_game_id(connection: Connection, game_id: str) -> Stored | None:
    """The game that has this id now, or to which this id leads."""
    if (game := await stored_row(connection, game_id)) is None:
        return None
    if game.superseded_by:
        game = await stored_row(connection, game.superseded_by) or game
    await lock_teams(connection, identity := Identity.of(game))
    return next((one for one in await games_near(connection, identity) if one.game.game_id == game.game_id), None)


async def whole(connection: Connection, stored: Stored) -> Stored:
    """With the parts that it has, official or live."""
    if stored.official:
        return replace(stored, game=await with_parts(connection, stored.game))
    if stored.live and stored.has_live_rows:
        return replace(stored, live=await with_parts(connection, stored.live))
    return stored


async def load_evidence(connection: Connection, game_id: str, unit: str | None = None) -> Evidence:
    """`unit` is the id that a release gives the game, where that is not the stored one."""
    return Evidence.model_validate_json(await connection.fetchval(SQL["evidence"], game_id, unit or game_id))


async def signposts_of(connection: Connection, game_ids: list[str]) -> list[Game]:
    """The ids left behind that are among these, or that lead to them."""
    return [game_from_row(row) for row in await connection.fetch(SQL["signposts"], game_ids)]


async def row_digests(connection: Connection, game_id: str) -> dict[str, str]:
    digests: dict[str, str] = json.loads(await connection.fetchval(SQL["digests"], game_id))
    return digests


async def load_facts(connection: Connection, offer: Offer, unit: GameUnit) -> Facts:
    offered = Identity.of(unit.schedule)
    await lock_teams(connection, offered)
    resolution = resolve(offered, unit.schedule.played, await games_near(connection, offered), offer.opening.units)
    same = resolution.same and await whole(connection, resolution.same)
    evidence = await load_evidence(connection, same.game.game_id if same else offer.name, offer.name)
    signposts, damaged = [], frozenset[Part]()
    if same is None or same.game.game_id != offer.name:
        replaced = [one.game.game_id for one in (same, *resolution.displaced) if one]
        signposts = await signposts_of(connection, [offer.name, *replaced])
    if same and same.official:
        publication, found = evidence.publication, await row_digests(connection, same.game.game_id)
        published = publication.digests if publication else {}
        damaged = frozenset(cast(Part, part) for part in published | found if published.get(part) != found.get(part))
        if publication:
            attested = {"revision": publication.revision, "failed_checks": publication.failed_checks}
            same = replace(same, game=same.game.model_copy(update=attested))
    return Facts(replace(resolution, same=same), evidence, damaged, signposts)


async def waiting_offer(connection: Connection, game_id: str) -> tuple[str, bytes] | None:
    """The opening and the unit of a game whose hold awaits a word from ESPN or an operator."""
    row = await connection.fetchrow(SQL["waiting"], game_id)
    return (row["disputed_opening"], row["disputed_unit"]) if row else None
