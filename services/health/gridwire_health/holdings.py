"""What a compacted topic holds, kept up to date by reading only what is new."""

import asyncio
import zlib
from dataclasses import dataclass, field, replace

from aiokafka import AIOKafkaConsumer, ConsumerRecord, TopicPartition
from aiokafka.errors import OffsetOutOfRangeError
from pydantic import ValidationError

from gridwire_core.kafka.records import Record
from gridwire_health.rules.drift import Holding, Value
from gridwire_schemas import topics
from gridwire_schemas.envelope import InvalidEvent, event_type
from gridwire_schemas.games import GameSummary
from gridwire_schemas.health import LaneHealth, Verdict
from gridwire_schemas.injuries import InjuryReport
from gridwire_schemas.topics import Topic

_SILENCE_SECONDS = 20


def verdict_value(verdict: Verdict) -> Value:
    """A verdict that changes nothing public is never sent, so its id is no part of the comparison."""
    return Value(content=(verdict.state, verdict.reason, verdict.revision))


def lane_value(lane: LaneHealth) -> Value:
    return Value(content=(lane.state, lane.alarm, lane.detail, lane.since))


def _holding(record: Record) -> Holding:
    try:
        event_type(record.topic, record.headers)
        # A summary skips the plays and the box score, which are nearly all of a game.
        event = GameSummary.model_validate_json(record.value) if record.topic is topics.GAMES else record.event()
    except (InvalidEvent, ValidationError):
        return Holding(None)
    match event:
        case GameSummary(game_id=record.key) | InjuryReport(key=record.key):
            return Holding(Value(event.version), event.version)
        case Verdict(game_id=record.key):
            return Holding(verdict_value(event), verdict_id=event.verdict_id)
        case LaneHealth(lane=record.key):
            return Holding(lane_value(event))
    # A heartbeat is among these. Every sweep sends another, so there is nothing to audit.
    return Holding(None)


def _fingerprint(raw: ConsumerRecord) -> tuple[int, int, int]:
    return raw.offset, raw.timestamp, zlib.crc32(raw.value or b"")


@dataclass
class _Log:
    """What has been read of one partition."""

    start: int
    last_read: tuple[int, int, int] | None = None
    holdings: dict[str, Holding] = field(default_factory=dict)
    written_at: dict[str, int] = field(default_factory=dict)

    def take(self, record: Record) -> None:
        key, self.last_read = record.key, _fingerprint(record.raw)
        earlier = self.holdings.pop(key, Holding(None))
        if record.raw.value is not None:
            holding = _holding(record)
            self.holdings[key] = replace(holding, highest_version=max(holding.highest_version, earlier.highest_version))
            self.written_at[key] = record.raw.timestamp


class Holdings:
    """Offsets are used again after a lost tail or a remade topic, so each reading begins with the last record read.

    If that record is still there, so is the log before it. If not, the partition is read from its start.
    """

    def __init__(self, topic: Topic) -> None:
        self._topic = topic
        self._logs: dict[TopicPartition, _Log] = {}
        self.records_read = 0

    async def read(self, consumer: AIOKafkaConsumer, partitions: list[TopicPartition]) -> dict[str, Holding]:
        """Everything up to where the topic ends now. The consumer must be assigned these partitions."""
        starts, ends = await consumer.beginning_offsets(partitions), await consumer.end_offsets(partitions)
        self._logs = {partition: log for partition, log in self._logs.items() if partition in partitions}
        for partition in partitions:
            log = self._logs.get(partition)
            if log is None or log.start != starts[partition] or not await self._extend(consumer, partition, ends):
                self._logs[partition] = _Log(starts[partition])
                await self._extend(consumer, partition, ends)
        return self._merged()

    async def _extend(
        self, consumer: AIOKafkaConsumer, partition: TopicPartition, ends: dict[TopicPartition, int]
    ) -> bool:
        """False if the partition is no longer the log that was read."""
        log = self._logs[partition]
        expected = log.last_read
        position = expected[0] if expected else log.start
        consumer.seek(partition, position)
        consumer.resume(partition)
        try:
            while position < ends[partition]:
                for raw in await _next_records(consumer, partition, position):
                    self.records_read += 1
                    if expected is None:
                        log.take(Record(self._topic, raw))
                    elif _fingerprint(raw) != expected:
                        return False
                    expected = None
                position = await consumer.position(partition)
        except OffsetOutOfRangeError:
            if expected is None:
                raise
        finally:
            consumer.pause(partition)
        return expected is None

    def _merged(self) -> dict[str, Holding]:
        """A key lies in two partitions once an operator has added some."""
        found = [(log.written_at[key], key, one) for log in self._logs.values() for key, one in log.holdings.items()]
        merged: dict[str, Holding] = {}
        for _, key, holding in sorted(found, key=lambda entry: entry[0]):
            highest = max(holding.highest_version, merged.get(key, holding).highest_version)
            merged[key] = replace(holding, highest_version=highest)
        return merged


async def _next_records(consumer: AIOKafkaConsumer, partition: TopicPartition, position: int) -> list[ConsumerRecord]:
    """Empty where compaction has left offsets with no records."""
    async with asyncio.timeout(_SILENCE_SECONDS):
        while True:
            records: list[ConsumerRecord] = (await consumer.getmany(partition, timeout_ms=500)).get(partition, [])
            if records or await consumer.position(partition) > position:
                return records
