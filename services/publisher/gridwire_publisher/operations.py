"""What an operator can ask of the publisher's tables."""

from dataclasses import dataclass
from datetime import datetime

from gridwire_core.db.database import Connection, Database
from gridwire_core.db.queries import load_queries
from gridwire_core.errors import GridwireError
from gridwire_core.identity import GameIdentity
from gridwire_leagues.db import league_on
from gridwire_publisher import ledger, loader, moments, tables, writer
from gridwire_publisher.games import reconsider
from gridwire_publisher.rules.effects import Effects, Versions
from gridwire_publisher.rules.facts import score_of
from gridwire_publisher.rules.identity import Stored
from gridwire_publisher.rules.outcomes import supersede
from gridwire_schemas.attestations import Attestation, HoldKind, Score
from gridwire_schemas.base import GAME_ID, NFL
from gridwire_schemas.envelope import Stamper

SQL = load_queries(__file__)


@dataclass(frozen=True)
class Act:
    """Who, why and when."""

    operator: str
    reason: str
    stamper: Stamper
    simulated: bool = False

    def review_of(self, game_id: str, **what: object) -> Attestation:
        stamp = {"attestation_id": self.stamper.new_id(), "attested_at": self.stamper.clock()}
        signed = {"kind": "review", "reviewer": self.operator, "detail": self.reason}
        return Attestation.model_validate({"game_id": game_id, **stamp, **signed, **what})


async def review(database: Database, game_id: str, score: Score | None, act: Act) -> bool:
    """Vouch for a score, or without one accept what else is in doubt. Says whether a held result is now published."""
    async with database.write() as connection:
        if (stored := await loader.lock_game_id(connection, game_id)) is None:
            raise GridwireError(f"No game {game_id} is stored.{_hint(connection, game_id)}")
        game_id, evidence = stored.game.game_id, await loader.load_evidence(connection, stored.game.game_id)
        hold = evidence.hold
        offered = hold.score if hold and hold.hold in (HoldKind.SCORE_DISPUTE, HoldKind.SCORE_CONFLICT) else None
        official = [one for one in (score_of(stored.game), offered) if one]
        if not official:
            raise GridwireError(f"{game_id} has no official result to review yet.")
        if (score or not stored.official) and score not in official:
            scores = " or ".join(map(str, official))
            raise GridwireError(
                f"The official score of {game_id} is {scores}. To vouch for it, pass --score {official[0]}."
            )
        claimed = [*official, *([evidence.live_final.score] if evidence.live_final else [])]
        # Only the newest review of a score is read, so it carries on what the one before has rejected.
        if (earlier := evidence.vouch) and earlier.score == score:
            claimed += [one for one in earlier.against or () if one not in claimed]
        against = [one for one in claimed if one != score] if score else None
        vouch = act.review_of(game_id, revision=stored.game.revision, score=score, against=against)
        await writer.attest(connection, [vouch], act.stamper)
    return await _publishes(database, game_id, act)


async def call_off(database: Database, game_id: str, act: Act) -> str | None:
    """Record that a game will not be played. One that repeats another is withdrawn, and that other's id returned."""
    async with database.write() as connection:
        stored = await loader.lock_game_id(connection, game_id)
        game_id = (stored.identity if stored else await _identity(connection, game_id)).game_id
        hold = (await loader.load_evidence(connection, game_id)).hold
        has_a_score = (stored and stored.official) or (hold and hold.score)
        if not has_a_score:
            await writer.attest(connection, [act.review_of(game_id, not_played=True)], act.stamper)
            return None
        if not await _rivals(connection, await _identity(connection, game_id)):
            raise GridwireError(f"{game_id} has an official score, so it was played.")
    return await withdraw(database, game_id, None, act)


