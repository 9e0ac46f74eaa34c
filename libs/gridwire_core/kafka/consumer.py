"""At-least-once consuming: an offset is committed only after its record is handled or dead-lettered."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count

import structlog

from gridwire_core import metrics
from gridwire_core.errors import Outage, Poison
from gridwire_core.kafka.dead_letters import DeadLetterWriter
from gridwire_core.kafka.interfaces import Broker, Producer, group_id, waiting_for_topics
from gridwire_core.kafka.records import Record
from gridwire_core.service import FINISH_SECONDS, Runtime
from gridwire_schemas.envelope import InvalidEvent
from gridwire_schemas.topics import MAX_EVENT_BYTES, Topic

log = structlog.get_logger()

# After this long the batch is handed back and fetched again, well inside Kafka's five-minute poll interval.
RETRY_SECONDS = 45
FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 0.2, 3
SILENCE_SECONDS = 90
UNREADABLE_PAUSE_SECONDS = 2
# An error that nobody typed gets this many tries before its record counts as poison.
UNEXPECTED_ERROR_TRIES = 3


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


class Consumer:
    """One subscription, in its own consumer group."""

    def __init__(
        self, runtime: Runtime, broker: Broker, bus: Producer, service: str, subscription: Subscription
    ) -> None:
        topic = subscription.topic
        self._subscription = subscription
        self._broker = broker
        self._monotonic = runtime.monotonic
        self._name = topic.name
        self._full_name = topic.full_name(runtime.settings.topic_prefix)
        self._member = broker.member(service, topic, subscription.long_poll_ms)
        self._dead_letters = DeadLetterWriter(runtime, bus, group_id(runtime.settings.topic_prefix, service, topic))
        self._slots = asyncio.Semaphore(subscription.concurrency)
        self._consuming: asyncio.Task[None] | None = None
        self._closing = False
        self._active_at = self._monotonic()
        self._in_hand = 0
        self._waiting_for: str | None = None
        self._away: str | None = None
        self._unreadable: str | None = None
        # From zero, or Prometheus would not see the first dead letter as an increase.
        metrics.RECORDS.labels(self._name, "dead_lettered")

    def silent(self) -> str | None:
        """Liveness: records are waiting, or the brokers cannot be asked, and nothing is being tried."""
        quiet = self._monotonic() - self._active_at
        return f"the consumer of {self._name} has been silent for {quiet:.0f} s" if quiet > SILENCE_SECONDS else None

    def blocked(self) -> str | None:
        """Readiness."""
        return self._away or self._unreadable or self._waiting_for

    async def watch(self) -> None:
        """Begin consuming once the topic exists, notice it going and coming, and measure the lag."""
        try:
            away = await (self._measure() if self._consuming else self._start())
        except Outage as outage:
            away = str(outage)
        if away and away != self._away:
            log.warning("kafka.waiting", topic=self._name, error=away)
        self._away = away

    async def close(self) -> None:
        """The batch in hand is given time to finish."""
        self._closing = True
        try:
            if self._consuming and self._in_hand:
                await asyncio.wait([self._consuming], timeout=FINISH_SECONDS)
        finally:
            if self._consuming:
                self._consuming.cancel()
                await asyncio.wait([self._consuming])
            await self._member.leave()

    async def _missing(self) -> str | None:
        if not (absent := await self._broker.absent([self._subscription.topic])):
            return None
        # A restart would not bring the topic back.
        self._active_at = self._monotonic()
        return waiting_for_topics(absent)

    async def _start(self) -> str | None:
        if missing := await self._missing():
            return missing
        await self._member.join()
        self._consuming = asyncio.create_task(self._consume())
        return None

    async def _measure(self) -> str | None:
        """Only a consumer that has caught up counts as active while it handles nothing."""
        try:
            lag = await self._member.lag()
        except Outage as outage:
            return await self._missing() or str(outage)
        if lag is None:
            return self._away
        metrics.CONSUMER_LAG.labels(self._name).set(lag + self._in_hand)
        if not lag and not self._in_hand:
            self._active_at = self._monotonic()
            self._unreadable = None
        return None

    async def _consume(self) -> None:
        while not self._closing:
            if not (records := await self._fetch()):
                continue
            self._in_hand = len(records)
            try:
                await self._handle_batch(records)
                await self._member.commit(records)
            except Exception as error:
                log.warning(
                    "batch.handed_back", topic=self._name, error=str(error), exc_info=not isinstance(error, Outage)
                )
                self._member.go_back()
                await asyncio.sleep(FIRST_PAUSE_SECONDS)
            finally:
                self._in_hand = 0

    async def _fetch(self) -> list[Record]:
        """After any failure, the records are fetched again."""
        try:
            records = await self._member.fetch()
        except Outage:
            # `watch` says what is wrong with the brokers.
            await asyncio.sleep(FIRST_PAUSE_SECONDS)
        # The codecs' errors share no base class.
        except Exception as error:
            self._unreadable = f"The records of {self._full_name} cannot be read: {error!r}"
            log.error("records.unreadable", topic=self._name, error=repr(error))
            await asyncio.sleep(UNREADABLE_PAUSE_SECONDS)
        else:
            if records:
                self._unreadable = None
            return records
        self._member.go_back()
        return []

    async def _handle_batch(self, records: list[Record]) -> None:
        for stage in stages(records, self._subscription.strand):
            # Every strand must have ended before the batch is handed back.
            for ending in await asyncio.gather(*map(self._handle_strand, stage), return_exceptions=True):
                if ending is not None:
                    raise ending

    async def _handle_strand(self, strand: list[Record]) -> None:
        async with self._slots:
            for record in strand:
                with structlog.contextvars.bound_contextvars(topic=self._name, offset=record.raw.offset):
                    await self._handle_through_outages(record)

    async def _handle_through_outages(self, record: Record) -> None:
        began, pause = self._monotonic(), FIRST_PAUSE_SECONDS
        for attempt in count(1):
            self._active_at = self._monotonic()
            try:
                await self._handle_or_dead_letter(record)
            except Outage as outage:
                self._waiting_for = str(outage)
                metrics.RETRIES.labels(self._name).inc()
                log.warning("record.waiting", error=str(outage), attempt=attempt)
                if self._monotonic() - began >= RETRY_SECONDS:
                    raise
                await asyncio.sleep(pause)
                pause = min(2 * pause, LONGEST_PAUSE_SECONDS)
            else:
                self._waiting_for = None
                return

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
