"""The producer that sends to Kafka."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager

from gridwire_core.kafka.connection import admin_client, kafka_outages
from gridwire_core.kafka.interfaces import SEND_SECONDS
from gridwire_core.kafka.sender import RawRecord, TopicSender
from gridwire_core.settings import Settings
from gridwire_schemas.envelope import Message


class Bus:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._senders: dict[str, TopicSender] = {}

    async def stop(self) -> None:
        await asyncio.gather(*(sender.stop() for sender in self._senders.values()))

    async def send(self, messages: Sequence[Message], timeout: float | None = SEND_SECONDS) -> None:
        by_topic: dict[str, list[RawRecord]] = defaultdict(list)
        for message in messages:
            name = message.topic.full_name(self.settings.topic_prefix)
            by_topic[name].append(RawRecord(message.key.encode(), message.value, message.headers))
        await self._send(by_topic, timeout)

    async def send_raw(self, topic: str, key: bytes | None, value: bytes | None, headers: Mapping[str, str]) -> None:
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
async def open_bus(settings: Settings) -> AsyncIterator[Bus]:
    """It connects when it first sends."""
    bus = Bus(settings)
    try:
        yield bus
    finally:
        await bus.stop()


@asynccontextmanager
async def connected(settings: Settings) -> AsyncIterator[Bus]:
    """A bus for a command, which fails at once if Kafka is away."""
    async with admin_client(settings):
        pass
    async with open_bus(settings) as bus:
        yield bus
