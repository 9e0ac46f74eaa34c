"""Locking a game, and reading all that its decision needs."""

import json
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import chain
from typing import cast

from gridwire_core.db.database import Connection
from gridwire_core.db.queries import load_queries
from gridwire_nfl.db.games import game_from_row, with_parts, with_situation
from gridwire_nfl.identity import SAME_OUTING, Identity, codes_of
from gridwire_publisher.rules.facts import Evidence, Facts, LiveFinal
from gridwire_publisher.rules.finals import inherited_final
from gridwire_publisher.rules.identity import Resolution, Stored, resolve
from gridwire_schemas.corrections import Part
from gridwire_schemas.games import Game, matchup_key
from gridwire_schemas.units import ScheduleRow

SQL = load_queries(__file__)


async def lock_teams(connection: Connection, *games: Identity) -> None:
    """A game's lock is its two teams' seasons, since it may come back in another week or with its sides swapped."""
    names = {f"team:{game.season}:{team}" for game in games for team in game.teams}
    # A publisher of the first release locks the matchup alone, and may run beside this one during an upgrade.
    names |= {f"game:{matchup_key(*game.matchup)}" for game in games}
    await connection.execute(SQL["lock"], sorted(names))


async def games_near(connection: Connection, game: Identity) -> list[Stored]:
    """The current games that this one could be, without their parts."""
    return (await _games_near_each(connection, [game]))[0]


async def _games_near_each(connection: Connection, games: Sequence[Identity]) -> list[list[Stored]]:
    wanted = [
        {
            **{name: getattr(game, name) for name in ("game_id", "season", "week", "gameday", "espn_id")},
            "away": codes_of(frozenset({game.away})),
            "home": codes_of(frozenset({game.home})),
        }
        for game in games
    ]
    found = []
    for row in await connection.fetch(SQL["near"], json.dumps(wanted, default=str), SAME_OUTING.days):
        stored = game_from_row(row)
        live = with_situation(stored, row["live_row"]) if row["live_row"] else None
        found.append(Stored(stored, live or (stored if stored.basis == "live" else None), row["publication_id"]))
    return [[one for one in found if one.game.game_id == game.game_id or game.could_be(one.identity)] for game in games]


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


async def load_evidence(connection: Connection, game_id: str) -> Evidence:
    return (await _evidence_of_each(connection, [game_id], [game_id]))[0]


async def _evidence_of_each(connection: Connection, stored_ids: list[str], offered_ids: list[str]) -> list[Evidence]:
    rows = await connection.fetch(SQL["evidence"], stored_ids, offered_ids)
    return [Evidence.model_validate_json(text) for (text,) in rows]


async def signposts_of(connection: Connection, game_ids: list[str]) -> list[Game]:
    """The ids left behind that are among these, or that lead to them."""
    return [game_from_row(row) for row in await connection.fetch(SQL["signposts"], game_ids)]


async def row_digests(connection: Connection, game_id: str) -> dict[str, str]:
    return (await row_digests_of_each(connection, [game_id]))[game_id]


async def row_digests_of_each(connection: Connection, game_ids: list[str]) -> dict[str, dict[str, str]]:
    return {game_id: json.loads(digests) for game_id, digests in await connection.fetch(SQL["digests"], game_ids)}


async def load_facts(connection: Connection, rows: Sequence[ScheduleRow], listed: Collection[str]) -> list[Facts]:
    """Locks the games that a release offers, and gives the facts of each. `listed` has all the ids in the release."""
    offered = [Identity.of(row) for row in rows]
    await lock_teams(connection, *offered)
    offered = await with_remembered_events(connection, offered)
    resolutions = [
        resolve(game, row.played, near, listed)
        for game, row, near in zip(offered, rows, await _games_near_each(connection, offered), strict=True)
    ]
    names = [game.game_id for game in offered]
    stored_ids = [found.same.game.game_id if found.same else names[at] for at, found in enumerate(resolutions)]
    evidence = await _evidence_of_each(connection, stored_ids, names)
    facts = [await _with_stored_parts(connection, *known) for known in zip(resolutions, evidence, strict=True)]
    if stored_ids == names and all(found.same for found in resolutions):
        return facts
    return await _with_earlier_ids(connection, offered, facts)


async def with_remembered_events(connection: Connection, offered: list[Identity]) -> list[Identity]:
    """A release that leaves ESPN's id blank does not unsay the one that an earlier release gave."""
    if not (blank := [game.game_id for game in offered if game.espn_id is None]):
        return offered
    events = {row["game_id"]: row["espn_id"] for row in await connection.fetch(SQL["remembered_events"], blank)}
    return [replace(game, espn_id=game.espn_id or events.get(game.game_id)) for game in offered]


async def _with_stored_parts(connection: Connection, resolution: Resolution, evidence: Evidence) -> Facts:
    same, damaged = resolution.same and await whole(connection, resolution.same), frozenset[Part]()
    if same and same.official:
        publication, found = evidence.publication, await row_digests(connection, same.game.game_id)
        published = publication.digests if publication else {}
        damaged = frozenset(cast(Part, part) for part in published | found if published.get(part) != found.get(part))
        if publication:
            attested = {"revision": publication.revision, "failed_checks": publication.failed_checks}
            same = replace(same, game=same.game.model_copy(update=attested))
    return Facts(replace(resolution, same=same), evidence, damaged)


async def _with_earlier_ids(connection: Connection, offered: list[Identity], facts: list[Facts]) -> list[Facts]:
    """A game that comes under a new id takes over the signposts and ESPN's final of those that it had before."""
    replaced = [[one.game.game_id for one in (f.resolution.same, *f.resolution.displaced) if one] for f in facts]
    signposts = await signposts_of(connection, [*(game.game_id for game in offered), *chain(*replaced)])
    seasons, events = list({str(game.season) for game in offered}), [game.espn_id for game in offered]
    rows = await connection.fetch(SQL["finals"], seasons, list(chain(*replaced)), events)
    finals = {row["game_id"]: LiveFinal.model_validate(dict(row)) for row in rows}
    stranded = {row["game_id"] for row in rows if row["stranded"]}
    completed = []
    for game, known, old_ids in zip(offered, facts, replaced, strict=True):
        if game.game_id not in old_ids:
            ids = {game.game_id, *old_ids}
            known = replace(known, signposts=[one for one in signposts if {one.game_id, one.superseded_by} & ids])
            if final := inherited_final(game, finals, old_ids, stranded):
                evidence = known.evidence.model_copy(update={"live_final": final})
                known = replace(known, evidence=evidence, inherited_final=final)
        completed.append(known)
    return completed


async def waiting_offer(connection: Connection, game_id: str) -> tuple[str, bytes] | None:
    """The opening and the unit of a game whose hold awaits a word from ESPN or an operator."""
    row = await connection.fetchrow(SQL["waiting"], game_id)
    return (row["disputed_opening"], row["disputed_unit"]) if row else None
