"""A service's bus: started when Kafka and its topics are there, and watched for the probes."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import structlog

from gridwire_core.clock import wait_for
from gridwire_core.errors import Outage
from gridwire_core.kafka.cluster import Cluster
from gridwire_core.kafka.consumer import Consumer, Subscription
from gridwire_core.kafka.interfaces import Broker, Producer, waiting_for_topics
from gridwire_core.service import Runtime, background
from gridwire_schemas.topics import topics_of

log = structlog.get_logger()

WATCH_SECONDS = 5


def broker_of(runtime: Runtime) -> Broker:
    return runtime.broker or Cluster(runtime.settings)


class _OwnTopics:
    """Readiness before a service has started, and afterwards for one that only produces."""

    def __init__(self, broker: Broker, service: str, leagues: list[str]) -> None:
        self._broker = broker
        own = [topic for topic in topics_of(leagues) if service in (*topic.producers, *topic.consumers)]
        self._topics = own or topics_of(leagues)
        self.problem: str | None = None

    def blocked(self) -> str | None:
        return self.problem

    async def require_some(self) -> None:
        """With none, `migrate` has yet to run. One that is missing must not keep the others from flowing."""
        if len(absent := await self._broker.absent(self._topics)) == len(self._topics):
            raise Outage(waiting_for_topics(absent))

    async def watch(self) -> None:
        try:
            absent = await self._broker.absent(self._topics)
            self.problem = waiting_for_topics(absent) if absent else None
        except Outage as outage:
            self.problem = str(outage)


@asynccontextmanager
async def hosted_bus(runtime: Runtime, service: str, *subscriptions: Subscription) -> AsyncIterator[Producer]:
    broker = broker_of(runtime)
    own = _OwnTopics(broker, service, runtime.settings.league_names)
    runtime.probes.readiness.append(own.blocked)
    await _wait_for_some(own, runtime.stopping)
    async with broker.producer() as bus:
        consumers = [Consumer(runtime, broker, bus, service, subscription) for subscription in subscriptions]
        runtime.probes.liveness.extend(consumer.silent for consumer in consumers)
        runtime.probes.readiness.extend(consumer.blocked for consumer in consumers)
        watches = [consumer.watch for consumer in consumers] or [own.watch]
        try:
            await asyncio.gather(*(consumer.watch() for consumer in consumers))
            async with background(*(runtime.repeat("watch", watch, WATCH_SECONDS) for watch in watches)):
                yield bus
        finally:
            await asyncio.gather(*(consumer.close() for consumer in consumers))


async def _wait_for_some(topics: _OwnTopics, stopping: asyncio.Event) -> None:
    pause = 0.25
    while True:
        try:
            await topics.require_some()
        except Outage as outage:
            topics.problem = str(outage)
            log.warning("kafka.waiting", error=str(outage))
            if await wait_for(stopping, pause):
                raise
            pause = min(pause * 2, 4)
        else:
            topics.problem = None
            return
