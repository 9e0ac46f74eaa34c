"""Publishing official games, inside one transaction: load, decide, apply."""

import asyncio
from collections.abc import Sequence

from gridwire_core.db.database import Connection
from gridwire_nfl.identity import Identity
from gridwire_nfl.league import NFL
from gridwire_publisher import ledger, loader, writer
from gridwire_publisher.rules.decision import decide
from gridwire_publisher.rules.effects import Effects
from gridwire_publisher.rules.facts import Offer
from gridwire_publisher.rules.identity import Resolution
from gridwire_publisher.rules.outcomes import Result, add_effects, result_of
from gridwire_schemas.envelope import Stamper
from gridwire_schemas.releases import RunOpened
from gridwire_schemas.units import GameUnit


async def publish_game(connection: Connection, offer: Offer, unit: GameUnit, simulated: bool) -> Result:
    (facts,) = await loader.load_facts(connection, [unit.schedule], offer.opening.units)
    decision, effects = decide(offer, unit, facts), Effects()
    add_effects(effects, offer, decision, facts, simulated)
    await writer.apply(connection, effects, offer.stamper)
    return result_of(decision, facts)


async def publish_new_games(
    connection: Connection, offers: Sequence[tuple[Offer, GameUnit]], simulated: bool
) -> dict[str, Result]:
    """The same, for those of a run's games that have nothing to do with a stored game or with each other."""
    first, _ = offers[0]
    all_facts = await loader.load_facts(connection, [unit.schedule for _, unit in offers], first.opening.units)
    effects, results, seen = Effects(), {}, list[Identity]()
    for (offer, unit), facts in zip(offers, all_facts, strict=True):
        game = Identity.of(unit.schedule)
        if facts.resolution == Resolution() and not facts.signposts and not any(map(game.could_be, seen)):
            decision = decide(offer, unit, facts)
            add_effects(effects, offer, decision, facts, simulated)
            results[offer.name] = result_of(decision, facts)
            # Lets a live snapshot by.
            await asyncio.sleep(0)
        seen.append(game)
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
