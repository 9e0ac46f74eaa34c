"""A service's bus: started when Kafka is there, and watched for the probes."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import structlog

from gridwire_runtime.clock import wait_for
from gridwire_runtime.errors import Outage
from gridwire_runtime.kafka.bus import Bus
from gridwire_runtime.kafka.consuming import Consumer, Subscription
from gridwire_runtime.service import Runtime, background

log = structlog.get_logger()

WATCH_SECONDS = 5


@asynccontextmanager
async def hosted_bus(runtime: Runtime, service: str, *subscriptions: Subscription) -> AsyncIterator[Bus]:
    bus, consumers = await _start_when_possible(runtime, service, subscriptions)
    runtime.probes.liveness.extend(consumer.silent for consumer in consumers)
    runtime.probes.readiness.extend(consumer.blocked for consumer in consumers)
    try:
        async with background(*(runtime.repeat("watch", consumer.watch, WATCH_SECONDS) for consumer in consumers)):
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
