"""A record as it came from a broker."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from gridwire_schemas.base import Event
from gridwire_schemas.envelope import unwrap
from gridwire_schemas.topics import Topic


class Entry(NamedTuple):
    """A record's place in its log, and its exact bytes."""

    topic: str
    partition: int
    offset: int
    timestamp: int
    """In milliseconds."""
    key: bytes | None
    value: bytes | None
    headers: Sequence[tuple[str, bytes | None]]


@dataclass(frozen=True)
class Record:
    topic: Topic
    raw: Entry

    @cached_property
    def headers(self) -> dict[str, str]:
        return {name: (value or b"").decode(errors="replace") for name, value in self.raw.headers}

    @property
    def key(self) -> str:
        return (self.raw.key or b"").decode(errors="replace")

    @property
    def value(self) -> bytes:
        return self.raw.value or b""

    def event(self) -> Event:
        return unwrap(self.topic, self.headers, self.value)
