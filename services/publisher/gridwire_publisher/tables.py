"""Publishing the units of the table lanes, each in one transaction: load, decide, apply."""

from gridwire_core.db.database import Connection, Database, lock
from gridwire_core.db.queries import load_queries
from gridwire_nfl.relations.tables import RELATIONS_OF_LANES, SNAP_COUNTS
from gridwire_publisher import ledger
from gridwire_publisher.packed_rows import replace_rows, stored_rows
from gridwire_publisher.rules.facts import UNDATED, Hold, Offer
from gridwire_publisher.rules.outcomes import Result
from gridwire_publisher.rules.packed import decide_table
from gridwire_schemas.attestations import HoldKind
from gridwire_schemas.envelope import InvalidEvent
from gridwire_schemas.releases import RunOpened
from gridwire_schemas.units import TableUnit

SQL = load_queries(__file__)


def _relations_of(lane: str) -> list[str]:
    return [relation.name for relation in RELATIONS_OF_LANES.get(lane, ())]


async def publish_table(connection: Connection, offer: Offer, unit: TableUnit) -> Result:
    release = offer.opening.release
    relation = next((one for one in RELATIONS_OF_LANES.get(release.lane, ()) if one.name == unit.relation), None)
    if relation is None:
        raise InvalidEvent(f"the {release.lane} lane has no such table")
    await lock(connection, f"{relation.name}:{unit.season}")
    stored = await stored_rows(connection, relation.name, unit.season, unit.scope)
    replacement, hold = decide_table(relation, unit, stored, release.release_id, dated=offer.released_at is not None)
    if replacement:
        await replace_rows(connection, [replacement])
        if relation.keeps_history:
            await connection.execute(SQL["record_depth_chart"], unit.season, *unit.scope)
    if hold is None:
        await ledger.commit_unit(connection, offer, offer.released_at)
        return Result("replaced" if stored else "inserted", wrote=True) if replacement else Result("reused")
    # A unit that has lost something is not noted, so that every run's receipt says so.
    if hold is not UNDATED:
        await ledger.forget_unit(connection, offer)
    return Result.held(hold, wrote=replacement is not None)


async def absent_units(database: Database, opening: RunOpened) -> dict[str, Result | None]:
    """Stored rows that a release lacks stay as they are."""
    async with database.connection() as connection:
        stored = await connection.fetchval(SQL["units"], _relations_of(opening.release.lane), opening.release.season)
    hold = Hold(HoldKind.MISSING_FROM_RELEASE, "the newest release does not have these rows")
    return {name: Result.held(hold) for name in stored if name not in opening.units}


async def gather_roster_ids(database: Database, season: int) -> None:
    async with database.write() as connection:
        await lock(connection, f"roster_ids:{season}")
        await connection.execute(SQL["gather_roster_ids"], season)


async def match_snaps(database: Database, opening: RunOpened) -> None:
    """The snaps, the rosters and the players each do this as their runs close, so it matters not which came first."""
    async with database.connection() as connection:
        seasons = await connection.fetchval(SQL["seasons_with_snaps"], opening.release.season, opening.run_id)
    for season in seasons:
        async with database.write() as connection:
            await lock(connection, f"{SNAP_COUNTS.name}:{season}")
            await connection.execute(SQL["match_snaps"], season)


async def lift_guard(connection: Connection, lane: str, season: int) -> bool:
    """The lane's next run of the season is taken as it is, whatever it loses. Says whether anything is stored."""
    return bool(await connection.fetchval(SQL["lift_guard"], lane, _relations_of(lane), season))
