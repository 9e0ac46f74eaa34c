"""The broker that services are given: the Kafka cluster that the settings name."""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager

from gridwire_core.kafka.admin import group_lags, topic_layouts
from gridwire_core.kafka.bus import open_bus
from gridwire_core.kafka.connection import absent_topics
from gridwire_core.kafka.interfaces import Logs, Member, Producer
from gridwire_core.kafka.membership import GroupMember
from gridwire_core.kafka.reader import open_logs, read_topic
from gridwire_core.kafka.records import Record
from gridwire_core.kafka.topic_settings import Layout
from gridwire_core.settings import Settings
from gridwire_schemas.topics import Topic


class Cluster:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def producer(self) -> AbstractAsyncContextManager[Producer]:
        return open_bus(self._settings)

    def member(self, service: str, topic: Topic, long_poll_ms: int) -> Member:
        return GroupMember(self._settings, service, topic, long_poll_ms)

    def logs(self, layouts: Mapping[Topic, Layout]) -> AbstractAsyncContextManager[Logs]:
        return open_logs(self._settings, layouts)

    async def records(self, topic: Topic) -> AsyncIterator[Record]:
        async with read_topic(self._settings, topic, long_poll_ms=10) as reader:
            await reader.rewind()
            async for record in reader.to_end():
                yield record

    async def absent(self, topics: Sequence[Topic]) -> list[str]:
        return await absent_topics(self._settings, [topic.full_name(self._settings.topic_prefix) for topic in topics])

    async def layouts(self) -> dict[Topic, Layout]:
        return await topic_layouts(self._settings)

    async def lag(self, service: str, topic: Topic) -> int:
        (lag,) = await group_lags(self._settings, [(service, topic)])
        return lag
