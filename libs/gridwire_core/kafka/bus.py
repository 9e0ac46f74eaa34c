"""A connection to Kafka that sends records and hosts subscribers."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress

from aiokafka.errors import KafkaError
from faststream.kafka import KafkaBroker

from gridwire_core.kafka.connection import kafka_outages, security, servers
from gridwire_core.kafka.sender import RawRecord, TopicSender
from gridwire_core.service import FINISH_SECONDS
from gridwire_core.settings import Settings
from gridwire_schemas.envelope import Message

SEND_SECONDS = 30


class Bus:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._senders: dict[str, TopicSender] = {}
        logger = logging.getLogger("faststream")
        logger.setLevel(logging.ERROR)
        self.broker = KafkaBroker(
            servers(settings),
            security=security(settings),
            client_id="gridwire",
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
        with suppress(TimeoutError, KafkaError):
            await asyncio.wait_for(self.broker.stop(), FINISH_SECONDS)
        await asyncio.gather(*(sender.stop() for sender in self._senders.values()))

    async def send(self, messages: Sequence[Message], timeout: float | None = SEND_SECONDS) -> None:
        """Return once the brokers have every message, each key's in order. It never creates a topic."""
        by_topic: dict[str, list[RawRecord]] = defaultdict(list)
        for message in messages:
            name = message.topic.full_name(self.settings.topic_prefix)
            by_topic[name].append(RawRecord(message.key.encode(), message.value, message.headers))
        await self._send(by_topic, timeout)

    async def send_raw(self, topic: str, key: bytes | None, value: bytes | None, headers: Mapping[str, str]) -> None:
        """Send bytes that need not be an event."""
        await self._send({topic: [RawRecord(key, value, headers)]}, SEND_SECONDS)

    async def _send(self, by_topic: Mapping[str, Sequence[RawRecord]], timeout: float | None) -> None:
        for name in by_topic.keys() - self._senders.keys():
            self._senders[name] = TopicSender(self.settings, name)
        sends = [self._senders[name].send(records) for name, records in by_topic.items()]
        with kafka_outages(self.settings):
            async with asyncio.timeout(timeout):
                for ending in await asyncio.gather(*sends, return_exceptions=True):
                    if ending is not None:
                        raise ending


@asynccontextmanager
async def connected(settings: Settings) -> AsyncIterator[Bus]:
    """A bus for a command, which fails at once if Kafka is away."""
    bus = Bus(settings)
    await bus.start()
    try:
        yield bus
    finally:
        await bus.stop()
