"""Health as a service: it keeps observations, and sweeps on a timer or when there is new evidence."""

import asyncio
import time

import httpx
import structlog

from gridwire_db.database import Database, open_database
from gridwire_db.queries import load_queries
from gridwire_db.relay import Relay
from gridwire_health import retention
from gridwire_health.controller import Sweep, may_write, sweep
from gridwire_health.notifying import deliver_notices, send_heartbeat
from gridwire_health.observations import keep_observation
from gridwire_health.rules.findings import Kind
from gridwire_runtime import metrics
from gridwire_runtime.clock import wait_for
from gridwire_runtime.kafka.consuming import Subscription
from gridwire_runtime.kafka.hosting import hosted_bus
from gridwire_runtime.kafka.records import Record
from gridwire_runtime.service import Runtime
from gridwire_schemas import topics
from gridwire_schemas.attestations import Attestation
from gridwire_schemas.observations import Observation

SQL = load_queries(__file__)
log = structlog.get_logger()

NAME = "health"
# Evidence comes in bursts, and one sweep serves a whole burst.
LEAST_SECONDS_BETWEEN_SWEEPS = 1.0


class Health:
    def __init__(self, runtime: Runtime, database: Database, client: httpx.AsyncClient) -> None:
        self._runtime = runtime
        self._database = database
        self._client = client
        self._audit_at = 0.0
        self._mode_noted = False
        self._heartbeat_owed = False
        self.relay = Relay(database)
        self.new_evidence = asyncio.Event()
        self.swept = asyncio.Event()

    async def take(self, record: Record) -> None:
        """Receipts and attestations only prompt a sweep, which reads them from the publisher's ledger."""
        if isinstance(event := record.event(), Observation):
            await keep_observation(self._database, event, self._runtime.clock)
        # A run's publications are judged together at its receipt, and not while they compete for the database.
        if not (isinstance(event, Attestation) and event.kind == "publication"):
            self.new_evidence.set()

    async def sweep_once(self) -> None:
        settings, started = self._runtime.settings, time.monotonic()
        if not self._mode_noted:
            async with self._database.connection() as connection:
                await connection.execute(SQL["note_mode"], not may_write(settings))
            self._mode_noted = True
        audit = started >= self._audit_at
        done = await sweep(self._database, settings, self._runtime.clock, audit)
        if audit:
            self._audit_at = started + settings.health_sweep_seconds
        self._heartbeat_owed |= audit and not done.dry_run and done.evidence is not None
        self.relay.wake()
        self.swept.set()
        _report(done)
        await wait_for(self._runtime.stopping, min(LEAST_SECONDS_BETWEEN_SWEEPS, settings.health_sweep_seconds / 2))

    async def prune(self) -> None:
        await retention.prune(self._database, self._runtime.clock(), self._runtime.settings.retention_days)

    async def notify(self) -> None:
        """On a task of its own, so that a slow webhook delays no sweep."""
        if self._heartbeat_owed:
            self._heartbeat_owed = False
            await send_heartbeat(self._client, self._runtime.settings)
        await deliver_notices(self._database, self._client, self._runtime.settings)


def _report(done: Sweep) -> None:
    plan = done.plan
    if done.dry_run:
        log.info("sweep.dry_run", **done.as_json() | {"verdicts": len(plan.verdicts), "repairs": len(plan.repairs)})
    elif plan.verdicts or plan.repairs:
        log.info("sweep.written", verdicts=len(plan.verdicts), repairs=len(plan.repairs), states=plan.states)
    if done.evidence is None:
        log.error("sweep.refused", detail=plan.limitations[0].detail)
    elif not done.dry_run:
        metrics.LAST_SWEEP.set(done.swept_at.timestamp())
    for state in ("available", "pending", "incomplete"):
        metrics.GAME_STATES.labels(state).set(plan.states[state])
    for kind in Kind:
        metrics.FINDINGS.labels(kind).set(plan.findings[kind])
    for lane in plan.lanes:
        metrics.LANE_ALARM.labels(lane.lane).set(lane.alarm)
    for receipt in reversed(done.evidence.receipts if done.evidence else []):
        metrics.LAST_RECEIPT.labels(receipt.lane).set(receipt.issued_at.timestamp())


async def serve(runtime: Runtime) -> None:
    settings = runtime.settings
    writes = may_write(settings)
    url = settings.required("health_database_url", "database_url")
    async with open_database(settings, url, size=6) as database, httpx.AsyncClient(timeout=10) as client:
        health = Health(runtime, database, client)
        watched = (topics.OBSERVATIONS, topics.RECEIPTS, topics.ATTESTATIONS)
        async with hosted_bus(runtime, NAME, *(Subscription(topic, health.take) for topic in watched)) as bus:
            loops = [runtime.repeat("sweep", health.sweep_once, settings.health_sweep_seconds, health.new_evidence)]
            if writes:
                runtime.probes.readiness.append(health.relay.blocked)
                loops += [health.relay.run(runtime, bus), runtime.repeat("notify", health.notify, 30, health.swept)]
                loops.append(runtime.repeat("prune", health.prune, 3600))
            await runtime.run(*loops)
