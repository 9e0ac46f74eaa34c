"""Publishing official games, inside one transaction: load, decide, apply."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from gridwire_core.db.database import Connection
from gridwire_core.identity import GameIdentity
from gridwire_leagues.db import league_on
from gridwire_publisher import ledger, loader, moments, writer
from gridwire_publisher.rules.effects import Effects
from gridwire_publisher.rules.facts import Facts, Offer
from gridwire_publisher.rules.games import decide
from gridwire_publisher.rules.outcomes import Result, add_effects, result_of
from gridwire_schemas.any_league import AnyRow, AnyUnit
from gridwire_schemas.envelope import Stamper
from gridwire_schemas.leagues import LeagueUnit
from gridwire_schemas.releases import RunOpened

_NOTHING_KNOWN = Facts()


async def publish_game(connection: Connection, offer: Offer, unit: AnyUnit, simulated: bool) -> Result:
    (facts,) = await loader.load_facts(connection, [unit.schedule], offer.opening.units)
    if isinstance(unit, LeagueUnit) and unit.unread and _has_word_of_a_result(facts):
        return Result("reused")
    decision, effects = decide(offer, unit, facts), Effects()
    add_effects(effects, offer, decision, facts, simulated)
    await writer.apply(connection, effects, offer.stamper)
    await moments.tell_of_result(connection, facts, effects, offer.stamper)
    return result_of(decision, facts)


def _has_word_of_a_result(facts: Facts) -> bool:
    same, hold = facts.resolution.same, facts.evidence.hold
    return bool((same and same.official) or (hold and hold.score))


@dataclass(frozen=True)
class NewGame:
    """A game that was decided before its lock was taken, as if nothing were known of it."""

    offer: Offer
    row: AnyRow
    effects: Effects
    result: Result

    @classmethod
    def of(cls, offer: Offer, unit: AnyUnit, simulated: bool) -> Self:
        decision, effects = decide(offer, unit, _NOTHING_KNOWN), Effects()
        add_effects(effects, offer, decision, _NOTHING_KNOWN, simulated)
        return cls(offer, unit.schedule, effects, result_of(decision, _NOTHING_KNOWN))


async def publish_new_games(connection: Connection, games: Sequence[NewGame]) -> dict[str, Result]:
    """Those of a run's games of which, under their locks, nothing is known indeed, and that repeat no other."""
    first = games[0].offer
    all_facts = await loader.load_facts(connection, [game.row for game in games], first.opening.units)
    effects, results, seen = Effects(), {}, list[GameIdentity]()
    for game, facts in zip(games, all_facts, strict=True):
        identity = first.league.identity(game.row)
        if facts == _NOTHING_KNOWN and not any(map(identity.could_be, seen)):
            effects.extend(game.effects)
            results[game.offer.name] = game.result
        seen.append(identity)
    await writer.apply(connection, effects, first.stamper)
    return results


async def reconsider(connection: Connection, game_id: str, stamper: Stamper, simulated: bool) -> Result | None:
    """Decide a held game again, now that ESPN's final has changed or an operator has spoken."""
    if (waiting := await loader.waiting_offer(connection, game_id)) is None:
        return None
    offer = Offer(
        league_on(connection), RunOpened.model_validate_json(waiting[0]), game_id, waiting[1], stamper.clock(), stamper
    )
    try:
        await ledger.hold_gate_open(connection, offer.opening, offer.now)
    except ledger.NoLongerAdmitted:
        return None
    return await publish_game(connection, offer, offer.league.shapes.unit.model_validate_json(offer.value), simulated)
