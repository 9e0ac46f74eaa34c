"""Publishing players and teams. Every season's release carries them, so each chunk keeps its own date."""

from gridwire_db.database import Connection, lock
from gridwire_db.queries import load_queries
from gridwire_publisher import ledger
from gridwire_publisher.ledger import Offer, Result
from gridwire_schemas.units import RegisterUnit

SQL = load_queries(__file__)


async def publish_register(connection: Connection, offer: Offer, unit: RegisterUnit) -> Result:
    await lock(connection, offer.name)
    part = "players" if unit.players else "teams"
    as_of = next((asset.updated_at for asset in offer.opening.release.assets if asset.dataset == part), None)
    committed = await ledger.committed_unit(connection, offer)
    stored_as_of = committed[2] if committed else None
    newest = as_of is not None and (stored_as_of is None or as_of > stored_as_of)
    # Rows are never deleted: a stored line may still name a player whom upstream has merged away.
    written = await connection.execute(SQL[f"write_{part}"], offer.value.decode(), newest)
    if newest or committed is None:
        await ledger.commit_unit(connection, offer, as_of)
    return Result("reused") if written.endswith(" 0") else Result("replaced", wrote=True)
