"""A record as it came from a broker."""

from dataclasses import dataclass
from functools import cached_property

from aiokafka import ConsumerRecord

from gridwire_schemas.base import Event
from gridwire_schemas.envelope import unwrap
from gridwire_schemas.topics import Topic


@dataclass(frozen=True)
class Record:
    topic: Topic
    raw: ConsumerRecord

    @cached_property
    def headers(self) -> dict[str, str]:
        return {name: (value or b"").decode(errors="replace") for name, value in self.raw.headers}

    @property
    def key(self) -> str:
        return bytes(self.raw.key or b"").decode(errors="replace")

    @property
    def value(self) -> bytes:
        return bytes(self.raw.value or b"")

    def event(self) -> Event:
        return unwrap(self.topic, self.headers, self.value)
