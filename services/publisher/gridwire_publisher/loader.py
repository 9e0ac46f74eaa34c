"""Locking a game, and reading all that its decision needs."""

import json
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import chain

from asyncpg import Record

from gridwire_core.db.database import Connection
from gridwire_core.db.games import game_from_row, with_parts, with_situation
from gridwire_core.db.league_schemas import lock_name
from gridwire_core.db.queries import load_queries
from gridwire_core.identity import GameIdentity
from gridwire_leagues.db import league_on
from gridwire_nfl.identity import SAME_OUTING, Identity, codes_of
from gridwire_nfl.league import NFL
from gridwire_publisher.rules.facts import Evidence, Facts, LiveFinal
from gridwire_publisher.rules.finals import inherited_final
from gridwire_publisher.rules.identity import Resolution, Stored, resolve
from gridwire_schemas.any_league import AnyGame, AnyRow

SQL = load_queries(__file__)
# By whether the league has `pbp`.
_EVIDENCE = {True: SQL["evidence"].replace("{pbp}", SQL["pbp"]), False: SQL["evidence"].replace("{pbp}", "null")}


async def lock_teams(connection: Connection, *games: GameIdentity) -> None:
    """A game's lock is its two teams' seasons, since it may come back in another week or with its sides swapped."""
    names = {f"team:{game.season}:{team}" for game in games for team in game.teams}
    # A publisher of the first release locks the matchup alone, and may run beside this one during an upgrade.
    names |= {f"game:{'_'.join(map(str, game.matchup))}" for game in games}
    await connection.execute(SQL["lock"], sorted(lock_name(connection, name) for name in names))


async def games_near(connection: Connection, game: GameIdentity) -> list[Stored]:
    """The current games that this one could be, without their parts."""
    return (await _games_near_each(connection, [game]))[0]


async def _games_near_each(connection: Connection, games: Sequence[GameIdentity]) -> list[list[Stored]]:
    league, found = league_on(connection), []
    for row in await _rows_near(connection, games):
        stored = game_from_row(league, row)
        live = with_situation(league, stored, row["live_row"]) if row["live_row"] else None
        found.append(Stored(stored, live or (stored if stored.basis == "live" else None), row["publication_id"]))
    known = [(one, one.identity) for one in found]
    return [[one for one, its in known if its.game_id == game.game_id or game.could_be(its)] for game in games]


async def _rows_near(connection: Connection, games: Sequence[GameIdentity]) -> list[Record]:
    if not games[0].IDS_CHANGE:
        return await connection.fetch(
            SQL["of_the_days"], [one.game_id for one in games], [one.gameday for one in games]
        )
    wanted = [
        {
            **{name: getattr(game, name) for name in ("game_id", "season", "week", "gameday", "espn_id")},
            "away": codes_of(frozenset({game.away})),
            "home": codes_of(frozenset({game.home})),
        }
        for game in games
    ]
    return await connection.fetch(SQL["near"], json.dumps(wanted, default=str), SAME_OUTING.days)


async def stored_row(connection: Connection, game_id: str) -> AnyGame | None:
    row = await connection.fetchrow(SQL["by_id"], game_id)
    return game_from_row(league_on(connection), row) if row else None


async def lock_game_id(connection: Connection, game_id: str) -> Stored | None:
    """The game that has this id now, or to which this id leads."""
    if (game := await stored_row(connection, game_id)) is None:
        return None
    if game.superseded_by:
        game = await stored_row(connection, game.superseded_by) or game
    await lock_teams(connection, identity := league_on(connection).identity(game))
    return next((one for one in await games_near(connection, identity) if one.game.game_id == game.game_id), None)


async def whole(connection: Connection, stored: Stored) -> Stored:
    """With the parts that it has, official or live."""
    if stored.official:
        return replace(stored, game=await with_parts(league_on(connection), connection, stored.game))
    if stored.live and stored.has_live_rows:
        return replace(stored, live=await with_parts(league_on(connection), connection, stored.live))
    return stored


async def load_evidence(connection: Connection, game_id: str) -> Evidence:
    return (await _evidence_of_each(connection, [game_id], [game_id]))[0]


async def _evidence_of_each(connection: Connection, stored_ids: list[str], offered_ids: list[str]) -> list[Evidence]:
    rows = await connection.fetch(_EVIDENCE[league_on(connection) is NFL], stored_ids, offered_ids)
    return [Evidence.model_validate_json(text) for (text,) in rows]


async def signposts_of(connection: Connection, game_ids: list[str]) -> list[AnyGame]:
    """The ids left behind that are among these, or that lead to them."""
    return [game_from_row(league_on(connection), row) for row in await connection.fetch(SQL["signposts"], game_ids)]


async def row_digests(connection: Connection, game_id: str) -> dict[str, str]:
    return (await row_digests_of_each(connection, [game_id]))[game_id]


async def row_digests_of_each(connection: Connection, game_ids: list[str]) -> dict[str, dict[str, str]]:
    return {game_id: json.loads(digests) for game_id, digests in await connection.fetch(SQL["digests"], game_ids)}


async def load_facts(connection: Connection, rows: Sequence[AnyRow], listed: Collection[str]) -> list[Facts]:
    """Locks the games that a release offers, and gives the facts of each. `listed` has all the ids in the release."""
    offered = [league_on(connection).identity(row) for row in rows]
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
    renamable = [game for game in offered if isinstance(game, Identity)]
    if not renamable or (stored_ids == names and all(found.same for found in resolutions)):
        return facts
    return await _with_earlier_ids(connection, renamable, facts)


async def with_remembered_events(connection: Connection, offered: list[GameIdentity]) -> list[GameIdentity]:
    """A release that leaves ESPN's id blank does not unsay the one that an earlier release gave."""
    if not (blank := [game.game_id for game in offered if game.IDS_CHANGE and game.espn_id is None]):
        return offered
    events = {row["game_id"]: row["espn_id"] for row in await connection.fetch(SQL["remembered_events"], blank)}
    return [
        replace(game, espn_id=game.espn_id or events.get(game.game_id)) if isinstance(game, Identity) else game
        for game in offered
    ]


async def _with_stored_parts(connection: Connection, resolution: Resolution, evidence: Evidence) -> Facts:
    same, damaged = resolution.same and await whole(connection, resolution.same), frozenset[str]()
    if same and same.official:
        publication, found = evidence.publication, await row_digests(connection, same.game.game_id)
        published = publication.digests if publication else {}
        damaged = frozenset(part for part in published | found if published.get(part) != found.get(part))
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
