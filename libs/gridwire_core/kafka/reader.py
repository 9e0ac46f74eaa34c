"""Reading a topic outside any consumer group, for commands."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiokafka import AIOKafkaConsumer

from gridwire_core.kafka.connection import client_options, kafka_outages
from gridwire_core.kafka.records import Record
from gridwire_core.settings import Settings
from gridwire_schemas.topics import Topic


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
            return Record(self._topic, await self._consumer.getone())

    async def to_end(self) -> AsyncIterator[Record]:
        """The records up to where the topic ends now."""
        with kafka_outages(self._settings):
            ends = await self._consumer.end_offsets(list(self._consumer.assignment()))
            while behind := [p for p, end in ends.items() if await self._consumer.position(p) < end]:
                for batch in (await self._consumer.getmany(*behind, timeout_ms=1000)).values():
                    for raw in batch:
                        yield Record(self._topic, raw)


@asynccontextmanager
async def read_topic(settings: Settings, topic: Topic) -> AsyncIterator[TopicReader]:
    """A reader that stands at the topic's end."""
    name = topic.full_name(settings.topic_prefix)
    consumer = AIOKafkaConsumer(name, fetch_max_wait_ms=100, auto_offset_reset="earliest", **client_options(settings))
    try:
        with kafka_outages(settings):
            await consumer.start()
            for partition, end in (await consumer.end_offsets(list(consumer.assignment()))).items():
                consumer.seek(partition, end)
        yield TopicReader(settings, topic, consumer)
    finally:
        await consumer.stop()
