"""Publishing players and teams. Every season's release carries them, so each chunk keeps its own date."""

from gridwire_core.db.database import Connection, lock
from gridwire_core.db.queries import load_queries
from gridwire_publisher import ledger
from gridwire_publisher.rules.facts import Offer
from gridwire_publisher.rules.losses import loss_hold
from gridwire_publisher.rules.outcomes import Result
from gridwire_schemas.units import Player, RegisterUnit, Team

SQL = load_queries(__file__)
_KEYS = {"players": "player_id", "teams": "team"}


async def publish_register(connection: Connection, offer: Offer, unit: RegisterUnit) -> Result:
    await lock(connection, offer.name)
    part = "players" if unit.players else "teams"
    as_of = next((asset.updated_at for asset in offer.opening.release.assets if asset.dataset == part), None)
    committed = await ledger.committed_unit(connection, offer)
    stored_as_of = committed[2] if committed else None
    newest = as_of is not None and (stored_as_of is None or as_of > stored_as_of)
    names = {"part": part, "key": _KEYS[part]}
    # Rows are never deleted: a stored line may still name a player whom upstream has merged away.
    lost = await connection.fetchval(SQL["lost_columns"].format(**names), offer.value.decode())
    columns = [name for name in (Player if unit.players else Team).model_fields if name not in lost]
    # Even a file that may be older can fill a column that has nothing in it.
    empty = [] if newest else await connection.fetchval(SQL["empty_columns"].format(**names), offer.value.decode())
    if fills := bool(set(columns) & set(empty)):
        columns = [name for name in columns if name in empty]
    statement = SQL["write"].format(
        **names,
        columns=", ".join(columns),
        stored=", ".join(f"stored.{name}" for name in columns),
        offered=", ".join(f"excluded.{name}" for name in columns),
    )
    wrote = not (await connection.execute(statement, offer.value.decode(), newest or fills)).endswith(" 0")
    if newest or committed is None or (stored_as_of == as_of and committed[0] == offer.sha256):
        await ledger.commit_unit(connection, offer, as_of)
    if newest and (loss := loss_hold([], lost, [])):
        return Result.held(loss, wrote)
    return Result("replaced", wrote=True) if wrote else Result("reused")
