"""The controller: one sweep from evidence to verdicts, alarms and repairs."""

from dataclasses import astuple, dataclass
from datetime import datetime, timedelta
from itertools import groupby
from typing import Any

from pydantic_core import to_json, to_jsonable_python

from gridwire_core.db.database import Connection, Database, lock
from gridwire_core.db.outbox import announce
from gridwire_core.db.queries import load_queries
from gridwire_core.settings import CONTROLLER_IDENTITY, BadSettings, Settings
from gridwire_health.evidence import Evidence, gather
from gridwire_health.plan import Plan, make_plan
from gridwire_health.rules.lanes import notice
from gridwire_health.rules.repairs import Limitation
from gridwire_schemas import topics
from gridwire_schemas.envelope import Stamper
from gridwire_schemas.health import Heartbeat, Verdict
from gridwire_schemas.releases import RepairRequested

SQL = load_queries(__file__)

CLOCKS_MAY_DIFFER = timedelta(seconds=60)
CONTROLLER_LOCK = "health.controller"


def may_write(settings: Settings) -> bool:
    """Two settings, so that a copied environment file cannot turn another process into a controller."""
    if settings.health_controller_write != "enabled":
        return False
    if settings.service_identity != CONTROLLER_IDENTITY:
        raise BadSettings(
            f"GRIDWIRE_HEALTH_CONTROLLER_WRITE=enabled needs GRIDWIRE_SERVICE_IDENTITY={CONTROLLER_IDENTITY}"
        )
    return True


@dataclass(frozen=True)
class Sweep:
    dry_run: bool
    swept_at: datetime
    plan: Plan
    evidence: Evidence | None
    """None if the sweep did not trust its own clock, and judged nothing."""

    def as_json(self) -> dict[str, Any]:
        shown = {
            name: getattr(self.plan, name)
            for name in ("states", "findings", "lanes", "tables", "limitations", "repairs", "verdicts")
        }
        report: dict[str, Any] = to_jsonable_python({"dry_run": self.dry_run, "swept_at": self.swept_at, **shown})
        return report


async def sweep(database: Database, settings: Settings, stamper: Stamper, audit: bool = True) -> Sweep:
    """Without `audit`, only new publications and open findings have their rows probed."""
    if not may_write(settings):
        return await _consider(database, settings, stamper, audit, dry_run=True)
    async with database.write() as connection:
        # Taken before the evidence is read, so a second controller judges what the first has written.
        await connection.execute(SQL["limit_hold"])
        await lock(connection, CONTROLLER_LOCK)
        done = await _consider(database, settings, stamper, audit, dry_run=False)
        if done.evidence:
            await _write_verdicts(connection, done.plan, done.evidence, stamper)
            await _write_lanes(connection, done.plan, done.evidence, settings, stamper)
            await _write_repairs(connection, done.plan, stamper)
        await _write_heartbeat(connection, done, settings, stamper)
    return done


async def _consider(database: Database, settings: Settings, stamper: Stamper, audit: bool, dry_run: bool) -> Sweep:
    async with database.read() as connection:
        database_now, now = await connection.fetchval(SQL["now"]), stamper.clock()
        if abs(now - database_now) > CLOCKS_MAY_DIFFER:
            detail = f"this clock and the database's differ by {abs(now - database_now).total_seconds():.0f} seconds"
            return Sweep(dry_run, database_now, Plan(limitations=[Limitation(kind="clock_skew", detail=detail)]), None)
        evidence = await gather(connection, settings, now, audit)
    return Sweep(dry_run, database_now, make_plan(evidence, settings, now, stamper.new_id), evidence)


async def _write_verdicts(connection: Connection, plan: Plan, evidence: Evidence, stamper: Stamper) -> None:
    await connection.execute(SQL["add_verdicts"], to_json(plan.verdicts).decode())
    heads = [
        {**vars(head.fixture), **vars(head.entry), "due_at": head.due_at, "superseded_by": head.superseded_by}
        for head in plan.heads
    ]
    await connection.execute(SQL["move_heads"], to_json(heads).decode())
    for entry in plan.verdicts:
        before = evidence.heads.get(entry.game_id)
        public = ("state", "reason", "revision")
        if before is None or any(getattr(entry, name) != getattr(before.entry, name) for name in public):
            await announce(connection, topics.VERDICTS, entry.game_id, Verdict.model_validate(vars(entry)), stamper)


async def _write_lanes(
    connection: Connection, plan: Plan, evidence: Evidence, settings: Settings, stamper: Stamper
) -> None:
    for table, topic, lanes in (("lanes", topics.HEALTH, plan.lanes), ("table_lanes", topics.TABLES, plan.tables)):
        for lane in lanes:
            if (before := evidence.lanes.get(lane.lane)) and vars(before) == vars(lane):
                continue
            values = (lane.lane, lane.state, lane.alarm, lane.detail, lane.since)
            await connection.execute(SQL["set_lane"].format(table=table), *values)
            await announce(connection, topic, lane.lane, lane, stamper)
            if settings.alarm_webhook_url and (text := notice(settings.league, before, lane)):
                await connection.execute(SQL["add_notice"], text)


async def _write_repairs(connection: Connection, plan: Plan, stamper: Stamper) -> None:
    """The lease and the request commit together, so neither exists without the other."""
    for repair_id, group in groupby(plan.repairs, key=lambda lease: lease.repair_id):
        leases = list(group)
        rows = [(repair_id, *astuple(lease.need), lease.requested_at, lease.leased_until) for lease in leases]
        await connection.executemany(SQL["lease"], rows)
        request = RepairRequested(
            repair_id=repair_id,
            lane=leases[0].need.lane,
            seasons=sorted({lease.need.season for lease in leases}),
            game_ids=[lease.need.game_id for lease in leases],
            expires_at=max(lease.leased_until for lease in leases),
        )
        await announce(connection, topics.REPAIRS, request.lane, request, stamper)


async def _write_heartbeat(connection: Connection, done: Sweep, settings: Settings, stamper: Stamper) -> None:
    """Dated by the database, whose clock is the one that `health.game_states` reads."""
    validity = timedelta(seconds=3 * settings.health_sweep_seconds + 10 if done.evidence else 0)
    heartbeat = Heartbeat(swept_at=done.swept_at, valid_until=done.swept_at + validity)
    cursor, limitations = done.evidence and done.evidence.audited_up_to, to_json(done.plan.limitations).decode()
    await connection.execute(SQL["beat"], heartbeat.swept_at, heartbeat.valid_until, cursor, limitations)
    await announce(connection, topics.HEALTH, "controller", heartbeat, stamper)
