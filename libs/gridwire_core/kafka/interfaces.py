"""All that a service asks of Kafka. Whatever cannot be done because the brokers are away raises an Outage."""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Protocol

from gridwire_core.kafka.records import Record
from gridwire_core.kafka.topic_settings import Layout
from gridwire_schemas.envelope import Message
from gridwire_schemas.topics import Topic

SEND_SECONDS = 30


def group_id(prefix: str, service: str, topic: Topic) -> str:
    return f"{prefix}.{service}.{topic.name}"


def waiting_for_topics(names: list[str]) -> str:
    return f"Kafka has no topic {', '.join(names)}. Run `gridwire migrate`."


class Producer(Protocol):
    async def send(self, messages: Sequence[Message], timeout: float | None = SEND_SECONDS) -> None:
        """Return once the brokers have every message, each key's in order. It never creates a topic."""

    async def send_raw(self, topic: str, key: bytes | None, value: bytes | None, headers: Mapping[str, str]) -> None:
        """Send bytes that need not be an event, to a topic by its full name."""


class Member(Protocol):
    """One consumer of a group, on one topic."""

    async def join(self) -> None: ...

    async def fetch(self) -> list[Record]:
        """The next records, with none skipped even where the log was replaced. Empty after a short wait for some."""

    async def commit(self, handled: Sequence[Record]) -> None:
        """It never raises, since a commit that fails only means that the records may come again."""

    def go_back(self) -> None:
        """Have whatever was fetched and not committed come again."""

    async def lag(self) -> int | None:
        """The records of its partitions that it has not fetched. None during a rebalance."""

    async def leave(self) -> None: ...


class Logs(Protocol):
    """Partitions, read by offset and outside any group."""

    async def offsets(self, topic: Topic) -> dict[int, range]:
        """From each partition's start to its end."""

    async def read(self, topic: Topic, partition: int, offset: int) -> tuple[list[Record], int] | None:
        """Some records from this offset on, and the offset to go on from. None if the log does not reach it."""


class Broker(Protocol):
    """One deployment's topics."""

    def producer(self) -> AbstractAsyncContextManager[Producer]: ...

    def member(self, service: str, topic: Topic, long_poll_ms: int) -> Member: ...

    def logs(self, layouts: Mapping[Topic, Layout]) -> AbstractAsyncContextManager[Logs]: ...

    def records(self, topic: Topic) -> AsyncIterator[Record]:
        """All that a topic holds now."""

    async def absent(self, topics: Sequence[Topic]) -> list[str]:
        """The full names of those that do not exist."""

    async def layouts(self) -> dict[Topic, Layout]:
        """Of the topics that exist."""

    async def lag(self, service: str, topic: Topic) -> int:
        """The records that a service's group has not committed."""
