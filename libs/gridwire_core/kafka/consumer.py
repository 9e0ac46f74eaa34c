"""At-least-once consuming: an offset is committed only after its record is handled or dead-lettered."""

import asyncio
import dataclasses
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import stamina
import structlog
from aiokafka import AIOKafkaConsumer, ConsumerRecord
from aiokafka.errors import ConsumerStoppedError, IllegalStateError, KafkaError
from faststream import AckPolicy

from gridwire_core import metrics
from gridwire_core.errors import Outage, Poison
from gridwire_core.kafka.bookmarks import Batches, Bookmarks
from gridwire_core.kafka.bus import Bus
from gridwire_core.kafka.connection import absent_topics, kafka_outages, waiting_for_topics
from gridwire_core.kafka.dead_letters import DeadLetterWriter
from gridwire_core.kafka.records import Record
from gridwire_schemas.envelope import InvalidEvent
from gridwire_schemas.topics import MAX_EVENT_BYTES, Topic

log = structlog.get_logger()
stamina.instrumentation.set_on_retry_hooks([])

# After this long the batch is handed back and fetched again, well inside Kafka's five-minute poll interval.
RETRY_SECONDS = 45
SILENCE_SECONDS = 90
UNREADABLE_PAUSE_SECONDS = 2
# The limit on a fetch counts compressed bytes, so a compressed topic's batches are bounded by their records.
BATCH_RECORDS, COMPRESSED_BATCH_RECORDS = 1000, 64
JOIN_SECONDS = 60
FETCH_BYTES = 3 * 2**20
# An error that nobody typed gets this many tries before its record counts as poison.
UNEXPECTED_ERROR_TRIES = 3


def group_id(prefix: str, service: str, topic: Topic) -> str:
    return f"{prefix}.{service}.{topic.name}"


def by_key(record: Record) -> str | None:
    return record.key


@dataclass(frozen=True)
class Subscription:
    topic: Topic
    handle: Callable[[Record], Awaitable[None]]
    strand: Callable[[Record], str | None] = by_key
    """Records of one strand are handled in order, and strands side by side. A record of none is handled alone."""
    concurrency: int = 1
    long_poll_ms: int = 500
    """aiokafka leaves a partition with unread records out of its next fetch, so this is the worst added latency."""


def stages(records: Sequence[Record], strand: Callable[[Record], str | None]) -> Iterator[list[list[Record]]]:
    """Split a batch into stages that follow one another, each made of strands that may run together."""
    strands: dict[str, list[Record]] = defaultdict(list)
    for record in records:
        if (name := strand(record)) is not None:
            strands[name].append(record)
            continue
        yield list(strands.values())
        yield [[record]]
        strands.clear()
    yield list(strands.values())


async def _parse(records: Any, original: Callable[[Any], Awaitable[Any]]) -> Any:
    # faststream drops a whole batch over one null or non-UTF-8 header, so it is shown none.
    message = await original(tuple(dataclasses.replace(record, headers=()) for record in records))
    message.raw_message = records
    return message


async def _undecoded(message: Any) -> list[ConsumerRecord]:
    return list(message.raw_message)


