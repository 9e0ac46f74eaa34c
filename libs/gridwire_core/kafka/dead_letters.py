"""Where records go that can never be handled, and how they come back."""

import base64
import json
from dataclasses import dataclass

from gridwire_core.errors import Outage
from gridwire_core.kafka.interfaces import Broker, Producer
from gridwire_core.kafka.records import Record
from gridwire_core.logs import redact
from gridwire_core.service import Runtime
from gridwire_core.settings import Settings
from gridwire_schemas.topics import ALL_TOPICS, DEAD_LETTERS, MAX_EVENT_BYTES

_LIMIT_WINDOW_SECONDS = 3600
_OURS = "dlq_"


class DeadLetterLimit(Outage):
    """So many records are dead that the fault is likelier to be ours than theirs."""


class DeadLetterWriter:
    """One consumer's way to the dead-letter topic, limited so that a bad deploy cannot drain its own."""

    def __init__(self, runtime: Runtime, bus: Producer, group: str) -> None:
        self._runtime = runtime
        self._bus = bus
        self._group = group
        self._written: dict[tuple[int, int, int], float] = {}

    async def write(self, record: Record, error: BaseException) -> None:
        settings, raw, now = self._runtime.settings, record.raw, self._runtime.monotonic()
        self._written = {place: at for place, at in self._written.items() if now - at < _LIMIT_WINDOW_SECONDS}
        # A topic that is made again uses its offsets again.
        place = (raw.partition, raw.offset, raw.timestamp)
        if place in self._written:
            return
        if len(self._written) >= settings.dead_letter_limit:
            raise DeadLetterLimit(
                f"{len(self._written)} records were dead-lettered within the hour, so {raw.topic} waits"
            )
        # A producer takes headers as text, so their exact bytes travel in one more.
        exact = [[name, None if value is None else base64.b64encode(value).decode()] for name, value in raw.headers]
        origin = {
            "topic": raw.topic,
            "partition": str(raw.partition),
            "offset": str(raw.offset),
            "group": self._group,
            "error": redact(f"{type(error).__name__}: {error}", settings.secrets())[:1000],
            "headers": json.dumps(exact),
        }
        headers = record.headers | {_OURS + name: text for name, text in origin.items()}
        self._written[place] = now
        try:
            await self._bus.send_raw(DEAD_LETTERS.full_name(settings.topic_prefix), raw.key, raw.value, headers)
        except BaseException:
            self._written.pop(place, None)
            raise


@dataclass(frozen=True)
class DeadLetter:
    record: Record

    @property
    def letter_id(self) -> str:
        return f"{self.record.raw.partition}:{self.record.raw.offset}"

    def origin(self, name: str) -> str:
        """The original's `topic`, `partition` or `offset`, or the `group` that gave up and its `error`."""
        return self.record.headers.get(_OURS + name, "")

    def cannot_return(self, settings: Settings) -> str | None:
        if self.origin("topic") not in {topic.full_name(settings.topic_prefix) for topic in ALL_TOPICS.values()}:
            return "it did not come from one of this deployment's topics"
        if len(self.record.value) > MAX_EVENT_BYTES:
            return f"it is larger than {MAX_EVENT_BYTES:,} bytes"
        return "it is a tombstone" if self.record.raw.value is None else None

    async def redrive(self, bus: Producer, settings: Settings) -> None:
        """Kafka deletes no single record, so a note on the same topic says that this one has gone back."""
        headers = {name: text for name, text in self.record.headers.items() if not name.startswith(_OURS)}
        await bus.send_raw(self.origin("topic"), self.record.raw.key, self.record.raw.value, headers)
        note = DEAD_LETTERS.full_name(settings.topic_prefix)
        await bus.send_raw(note, self.letter_id.encode(), b"{}", {_OURS + "redriven": self.letter_id})


async def waiting_letters(broker: Broker) -> list[DeadLetter]:
    """Those that have not been sent back, oldest first."""
    everything = [DeadLetter(record) async for record in broker.records(DEAD_LETTERS)]
    redriven = {letter.origin("redriven") for letter in everything}
    waiting = [letter for letter in everything if letter.origin("topic") and letter.letter_id not in redriven]
    return sorted(waiting, key=lambda letter: letter.record.raw.timestamp)
