"""Publishing a team's running list of injuries. Upstream keeps no history, so a list is only ever appended."""

from gridwire_core.db.database import Connection, lock
from gridwire_core.db.outbox import announce
from gridwire_core.db.queries import load_queries
from gridwire_publisher import ledger
from gridwire_publisher.rules.effects import version_after
from gridwire_publisher.rules.facts import UNDATED, Hold, Offer
from gridwire_publisher.rules.injuries import injury_changes, keep_lost_entries
from gridwire_publisher.rules.outcomes import Result
from gridwire_schemas import topics
from gridwire_schemas.attestations import HoldKind
from gridwire_schemas.team_injuries import AilmentChange, TeamInjuries, TeamInjuriesUnit

SQL = load_queries(__file__)


async def publish_team_injuries(connection: Connection, offer: Offer, unit: TeamInjuriesUnit) -> Result:
    await lock(connection, f"injuries:{unit.team}")
    text = await connection.fetchval(SQL["newest"], unit.team)
    head = TeamInjuries.model_validate_json(text) if text else None
    players, loss = keep_lost_entries(head.players if head else [], unit)
    changes = injury_changes(head.players if head else [], players, AilmentChange)
    if head and changes and offer.released_at is None:
        return Result.held(UNDATED)
    # Marks are kept by season, and a team has one list for all seasons.
    if head and changes and await connection.fetchval(SQL["outdated"], offer.opening.release.lane, offer.released_at):
        return Result.held(Hold(HoldKind.OURS_KEPT, "a newer list has been read, under another season"))
    await (ledger.forget_unit(connection, offer) if loss else ledger.commit_unit(connection, offer, offer.released_at))
    if not changes and (head or loss):
        return Result.held(loss) if loss else Result("reused")
    listed = TeamInjuries(
        team=unit.team,
        version=version_after(head.version if head else 0, offer.now),
        revision=head.revision + 1 if head else 1,
        first_seen_at=offer.now,
        release_id=offer.opening.release.release_id,
        players=players,
        changes=changes,
    )
    await connection.execute(SQL["append"], listed.model_dump_json())
    await announce(connection, topics.INJURIES, unit.team, listed, offer.stamper)
    return Result.held(loss, wrote=True) if loss else Result("replaced" if head else "inserted", wrote=True)
