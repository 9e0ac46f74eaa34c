"""Health as a service: it keeps observations, and sweeps on a timer or on new evidence, and audits the topics."""

import asyncio
from contextlib import AsyncExitStack
from itertools import chain

import httpx

from gridwire_core.clock import wait_for
from gridwire_core.db.database import Database, open_database
from gridwire_core.db.queries import load_queries
from gridwire_core.db.relay import Relay
from gridwire_core.errors import Outage
from gridwire_core.kafka.consumer import Subscription
from gridwire_core.kafka.host import hosted_bus
from gridwire_core.kafka.records import Record
from gridwire_core.service import Runtime, Work
from gridwire_health import retention
from gridwire_health.audit import TopicAudit
from gridwire_health.controller import may_write, sweep
from gridwire_health.gauges import Gauges
from gridwire_health.notices import deliver_notices, send_heartbeat
from gridwire_health.observations import keep_observation
from gridwire_schemas import topics
from gridwire_schemas.any_league import AnyObservation
from gridwire_schemas.attestations import Attestation

SQL = load_queries(__file__)

NAME = "health"
# Evidence comes in bursts, and one sweep serves a whole burst.
LEAST_SECONDS_BETWEEN_SWEEPS = 1.0
# The topics are audited once for each timed sweep, and sooner while an alarm waits to be cleared.
LEAST_SECONDS_BETWEEN_AUDITS, ALARMED_AUDIT_SECONDS = 1.0, 10.0


class Health:
    """One league's."""

    def __init__(
        self, runtime: Runtime, database: Database, client: httpx.AsyncClient, relay: Relay, gauges: Gauges
    ) -> None:
        self._runtime = runtime
        self._database = database
        self._client = client
        self._audit_at = runtime.monotonic()
        self._mode_noted = False
        self._heartbeat_owed = False
        self._topic_audit = TopicAudit(runtime, database)
        self._gauges = gauges
        self.relay = relay
        self.new_evidence = asyncio.Event()
        self.swept = asyncio.Event()

    async def take(self, record: Record) -> None:
        """Receipts and attestations only prompt a sweep, which reads them from the publisher's ledger."""
        if isinstance(event := record.event(), AnyObservation):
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
        is_first = settings.league == settings.league_names[0]
        self._heartbeat_owed |= is_first and audit and not done.dry_run and done.evidence is not None
        self.relay.wake()
        self.swept.set()
        self._gauges.report(settings.league, done)
        await wait_for(self._runtime.stopping, min(LEAST_SECONDS_BETWEEN_SWEEPS, settings.health_sweep_seconds / 2))

    async def audit_topics(self) -> None:
        """On a task of its own, so that Kafka's absence stops no sweep. It ends by waiting for the next one's time."""
        settings = self._runtime.settings
        pause = max(settings.health_sweep_seconds, LEAST_SECONDS_BETWEEN_AUDITS)
        if (await self._topic_audit.run()).alarms(settings.topic_prefix):
            pause = min(pause, ALARMED_AUDIT_SECONDS)
        self.relay.wake()
        await wait_for(self._runtime.stopping, pause)

    def subscriptions(self) -> list[Subscription]:
        watched = (topics.OBSERVATIONS, topics.RECEIPTS, topics.ATTESTATIONS)
        return [Subscription(topic.of(self._database.league), self.take) for topic in watched]

    def loops(self) -> list[Work]:
        runtime, settings = self._runtime, self._runtime.settings
        loops = [
            runtime.repeat("sweep", self.sweep_once, settings.health_sweep_seconds, self.new_evidence),
            runtime.repeat("audit", self.audit_topics, 0),
        ]
        if may_write(settings):
            loops += [runtime.repeat("notify", self.notify, 30, self.swept), runtime.repeat("prune", self.prune, 3600)]
        return loops

    async def prune(self) -> None:
        await retention.prune(self._database, self._runtime.clock(), self._runtime.settings.retention_days)

    async def notify(self) -> None:
        """On a task of its own, so that a slow webhook delays no sweep."""
        if self._heartbeat_owed:
            self._heartbeat_owed = False
            await send_heartbeat(self._client, self._runtime.settings)
        await deliver_notices(self._database, self._client, self._runtime.settings)


async def _use_kafka(runtime: Runtime, relay: Relay, leagues: list[Health]) -> None:
    """Consume, and relay if this is a controller that writes. The sweeps do not wait for it to begin."""
    started = False
    runtime.probes.readiness.append(lambda: None if started else "Kafka has not been reached yet")
    try:
        async with hosted_bus(runtime, NAME, *chain(*(health.subscriptions() for health in leagues))) as bus:
            started = True
            if may_write(runtime.settings):
                await relay.run(bus)
            await runtime.stopping.wait()
    except Outage:
        # Being told to stop while waiting for Kafka is no failure.
        if not runtime.stopping.is_set():
            raise


async def serve(runtime: Runtime) -> None:
    writes, url = may_write(runtime.settings), runtime.settings.required("health_database_url", "database_url")
    async with AsyncExitStack() as pools, httpx.AsyncClient(timeout=10) as client:
        runtimes, gauges = runtime.of_each_league(), Gauges(runtime.settings.league_names)
        databases = [await pools.enter_async_context(open_database(one.settings, url, size=6)) for one in runtimes]
        relay = Relay(runtime, databases[0])
        leagues = [Health(*its, client, relay, gauges) for its in zip(runtimes, databases, strict=True)]
        if writes:
            runtime.probes.readiness.append(relay.blocked)
        await runtime.run(_use_kafka(runtime, relay, leagues), *chain(*(health.loops() for health in leagues)))
