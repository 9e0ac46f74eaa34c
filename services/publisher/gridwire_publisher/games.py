"""Publishing one official game, inside one transaction: load, decide, apply."""

from datetime import datetime

from gridwire_core.db.database import Connection
from gridwire_publisher import ledger, loader, writer
from gridwire_publisher.rules.decision import decide
from gridwire_publisher.rules.effects import Effects
from gridwire_publisher.rules.facts import Offer
from gridwire_publisher.rules.outcomes import Result, add_effects, result_of
from gridwire_schemas.releases import RunOpened
from gridwire_schemas.units import GameUnit


async def publish_game(connection: Connection, offer: Offer, unit: GameUnit, simulated: bool) -> Result:
    facts = await loader.load_facts(connection, offer, unit)
    decision, effects = decide(offer, unit, facts), Effects()
    add_effects(effects, offer, decision, facts, simulated)
    await writer.apply(connection, effects, offer.now)
    return result_of(decision, facts)


async def reconsider(connection: Connection, game_id: str, now: datetime, simulated: bool) -> Result | None:
    """Decide a held game again, now that ESPN's final has changed or an operator has spoken."""
    if (waiting := await loader.waiting_offer(connection, game_id)) is None:
        return None
    opening, value = RunOpened.model_validate_json(waiting[0]), waiting[1]
    try:
        await ledger.hold_gate_open(connection, opening, now)
    except ledger.NoLongerAdmitted:
        return None
    return await publish_game(
        connection, Offer(opening, game_id, value, now), GameUnit.model_validate_json(value), simulated
    )
