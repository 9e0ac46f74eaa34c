"""Reading a topic outside any consumer group."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager

from aiokafka import AIOKafkaConsumer, ConsumerRecord, TopicPartition
from aiokafka.errors import OffsetOutOfRangeError

from gridwire_core.kafka.connection import client_options, kafka_outages
from gridwire_core.kafka.records import Entry, Record
from gridwire_core.kafka.topic_settings import Layout
from gridwire_core.settings import Settings
from gridwire_schemas.topics import Topic

_SILENCE_SECONDS = 20


def as_record(topic: Topic, raw: ConsumerRecord) -> Record:
    return Record(topic, Entry(raw.topic, raw.partition, raw.offset, raw.timestamp, raw.key, raw.value, raw.headers))


class TopicReader:
    def __init__(self, settings: Settings, topic: Topic, consumer: AIOKafkaConsumer) -> None:
        self._settings = settings
        self._topic = topic
        self._consumer = consumer

    async def rewind(self, last: int | None = None) -> None:
        """Go back to the start, or by so many records in each partition."""
        with kafka_outages(self._settings):
            starts = await self._consumer.beginning_offsets(list(self._consumer.assignment()))
            for partition, start in starts.items():
                here = await self._consumer.position(partition)
                self._consumer.seek(partition, start if last is None else max(start, here - last))

    async def next(self) -> Record:
        with kafka_outages(self._settings):
            return as_record(self._topic, await self._consumer.getone())

    async def to_end(self) -> AsyncIterator[Record]:
        """The records up to where the topic ends now."""
        with kafka_outages(self._settings):
            ends = await self._consumer.end_offsets(list(self._consumer.assignment()))
            while behind := [p for p, end in ends.items() if await self._consumer.position(p) < end]:
                for batch in (await self._consumer.getmany(*behind, timeout_ms=1000)).values():
                    for raw in batch:
                        yield as_record(self._topic, raw)


@asynccontextmanager
async def read_topic(settings: Settings, topic: Topic, long_poll_ms: int = 100) -> AsyncIterator[TopicReader]:
    """A reader that stands at the topic's end. Each question about offsets waits behind its long poll."""
    name = topic.full_name(settings.topic_prefix)
    consumer = AIOKafkaConsumer(
        name, fetch_max_wait_ms=long_poll_ms, auto_offset_reset="earliest", **client_options(settings)
    )
    try:
        with kafka_outages(settings):
            await consumer.start()
            for partition, end in (await consumer.end_offsets(list(consumer.assignment()))).items():
                consumer.seek(partition, end)
        yield TopicReader(settings, topic, consumer)
    finally:
        await consumer.stop()


class PartitionLogs:
    def __init__(self, settings: Settings, consumer: AIOKafkaConsumer) -> None:
        self._prefix = settings.topic_prefix
        self._consumer = consumer

    async def offsets(self, topic: Topic) -> dict[int, range]:
        partitions = sorted(one for one in self._consumer.assignment() if one.topic == topic.full_name(self._prefix))
        starts, ends = await self._consumer.beginning_offsets(partitions), await self._consumer.end_offsets(partitions)
        return {one.partition: range(starts[one], ends[one]) for one in partitions}

    async def read(self, topic: Topic, partition: int, offset: int) -> tuple[list[Record], int] | None:
        """There may be no records, where compaction has left offsets without any."""
        consumer, place = self._consumer, TopicPartition(topic.full_name(self._prefix), partition)
        consumer.seek(place, offset)
        consumer.resume(place)
        try:
            async with asyncio.timeout(_SILENCE_SECONDS):
                while True:
                    batch = (await consumer.getmany(place, timeout_ms=500)).get(place, [])
                    if (position := await consumer.position(place)) > offset:
                        return [as_record(topic, raw) for raw in batch], position
        except OffsetOutOfRangeError:
            return None
        finally:
            consumer.pause(place)


@asynccontextmanager
async def open_logs(settings: Settings, layouts: Mapping[Topic, Layout]) -> AsyncIterator[PartitionLogs]:
    """With a new consumer, which can remember nothing of a topic that has since been made again."""
    partitions = [
        TopicPartition(topic.full_name(settings.topic_prefix), number)
        for topic, layout in layouts.items()
        for number in layout.partitions
    ]
    consumer = AIOKafkaConsumer(auto_offset_reset="none", fetch_max_wait_ms=0, **client_options(settings))
    try:
        with kafka_outages(settings):
            await consumer.start()
            consumer.assign(partitions)
            for partition in partitions:
                consumer.seek(partition, 0)
            consumer.pause(*partitions)
            yield PartitionLogs(settings, consumer)
    finally:
        await consumer.stop()
