"""A service's bus: started when Kafka and its topics are there, and watched for the probes."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import structlog

from gridwire_core.clock import wait_for
from gridwire_core.errors import Outage
from gridwire_core.kafka.bus import Bus
from gridwire_core.kafka.connection import absent_topics, waiting_for_topics
from gridwire_core.kafka.consumer import Consumer, Subscription
from gridwire_core.service import Runtime, background
from gridwire_core.settings import Settings
from gridwire_schemas.topics import TOPICS

log = structlog.get_logger()

WATCH_SECONDS = 5


class _Brokers:
    """Readiness before a service has started, and afterwards for one that only produces."""

    def __init__(self, settings: Settings, service: str) -> None:
        self._settings = settings
        own = [topic for topic in TOPICS.values() if service in (*topic.producers, *topic.consumers)]
        self._names = [topic.full_name(settings.topic_prefix) for topic in own or TOPICS.values()]
        self.problem: str | None = None

    def blocked(self) -> str | None:
        return self.problem

    async def require_some_topic(self) -> None:
        """With none, `migrate` has yet to run. One that is missing must not keep the others from flowing."""
        if len(absent := await absent_topics(self._settings, self._names)) == len(self._names):
            raise Outage(waiting_for_topics(absent))

    async def watch(self) -> None:
        try:
            absent = await absent_topics(self._settings, self._names)
            self.problem = waiting_for_topics(absent) if absent else None
        except Outage as outage:
            self.problem = str(outage)


@asynccontextmanager
async def hosted_bus(runtime: Runtime, service: str, *subscriptions: Subscription) -> AsyncIterator[Bus]:
    brokers = _Brokers(runtime.settings, service)
    runtime.probes.readiness.append(brokers.blocked)
    bus = await _start_when_possible(runtime, brokers)
    consumers = [Consumer(bus, service, subscription) for subscription in subscriptions]
    runtime.probes.liveness.extend(consumer.silent for consumer in consumers)
    runtime.probes.readiness.extend(consumer.blocked for consumer in consumers)
    watches = [consumer.watch for consumer in consumers] or [brokers.watch]
    try:
        await asyncio.gather(*(consumer.watch() for consumer in consumers))
        async with background(*(runtime.repeat("watch", watch, WATCH_SECONDS) for watch in watches)):
            yield bus
    finally:
        await bus.stop()
        await asyncio.gather(*(consumer.close() for consumer in consumers))


async def _start_when_possible(runtime: Runtime, brokers: _Brokers) -> Bus:
    pause = 0.25
    while True:
        try:
            await brokers.require_some_topic()
            bus = Bus(runtime.settings)
            await bus.start()
        except Outage as outage:
            brokers.problem = str(outage)
            log.warning("kafka.waiting", error=str(outage))
            if await wait_for(runtime.stopping, pause):
                raise
            pause = min(pause * 2, 4)
        else:
            brokers.problem = None
            return bus
