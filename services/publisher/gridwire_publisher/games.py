"""Publishing official games, inside one transaction: load, decide, apply."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from gridwire_core.db.database import Connection
from gridwire_nfl.identity import Identity
from gridwire_nfl.league import NFL
from gridwire_publisher import ledger, loader, moments, writer
from gridwire_publisher.rules.decision import decide
from gridwire_publisher.rules.effects import Effects
from gridwire_publisher.rules.facts import Facts, Offer
from gridwire_publisher.rules.outcomes import Result, add_effects, result_of
from gridwire_schemas.envelope import Stamper
from gridwire_schemas.releases import RunOpened
from gridwire_schemas.units import GameUnit, ScheduleRow

_NOTHING_KNOWN = Facts()


async def publish_game(connection: Connection, offer: Offer, unit: GameUnit, simulated: bool) -> Result:
    (facts,) = await loader.load_facts(connection, [unit.schedule], offer.opening.units)
    decision, effects = decide(offer, unit, facts), Effects()
    add_effects(effects, offer, decision, facts, simulated)
    await writer.apply(connection, effects, offer.stamper)
    await moments.tell_of_result(connection, facts, effects, offer.stamper)
    return result_of(decision, facts)


@dataclass(frozen=True)
class NewGame:
    """A game that was decided before its lock was taken, as if nothing were known of it."""

    offer: Offer
    row: ScheduleRow
    effects: Effects
    result: Result

    @classmethod
    def of(cls, offer: Offer, unit: GameUnit, simulated: bool) -> Self:
        decision, effects = decide(offer, unit, _NOTHING_KNOWN), Effects()
        add_effects(effects, offer, decision, _NOTHING_KNOWN, simulated)
        return cls(offer, unit.schedule, effects, result_of(decision, _NOTHING_KNOWN))


async def publish_new_games(connection: Connection, games: Sequence[NewGame]) -> dict[str, Result]:
    """Those of a run's games of which, under their locks, nothing is known indeed, and that repeat no other."""
    first = games[0].offer
    all_facts = await loader.load_facts(connection, [game.row for game in games], first.opening.units)
    effects, results, seen = Effects(), {}, list[Identity]()
    for game, facts in zip(games, all_facts, strict=True):
        identity = Identity.of(game.row)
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
    offer = Offer(NFL, RunOpened.model_validate_json(waiting[0]), game_id, waiting[1], stamper.clock(), stamper)
    try:
        await ledger.hold_gate_open(connection, offer.opening, offer.now)
    except ledger.NoLongerAdmitted:
        return None
    return await publish_game(connection, offer, GameUnit.model_validate_json(offer.value), simulated)
