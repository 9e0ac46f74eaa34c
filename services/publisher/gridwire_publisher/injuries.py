"""Publishing injury reports. Upstream keeps no history, so a report is only ever appended."""

from collections.abc import Sequence

from pydantic_core import to_json

from gridwire_core.db.database import Connection, Database, lock
from gridwire_core.db.outbox import announce
from gridwire_core.db.queries import load_queries
from gridwire_publisher import ledger, moments
from gridwire_publisher.rules.effects import version_after
from gridwire_publisher.rules.facts import UNDATED, Hold, Offer
from gridwire_publisher.rules.losses import keep_lost_entries
from gridwire_publisher.rules.outcomes import Result
from gridwire_schemas import topics
from gridwire_schemas.attestations import HoldKind
from gridwire_schemas.envelope import Stamper
from gridwire_schemas.injuries import Injury, InjuryChange, InjuryReport, report_key
from gridwire_schemas.releases import RunOpened
from gridwire_schemas.units import InjuryUnit

SQL = load_queries(__file__)


def injury_changes(before: Sequence[Injury], after: Sequence[Injury]) -> list[InjuryChange]:
    old, new = {entry.player_id: entry for entry in before}, {entry.player_id: entry for entry in after}
    return [
        InjuryChange(
            player_id=player,
            kind="listed" if player not in old else "not_listed" if player not in new else "changed",
            before=old.get(player),
            after=new.get(player),
        )
        for player in sorted(old | new)
        if _condition(old.get(player)) != _condition(new.get(player))
    ]


def _condition(entry: Injury | None) -> Injury | None:
    return entry and entry.model_copy(update={"name": None, "position": None, "date_modified": None})


async def lock_report(connection: Connection, season: int, week: int, team: str) -> InjuryReport | None:
    await lock(connection, f"injuries:{report_key(season, week, team)}")
    head = await connection.fetchval(SQL["head"], season, week, team)
    return InjuryReport.model_validate_json(head) if head else None


async def publish_report(connection: Connection, offer: Offer, unit: InjuryUnit) -> Result:
    head = await lock_report(connection, unit.season, unit.week, unit.team)
    players, loss = keep_lost_entries(head.players if head else [], unit)
    changes = injury_changes(head.players if head else [], players)
    if head and changes and offer.released_at is None:
        return Result.held(UNDATED)
    # A unit that has lost something is not noted, so that every run's receipt says so.
    await (ledger.forget_unit(connection, offer) if loss else ledger.commit_unit(connection, offer, offer.released_at))
    if not changes and (head or loss):
        redated = await _keep_dates(connection, unit, offer.released_at is not None)
        return Result.held(loss, redated) if loss else Result("replaced" if redated else "reused", wrote=redated)
    report = InjuryReport(
        season=unit.season,
        week=unit.week,
        team=unit.team,
        players=players,
        game_id=await connection.fetchval(SQL["game_id"], unit.season, unit.week, unit.team),
        version=version_after(head.version if head else 0, offer.now),
        revision=head.revision + 1 if head else 1,
        first_seen_at=offer.now,
        release_id=offer.opening.release.release_id,
        changes=changes,
    )
    await connection.execute(SQL["append"], report.model_dump_json())
    await _point_head_at(connection, report, offer.stamper)
    if offer.released_at:
        await moments.tell_of_report(connection, report, offer.released_at, offer.stamper)
    await _keep_dates(connection, unit, overwrite=True)
    if loss:
        return Result.held(loss, wrote=True)
    return Result("replaced" if head else "inserted", wrote=True)


async def _keep_dates(connection: Connection, unit: InjuryUnit, overwrite: bool) -> bool:
    """Says whether any changed."""
    dates = to_json({entry.player_id: entry.date_modified for entry in unit.players if entry.date_modified}).decode()
    return bool(await connection.fetchval(SQL["keep_dates"], unit.season, unit.week, unit.team, dates, overwrite))


async def absent_reports(database: Database, opening: RunOpened) -> dict[str, Result | None]:
    """A stored report that a release lacks stays as it is, since absence does not say that nobody is hurt."""
    async with database.connection() as connection:
        stored = [report_key(*key) for key in await connection.fetch(SQL["stored"], opening.release.season)]
    hold = Hold(HoldKind.MISSING_FROM_RELEASE, "the newest release does not have this report")
    return {key: Result.held(hold) for key in stored if key not in opening.units}


async def link_reports(database: Database, season: int, stamper: Stamper) -> None:
    """Give reports their games' ids. Both lanes do this as a run closes, so it matters not which came first."""
    async with database.connection() as connection:
        unlinked = await connection.fetch(SQL["unlinked"], season)
    for key in unlinked:
        async with database.write() as connection:
            head = await lock_report(connection, *key)
            game_id = await connection.fetchval(SQL["game_id"], *key)
            if head and head.game_id != game_id:
                linked = {"game_id": game_id, "version": version_after(head.version, stamper.clock())}
                await _point_head_at(connection, head.model_copy(update=linked), stamper)


async def _point_head_at(connection: Connection, report: InjuryReport, stamper: Stamper) -> None:
    key = (report.season, report.week, report.team)
    await connection.execute(SQL["move_head"], *key, report.revision, report.game_id, report.version)
    await announce(connection, topics.INJURIES, report.key, report, stamper)
