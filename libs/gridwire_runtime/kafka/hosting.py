"""A service's bus: started when Kafka is there, and watched for the probes."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import structlog

from gridwire_runtime.clock import wait_for
from gridwire_runtime.errors import Outage
from gridwire_runtime.kafka.admin import admin_client
from gridwire_runtime.kafka.bus import Bus
from gridwire_runtime.kafka.consuming import Consumer, Subscription
from gridwire_runtime.service import Runtime, background
from gridwire_runtime.settings import Settings

log = structlog.get_logger()

WATCH_SECONDS = 5


class _Brokers:
    """Readiness for a service that only produces."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._reachable = True

    def blocked(self) -> str | None:
        return None if self._reachable else "Kafka is unreachable"

    async def watch(self) -> None:
        try:
            async with admin_client(self._settings):
                self._reachable = True
        except Outage:
            self._reachable = False


@asynccontextmanager
async def hosted_bus(runtime: Runtime, service: str, *subscriptions: Subscription) -> AsyncIterator[Bus]:
    bus, consumers = await _start_when_possible(runtime, service, subscriptions)
    runtime.probes.liveness.extend(consumer.silent for consumer in consumers)
    watched: list[Consumer | _Brokers] = [*consumers] or [_Brokers(runtime.settings)]
    runtime.probes.readiness.extend(one.blocked for one in watched)
    try:
        async with background(*(runtime.repeat("watch", one.watch, WATCH_SECONDS) for one in watched)):
            yield bus
    finally:
        await bus.stop()


async def _start_when_possible(
    runtime: Runtime, service: str, subscriptions: tuple[Subscription, ...]
) -> tuple[Bus, list[Consumer]]:
    pause = 0.25
    while True:
        bus = Bus(runtime.settings)
        consumers = [Consumer(bus, service, subscription) for subscription in subscriptions]
        try:
            await bus.start()
        except Outage as outage:
            log.warning("kafka.waiting", error=str(outage))
            if await wait_for(runtime.stopping, pause):
                raise
            pause = min(pause * 2, 4)
        else:
            for consumer in consumers:
                consumer.started()
            return bus, consumers
