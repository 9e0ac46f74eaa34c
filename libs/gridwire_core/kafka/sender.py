"""Producing to one topic."""

import asyncio
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from aiokafka import AIOKafkaProducer
from aiokafka.errors import KafkaError

from gridwire_core.errors import Outage
from gridwire_core.kafka.connection import client_options
from gridwire_core.settings import Settings
from gridwire_schemas.topics import ALL_TOPICS, DEAD_LETTERS, MAX_EVENT_BYTES

FLUSH_SECONDS = 3
# On a game's unit it comes near gzip's size for a tenth of the CPU. aiokafka's lz4 is five times slower.
CODEC = "zstd"


class RawRecord(NamedTuple):
    key: bytes | None
    value: bytes | None
    headers: Mapping[str, str]


class MissingTopic(Outage):
    def __init__(self, name: str) -> None:
        super().__init__(f"The topic {name} does not exist, or this Kafka user may not see it. Run `gridwire migrate`.")


class TopicSender:
    """Each topic has a producer of its own, so that one's retries and refusals delay no other."""

    def __init__(self, settings: Settings, name: str) -> None:
        self._settings = settings
        self._name = name
        compressed = [topic.full_name(settings.topic_prefix) for topic in ALL_TOPICS.values() if topic.compressed]
        self._codec = CODEC if name in compressed else None
        self._producer: AIOKafkaProducer | None = None
        self._starting = asyncio.Lock()

    async def send(self, records: Sequence[RawRecord]) -> None:
        """Unless it is cancelled, it ends only once each record is confirmed, refused or given up."""
        producer = await self._started()
        try:
            await self._send_with(producer, records)
        except KafkaError:
            # A refused batch, or a broker that lost its tail, leaves a gap in an idempotent producer's sequence,
            # and the broker then refuses all that follows from it.
            if self._producer is producer:
                await self.stop()
            raise

    async def stop(self) -> None:
        producer, self._producer = self._producer, None
        if producer is not None:
            await _close(producer)

    async def _send_with(self, producer: AIOKafkaProducer, records: Sequence[RawRecord]) -> None:
        confirmations = []
        failure: Exception | None = None
        try:
            for key, value, headers in records:
                await self._require_topic(producer)
                encoded = [(name, text.encode()) for name, text in headers.items()]
                # aiokafka takes no record that has neither a key nor a value.
                confirmation = await producer.send(
                    self._name, b"" if key is None and value is None else value, key, headers=encoded
                )
                # The producer still owns the future if we stop waiting for it.
                confirmations.append(asyncio.shield(confirmation))
        except (KafkaError, MissingTopic) as error:
            failure = error
        for ending in (*await asyncio.gather(*confirmations, return_exceptions=True), failure):
            if isinstance(ending, BaseException):
                raise ending

    async def _require_topic(self, producer: AIOKafkaProducer) -> None:
        """A producer asks by name for a topic that it does not know, and a broker may create it for being asked."""
        if producer.client.cluster.partitions_for_topic(self._name) is None:
            if not await producer.client.force_metadata_update():
                raise KafkaError("no broker answered")
            if producer.client.cluster.partitions_for_topic(self._name) is None:
                raise MissingTopic(self._name)

    async def _started(self) -> AIOKafkaProducer:
        async with self._starting:
            if self._producer is None:
                producer = AIOKafkaProducer(
                    client_id="gridwire",
                    acks="all",
                    enable_idempotence=True,
                    compression_type=self._codec,
                    max_request_size=DEAD_LETTERS.max_record_bytes,
                    # Each batch costs a lone broker a flush, and by default every game is a batch of its own.
                    max_batch_size=MAX_EVENT_BYTES,
                    **client_options(self._settings),
                )
                try:
                    await producer.start()
                except BaseException:
                    await _close(producer)
                    raise
                self._producer = producer
            return self._producer


async def _close(producer: AIOKafkaProducer) -> None:
    # An idempotent producer waits forever to flush to a broker that is down.
    with suppress(TimeoutError, KafkaError):
        await asyncio.wait_for(producer.stop(), FLUSH_SECONDS)
    await producer.client.close()
