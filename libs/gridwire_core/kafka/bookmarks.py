"""A consumer's place in each partition, kept so that it notices when the log behind it is no longer the one it read.

A topic that is made again, or a log that loses its tail, gives old offsets to new records, and an offset alone would
skip them. So a bookmark also holds the newest timestamp that lies behind it. A later one there belongs to a new record.
"""

import asyncio
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass

import structlog
from aiokafka import AIOKafkaConsumer, ConsumerRebalanceListener, ConsumerRecord, TopicPartition
from aiokafka.errors import IllegalStateError, KafkaError
from aiokafka.structs import OffsetAndMetadata

from gridwire_core.kafka.connection import admin_client, client_options, kafka_outages
from gridwire_core.kafka.records import Entry
from gridwire_core.settings import Settings

log = structlog.get_logger()

_ASK_SECONDS = 5

Batches = dict[TopicPartition, list[ConsumerRecord]]


@dataclass
class Bookmark:
    offset: int = 0
    newest: int | None = None
    """None where the offset was committed without one, as by Kafka's own tools."""


class Bookmarks(ConsumerRebalanceListener):  # type: ignore[misc]
    def __init__(self, settings: Settings, group: str) -> None:
        self._settings = settings
        self._group = group
        self._marks: dict[TopicPartition, Bookmark] = {}
        self._uncommitted: set[TopicPartition] = set()
        self._going_back = False
        # A client of its own, since a question on the consumer's connection would wait behind its long poll.
        self._inspector: AIOKafkaConsumer | None = None

    async def open(self) -> None:
        await self.close()
        self._inspector = AIOKafkaConsumer(**client_options(self._settings))
        await self._inspector.start()

    async def close(self) -> None:
        inspector, self._inspector = self._inspector, None
        if inspector:
            await inspector.stop()

    def on_partitions_revoked(self, revoked: Collection[TopicPartition]) -> None:
        self._marks.clear()

    def on_partitions_assigned(self, assigned: Collection[TopicPartition]) -> None:
        self._marks.clear()

    async def accept(self, consumer: AIOKafkaConsumer, batches: Batches) -> Batches:
        """The batches that skip nothing. For the other partitions, the consumer is sent back to what it missed."""
        marks = await self._read(batches or consumer.assignment())
        for partition, records in batches.items():
            # Kafka itself sends a consumer to the start when its offset is past the end.
            marks[partition].offset = min(marks[partition].offset, records[0].offset)
        after = {p: mark.newest + 1 for p, mark in marks.items() if mark.newest is not None and mark.offset}
        assert self._inspector is not None
        with kafka_outages(self._settings):
            async with asyncio.timeout(_ASK_SECONDS):
                first_newer = await self._inspector.offsets_for_times(after) if after else {}
        missed = {p: found for p, found in first_newer.items() if found and found.offset < marks[p].offset}
        for partition, found in missed.items():
            log.warning("log.replaced", partition=partition, offset=marks[partition].offset, back_to=found.offset)
            self._marks[partition] = Bookmark(found.offset, found.timestamp)
            _seek(consumer, partition, found.offset)
        return {partition: records for partition, records in batches.items() if partition not in missed}

    async def commit(self, consumer: AIOKafkaConsumer, handled: Sequence[Entry]) -> None:
        for record in handled:
            partition = TopicPartition(record.topic, record.partition)
            # Without a bookmark, a rebalance has come between, and the partition starts again from its last commit.
            if mark := self._marks.get(partition):
                mark.offset, mark.newest = record.offset + 1, max(mark.newest or 0, record.timestamp)
                self._uncommitted.add(partition)
        await self._commit_marks(consumer)

    async def _commit_marks(self, consumer: AIOKafkaConsumer) -> None:
        """One that fails is tried again before each fetch, or a topic that then falls quiet would seem to lag."""
        # A bookmark that was read during a rebalance can be another member's, and would fail the whole commit.
        self._uncommitted &= consumer.assignment()
        marks = {partition: mark for partition, mark in self._marks.items() if partition in self._uncommitted}
        try:
            if marks:
                await consumer.commit({p: OffsetAndMetadata(m.offset, str(m.newest)) for p, m in marks.items()})
            self._uncommitted.clear()
        except KafkaError as error:
            log.warning("commit.failed", error=repr(error))

    def go_back(self) -> None:
        """Have the next fetch begin at the bookmarks, so that whatever was fetched and not handled comes again."""
        self._going_back = True

    async def before_fetch(self, consumer: AIOKafkaConsumer) -> None:
        await self._commit_marks(consumer)
        if self._going_back:
            for partition, mark in (await self._read(consumer.assignment())).items():
                _seek(consumer, partition, mark.offset)
            self._going_back = False

    async def _read(self, partitions: Collection[TopicPartition]) -> dict[TopicPartition, Bookmark]:
        marks = {partition: self._marks[partition] for partition in partitions if partition in self._marks}
        if unknown := [partition for partition in partitions if partition not in marks]:
            async with admin_client(self._settings) as admin:
                committed = await admin.list_consumer_group_offsets(self._group, partitions=unknown)
            for partition in unknown:
                offset, note = committed.get(partition, (0, ""))
                marks[partition] = Bookmark(max(offset, 0), int(note) if note and note.isdecimal() else None)
                self._marks[partition] = marks[partition]
        return marks


def _seek(consumer: AIOKafkaConsumer, partition: TopicPartition, offset: int) -> None:
    with suppress(IllegalStateError):
        consumer.seek(partition, offset)