async def withdraw(database: Database, game_id: str, successor: str | None, act: Act) -> str:
    """Take back a duplicate, stored or only offered. Its history and evidence stay. Returns the real game's id."""
    async with database.write() as connection:
        duplicate = await _identity(connection, game_id)
        await loader.lock_teams(connection, duplicate)
        rivals = await _rivals(connection, duplicate)
        successor = _chosen(game_id, rivals, successor)
        effects = Effects(attestations=[act.review_of(game_id, not_played=True, rival=successor)])
        near = await loader.games_near(connection, duplicate)
        if stored := next((one for one in near if one.game.game_id == game_id), None):
            await _withdraw_stored(connection, effects, stored, rivals[successor], act.stamper.clock())
        await writer.apply(connection, effects, act.stamper)
        await moments.tell_of_withdrawal(connection, game_id, act.stamper)
    await _publishes(database, successor, act)
    return successor


async def _withdraw_stored(
    connection: Connection, effects: Effects, stored: Stored, successor: GameIdentity, now: datetime
) -> None:
    game, signposts = stored.identity, await loader.signposts_of(connection, [stored.game.game_id])
    versions = Versions(max([stored.version, *(one.version for one in signposts)]), now)
    effects.cleared.append(game.game_id)
    supersede(effects, [stored], signposts, successor.game_id, versions)
    if game.teams == successor.teams:
        await connection.execute(SQL["share_final"], game.game_id, successor.game_id, game.home != successor.home)


def _chosen(game_id: str, rivals: dict[str, GameIdentity], successor: str | None) -> str:
    if not rivals:
        raise GridwireError(f"{game_id} repeats no other game, so there is nothing to withdraw it in favour of.")
    if successor is None and len(rivals) == 1:
        return next(iter(rivals))
    if successor not in rivals:
        raise GridwireError(f"{game_id} may repeat {' or '.join(rivals)}. Name the real one with --for.")
    return successor


async def _identity(connection: Connection, game_id: str) -> GameIdentity:
    if (text := await connection.fetchval(SQL["fixture"], game_id)) is None:
        raise GridwireError(f"No game {game_id} is stored, or on any schedule.{_hint(connection, game_id)}")
    league = league_on(connection)
    fixture = league.shapes.fixture.model_validate_json(text)
    (game,) = await loader.with_remembered_events(connection, [league.identity(fixture)])
    return game


def _hint(connection: Connection, game_id: str) -> str:
    name = league_on(connection).name
    return "" if name == NFL and GAME_ID.fullmatch(game_id) else f" Only {name} was searched: check --league."


async def _rivals(connection: Connection, game: GameIdentity) -> dict[str, GameIdentity]:
    """Stored games that it could be, and offered ones that are held because of it."""
    rivals = {one.game.game_id: one.identity for one in await loader.games_near(connection, game)}
    for (held,) in await connection.fetch(SQL["held_by"], game.game_id):
        rivals[held] = await _identity(connection, held)
    for query in ("shares_players", "repeats") if game.IDS_CHANGE else ("repeats",):
        for (other,) in await connection.fetch(SQL[query], game.game_id):
            rivals[other] = await _identity(connection, other)
    rivals.pop(game.game_id, None)
    # Sides that are swapped make a game look like its return fixture too, which is in another week.
    return {name: one for name, one in rivals.items() if game.clashes_with(one)} or rivals


async def _publishes(database: Database, game_id: str, act: Act) -> bool:
    # In a transaction of its own, since the gate's lock must be taken before the game's.
    async with database.write() as connection:
        result = await reconsider(connection, game_id, act.stamper, act.simulated)
    return result is not None and result.wrote


async def reset_marks(database: Database, lane: str, season: int, operator: str, reason: str) -> list[str]:
    """Forget a season's marks, so that an older release is admitted. Returns the datasets that had one."""
    async with database.write() as connection:
        await ledger.lock_marks(connection, lane, season)
        datasets: list[str] | None = await connection.fetchval(SQL["reset_marks"], lane, season, reason, operator)
        if database.league == NFL and await tables.lift_guard(connection, lane, season):
            return datasets or [lane]
    return datasets or []
