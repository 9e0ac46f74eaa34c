"""A connection to Kafka that sends records and hosts subscribers."""

import asyncio
import logging
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress

from aiokafka.errors import KafkaError
from faststream.kafka import KafkaBroker

from gridwire_runtime.kafka.connection import kafka_outages, security, servers
from gridwire_runtime.service import FINISH_SECONDS
from gridwire_runtime.settings import Settings
from gridwire_schemas.envelope import Message
from gridwire_schemas.topics import DEAD_LETTERS

SEND_SECONDS = 30


class Bus:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        logger = logging.getLogger("faststream")
        logger.setLevel(logging.ERROR)
        self.broker = KafkaBroker(
            servers(settings),
            security=security(settings),
            client_id="gridwire",
            acks="all",
            enable_idempotence=True,
            max_request_size=DEAD_LETTERS.max_record_bytes,
            request_timeout_ms=10_000,
            allow_auto_create_topics=False,
            graceful_timeout=FINISH_SECONDS,
            apply_types=False,
            logger=logger,
        )

    async def start(self) -> None:
        try:
            with kafka_outages(self.settings):
                await self.broker.start()
        except BaseException:
            await self.stop()
            raise

    async def stop(self) -> None:
        # An idempotent producer waits forever to flush to a broker that is down.
        with suppress(TimeoutError, KafkaError):
            await asyncio.wait_for(self.broker.stop(), FINISH_SECONDS + 3)

    async def send(self, messages: Sequence[Message], timeout: float | None = SEND_SECONDS) -> None:
        """Return once the brokers have every message, each key's in order."""
        prefix = self.settings.topic_prefix
        with kafka_outages(self.settings):
            async with asyncio.timeout(timeout):
                confirmations = [
                    await self._enqueue(m.topic.full_name(prefix), m.key.encode(), m.value, m.headers) for m in messages
                ]
                await asyncio.gather(*confirmations)

    async def send_raw(self, topic: str, key: bytes | None, value: bytes | None, headers: Mapping[str, str]) -> None:
        """Send bytes that need not be an event."""
        with kafka_outages(self.settings):
            async with asyncio.timeout(SEND_SECONDS):
                await (await self._enqueue(topic, key, value, headers))

    async def _enqueue(
        self, topic: str, key: bytes | None, value: bytes | None, headers: Mapping[str, str]
    ) -> asyncio.Future[object]:
        # One publish per record: `publish_batch` ignores keys when partitioning, and drops headers.
        confirmation = await self.broker.publish(
            value, topic, key=key, headers=dict(headers), correlation_id=headers.get("ce_id"), no_confirm=True
        )
        # The producer still owns the future if we stop waiting for it.
        return asyncio.shield(confirmation)


@asynccontextmanager
async def connected(settings: Settings) -> AsyncIterator[Bus]:
    """A bus for a command, which fails at once if Kafka is away."""
    bus = Bus(settings)
    await bus.start()
    try:
        yield bus
    finally:
        await bus.stop()
