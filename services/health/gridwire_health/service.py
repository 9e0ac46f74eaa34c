"""Health as a service: it keeps observations, and sweeps on a timer or on new evidence, and audits the topics."""

import asyncio

import httpx
import structlog

from gridwire_core import metrics
from gridwire_core.clock import wait_for
from gridwire_core.db.database import Database, open_database
from gridwire_core.db.queries import load_queries
from gridwire_core.db.relay import Relay
from gridwire_core.errors import Outage
from gridwire_core.kafka.consumer import Subscription
from gridwire_core.kafka.host import hosted_bus
from gridwire_core.kafka.records import Record
from gridwire_core.service import Runtime
from gridwire_health import retention
from gridwire_health.audit import TopicAudit
from gridwire_health.controller import Sweep, may_write, sweep
from gridwire_health.notices import deliver_notices, send_heartbeat
from gridwire_health.observations import keep_observation
from gridwire_health.rules.findings import Kind
from gridwire_schemas import topics
from gridwire_schemas.attestations import Attestation
from gridwire_schemas.observations import Observation

SQL = load_queries(__file__)
log = structlog.get_logger()

NAME = "health"
# Evidence comes in bursts, and one sweep serves a whole burst.
LEAST_SECONDS_BETWEEN_SWEEPS = 1.0
# The topics are audited once for each timed sweep, and sooner while an alarm waits to be cleared.
LEAST_SECONDS_BETWEEN_AUDITS, ALARMED_AUDIT_SECONDS = 1.0, 10.0


class Health:
    def __init__(self, runtime: Runtime, database: Database, client: httpx.AsyncClient) -> None:
        self._runtime = runtime
        self._database = database
        self._client = client
        self._audit_at = runtime.monotonic()
        self._mode_noted = False
        self._heartbeat_owed = False
        self._topic_audit = TopicAudit(runtime, database)
        self._bus_started = False
        self.relay = Relay(runtime, database)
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
        settings, started = self._runtime.settings, self._runtime.monotonic()
        if not self._mode_noted:
            async with self._database.connection() as connection:
                await connection.execute(SQL["note_mode"], not may_write(settings))
            self._mode_noted = True
        audit = started >= self._audit_at
        done = await sweep(self._database, settings, self._runtime.stamper, audit)
        if audit:
            self._audit_at = started + settings.health_sweep_seconds
        self._heartbeat_owed |= audit and not done.dry_run and done.evidence is not None
        self.relay.wake()
        self.swept.set()
        _report(done)
        await wait_for(self._runtime.stopping, min(LEAST_SECONDS_BETWEEN_SWEEPS, settings.health_sweep_seconds / 2))

    async def audit_topics(self) -> None:
        """On a task of its own, so that Kafka's absence stops no sweep. It ends by waiting for the next one's time."""
        settings = self._runtime.settings
        pause = max(settings.health_sweep_seconds, LEAST_SECONDS_BETWEEN_AUDITS)
        if (await self._topic_audit.run()).alarms(settings.topic_prefix):
            pause = min(pause, ALARMED_AUDIT_SECONDS)
        self.relay.wake()
        await wait_for(self._runtime.stopping, pause)

    async def use_kafka(self) -> None:
        """Consume, and relay if this is a controller that writes. The sweeps do not wait for it to begin."""
        watched = (topics.OBSERVATIONS, topics.RECEIPTS, topics.ATTESTATIONS)
        subscriptions = [Subscription(topic, self.take) for topic in watched]
        try:
            async with hosted_bus(self._runtime, NAME, *subscriptions) as bus:
                self._bus_started = True
                if may_write(self._runtime.settings):
                    await self.relay.run(bus)
                await self._runtime.stopping.wait()
        except Outage:
            # Being told to stop while waiting for Kafka is no failure.
            if not self._runtime.stopping.is_set():
                raise

    def without_kafka(self) -> str | None:
        """Readiness."""
        return None if self._bus_started else "Kafka has not been reached yet"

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
    for lane in (*plan.lanes, *plan.tables):
        metrics.LANE_ALARM.labels(lane.lane).set(lane.alarm)
    for receipt in reversed(done.evidence.receipts if done.evidence else []):
        metrics.LAST_RECEIPT.labels(receipt.lane).set(receipt.issued_at.timestamp())


async def serve(runtime: Runtime) -> None:
    settings = runtime.settings
    writes = may_write(settings)
    url = settings.required("health_database_url", "database_url")
    async with open_database(settings, url, size=6) as database, httpx.AsyncClient(timeout=10) as client:
        health = Health(runtime, database, client)
        runtime.probes.readiness.append(health.without_kafka)
        loops = [
            health.use_kafka(),
            runtime.repeat("sweep", health.sweep_once, settings.health_sweep_seconds, health.new_evidence),
            runtime.repeat("audit", health.audit_topics, 0),
        ]
        if writes:
            runtime.probes.readiness.append(health.relay.blocked)
            loops.append(runtime.repeat("notify", health.notify, 30, health.swept))
            loops.append(runtime.repeat("prune", health.prune, 3600))
        await runtime.run(*loops)