class Consumer:
    """One subscription, in its own consumer group."""

    def __init__(self, bus: Bus, service: str, subscription: Subscription) -> None:
        self._subscription = subscription
        self._settings = bus.settings
        self._name = subscription.topic.name
        self._full_name = subscription.topic.full_name(bus.settings.topic_prefix)
        group = group_id(bus.settings.topic_prefix, service, subscription.topic)
        self._dead_letters = DeadLetterWriter(bus, group)
        self._slots = asyncio.Semaphore(subscription.concurrency)
        self._active_at = time.monotonic()
        self._in_hand = 0
        self._waiting_for: str | None = None
        self._away: str | None = None
        self._unreadable: str | None = None
        self._bookmarks = Bookmarks(bus.settings, group)
        # From zero, or Prometheus would not see the first dead letter as an increase.
        metrics.RECORDS.labels(self._name, "dead_lettered")
        self._subscriber = bus.broker.subscriber(
            self._full_name,
            group_id=group,
            batch=True,
            max_records=BATCH_RECORDS,
            fetch_max_wait_ms=subscription.long_poll_ms,
            batch_timeout_ms=1,
            ack_policy=AckPolicy.MANUAL,
            listener=self._bookmarks,
            auto_offset_reset="earliest",
            no_reply=True,
            session_timeout_ms=6000,
            heartbeat_interval_ms=1000,
            max_partition_fetch_bytes=FETCH_BYTES,
            fetch_max_bytes=FETCH_BYTES,
            parser=_parse,
            decoder=_undecoded,
        )
        self._subscriber(self._handle_batch)

    def silent(self) -> str | None:
        """Liveness: records are waiting, or the brokers cannot be asked, and nothing is being tried."""
        quiet = time.monotonic() - self._active_at
        return f"the consumer of {self._name} has been silent for {quiet:.0f} s" if quiet > SILENCE_SECONDS else None

    def blocked(self) -> str | None:
        """Readiness."""
        return self._away or self._unreadable or self._waiting_for

    async def watch(self) -> None:
        """Begin consuming once the topic exists, notice it going and coming, and measure the lag."""
        try:
            if self._subscriber.consumer is None:
                away = await self._missing()
                if not away:
                    await self._start()
            else:
                away = await self._measure(self._subscriber.consumer)
        except Outage as outage:
            away = str(outage)
        if away and away != self._away:
            log.warning("kafka.waiting", topic=self._name, error=away)
        self._away = away

    async def close(self) -> None:
        await self._bookmarks.close()

    async def _missing(self) -> str | None:
        if not await absent_topics(self._settings, [self._full_name]):
            return None
        # A restart would not bring the topic back.
        self._active_at = time.monotonic()
        return waiting_for_topics([self._full_name])

    async def _start(self) -> None:
        try:
            with kafka_outages(self._settings):
                async with asyncio.timeout(JOIN_SECONDS):
                    await self._bookmarks.open()
                    await self._subscriber.start()
        except Outage:
            with suppress(KafkaError):
                await self._subscriber.stop()
            raise
        consumer = self._subscriber.consumer
        assert consumer is not None
        most = COMPRESSED_BATCH_RECORDS if self._subscription.topic.compressed else BATCH_RECORDS
        fetch = partial(consumer.getmany, timeout_ms=1000, max_records=most)
        # faststream sleeps after an empty poll for as long as it polled. This makes the poll alone long.
        consumer.getmany = lambda timeout_ms, max_records: self._poll(consumer, fetch)

    async def _measure(self, consumer: AIOKafkaConsumer) -> str | None:
        """Only a consumer that has caught up counts as active while it handles nothing."""
        try:
            async with asyncio.timeout(5):
                # Left to itself, aiokafka takes five minutes to notice that a deleted topic is back.
                answered = await consumer._client.force_metadata_update()
                if not answered or not consumer.partitions_for_topic(self._full_name):
                    raise KafkaError
                ends = await consumer.end_offsets(list(consumer.assignment()))
                lag = sum([end - await consumer.position(partition) for partition, end in ends.items()])
        except IllegalStateError:
            # A rebalance took a partition away between the two questions.
            return self._away
        except (KafkaError, OSError):
            return await self._missing() or f"Kafka's brokers are not serving {self._full_name}"
        metrics.CONSUMER_LAG.labels(self._name).set(max(lag, 0) + self._in_hand)
        if lag <= 0 and not self._in_hand:
            self._active_at = time.monotonic()
            self._unreadable = None
        return None

    async def _poll(self, consumer: AIOKafkaConsumer, fetch: Callable[[], Awaitable[Batches]]) -> Batches:
        """Records that follow the bookmarks with none skipped. After any failure they are fetched again."""
        try:
            await self._bookmarks.before_fetch(consumer)
            batches = await self._bookmarks.accept(consumer, await fetch())
        except ConsumerStoppedError:
            raise
        except (Outage, IllegalStateError):
            # `watch` says what is wrong with the brokers.
            await asyncio.sleep(0.2)
        # The codecs' errors share no base class.
        except Exception as error:
            self._unreadable = f"The records of {self._full_name} cannot be read: {error!r}"
            log.error("records.unreadable", topic=self._name, error=repr(error))
            await asyncio.sleep(UNREADABLE_PAUSE_SECONDS)
        else:
            if batches:
                self._unreadable = None
            return batches
        self._bookmarks.go_back()
        return {}

    async def _handle_batch(self, batch: list[ConsumerRecord]) -> None:
        records = [Record(self._subscription.topic, raw) for raw in batch]
        consumer = self._subscriber.consumer
        self._in_hand = len(records)
        try:
            for stage in stages(records, self._subscription.strand):
                # Every strand must have ended before the batch is handed back.
                for ending in await asyncio.gather(*map(self._handle_strand, stage), return_exceptions=True):
                    if ending is not None:
                        raise ending
        except Exception:
            self._bookmarks.go_back()
            raise
        else:
            await self._bookmarks.commit(consumer, batch)
        finally:
            self._in_hand = 0

    async def _handle_strand(self, strand: list[Record]) -> None:
        async with self._slots:
            for record in strand:
                with structlog.contextvars.bound_contextvars(topic=self._name, offset=record.raw.offset):
                    await self._handle_through_outages(record)

    async def _handle_through_outages(self, record: Record) -> None:
        retries = stamina.retry_context(on=Outage, attempts=None, timeout=RETRY_SECONDS, wait_max=3, wait_jitter=0.2)
        async for attempt in retries:
            with attempt:
                self._active_at = time.monotonic()
                try:
                    await self._handle_or_dead_letter(record)
                except Outage as outage:
                    self._waiting_for = str(outage)
                    metrics.RETRIES.labels(self._name).inc()
                    log.warning("record.waiting", error=str(outage), attempt=attempt.num)
                    raise
        self._waiting_for = None

    async def _handle_or_dead_letter(self, record: Record) -> None:
        for tries_left in reversed(range(UNEXPECTED_ERROR_TRIES)):
            try:
                if len(record.value) > MAX_EVENT_BYTES:
                    raise Poison(f"the record is {len(record.value):,} bytes, and the limit is {MAX_EVENT_BYTES:,}")
                await self._subscription.handle(record)
            except Outage:
                raise
            except Exception as error:
                expected = isinstance(error, Poison | InvalidEvent)
                if tries_left and not expected:
                    await asyncio.sleep(0.2)
                    continue
                await self._dead_letters.write(record, error)
                metrics.RECORDS.labels(self._name, "dead_lettered").inc()
                log.error("record.dead_lettered", error=str(error), exc_info=not expected)
            else:
                metrics.RECORDS.labels(self._name, "handled").inc()
            return
