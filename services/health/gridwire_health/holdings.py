"""What a compacted topic holds, kept up to date by reading only what is new."""

import zlib
from dataclasses import dataclass, field, replace

from pydantic import ValidationError

from gridwire_core.errors import Outage
from gridwire_core.kafka.interfaces import Logs
from gridwire_core.kafka.records import Entry, Record
from gridwire_health.rules.drift import Holding, Value
from gridwire_schemas.any_league import SUMMARIES
from gridwire_schemas.envelope import InvalidEvent, event_type
from gridwire_schemas.games import GameSummary
from gridwire_schemas.health import LaneHealth, Verdict
from gridwire_schemas.injuries import InjuryReport
from gridwire_schemas.leagues import LeagueSummary
from gridwire_schemas.topics import Topic


def verdict_value(verdict: Verdict) -> Value:
    """A verdict that changes nothing public is never sent, so its id is no part of the comparison."""
    return Value(content=(verdict.state, verdict.reason, verdict.revision))


def lane_value(lane: LaneHealth) -> Value:
    return Value(content=(lane.state, lane.alarm, lane.detail, lane.since))


def _holding(record: Record) -> Holding:
    try:
        summary = SUMMARIES.get(event_type(record.topic, record.headers))
        # A summary skips the plays and the box score, which are nearly all of a game.
        event = summary.model_validate_json(record.value) if summary else record.event()
    except (InvalidEvent, ValidationError):
        return Holding(None)
    match event:
        case GameSummary(game_id=record.key) | LeagueSummary(game_id=record.key) | InjuryReport(key=record.key):
            return Holding(Value(event.version), event.version)
        case Verdict(game_id=record.key):
            return Holding(verdict_value(event), verdict_id=event.verdict_id)
        case LaneHealth(lane=record.key):
            return Holding(lane_value(event))
    # A heartbeat is among these. Every sweep sends another, so there is nothing to audit.
    return Holding(None)


def _fingerprint(raw: Entry) -> tuple[int, int, int]:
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
        self._logs: dict[int, _Log] = {}
        self.records_read = 0

    async def read(self, logs: Logs) -> dict[str, Holding]:
        """Everything up to where the topic ends now."""
        offsets = await logs.offsets(self._topic)
        self._logs = {partition: log for partition, log in self._logs.items() if partition in offsets}
        for partition, span in offsets.items():
            log = self._logs.get(partition)
            if log is None or log.start != span.start or not await self._extend(logs, partition, span.stop):
                self._logs[partition] = _Log(span.start)
                await self._extend(logs, partition, span.stop)
        return self._merged()

    async def _extend(self, logs: Logs, partition: int, end: int) -> bool:
        """False if the partition is no longer the log that was read."""
        log = self._logs[partition]
        expected = log.last_read
        position = expected[0] if expected else log.start
        while position < end:
            if (found := await logs.read(self._topic, partition, position)) is None:
                if expected is None:
                    raise Outage(f"The {self._topic.name} topic lost records while it was being read")
                return False
            records, position = found
            for record in records:
                self.records_read += 1
                if expected is None:
                    log.take(record)
                elif _fingerprint(record.raw) != expected:
                    return False
                expected = None
        return expected is None

    def _merged(self) -> dict[str, Holding]:
        """A key lies in two partitions once an operator has added some."""
        found = [(log.written_at[key], key, one) for log in self._logs.values() for key, one in log.holdings.items()]
        merged: dict[str, Holding] = {}
        for _, key, holding in sorted(found, key=lambda entry: entry[0]):
            highest = max(holding.highest_version, merged.get(key, holding).highest_version)
            merged[key] = replace(holding, highest_version=highest)
        return merged
