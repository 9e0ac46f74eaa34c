"""Running a lane once, from any process, and waiting for the publisher's answers."""

import asyncio
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from datetime import datetime
from uuid import UUID

from gridwire_releases.assembly import OfficialLane
from gridwire_releases.runs import Runner
from gridwire_releases.sources import Progress, open_source
from gridwire_runtime.errors import GridwireError
from gridwire_runtime.kafka.admin import group_lags
from gridwire_runtime.kafka.bus import connected
from gridwire_runtime.kafka.reading import TopicReader, read_topic
from gridwire_runtime.settings import Settings
from gridwire_schemas import topics
from gridwire_schemas.envelope import InvalidEvent
from gridwire_schemas.releases import Receipt

_LOOK_SECONDS = 2
_PATIENCE_SECONDS = 60


async def refresh_seasons(
    settings: Settings, lane: OfficialLane, seasons: Sequence[int], as_of: datetime | None, progress: Progress
) -> AsyncIterator[Receipt]:
    """Each season's receipt, in order. A season is read while the publisher writes the one before."""
    # The reader stands at the topic's end before anything is sent, so no receipt can pass it by.
    async with (
        connected(settings) as bus,
        read_topic(settings, topics.RECEIPTS) as reader,
        open_source(settings, as_of) as source,
    ):
        runner, answers = Runner(lane, source, bus, progress), _Answers(settings, lane, reader, progress)
        previous = None
        async for sent in runner.run(seasons, await runner.look(seasons)):
            if previous:
                yield await answers.to(previous.run_id, previous.season)
            previous = sent
        if previous:
            yield await answers.to(previous.run_id, previous.season)


class _Answers:
    def __init__(self, settings: Settings, lane: OfficialLane, reader: TopicReader, progress: Progress) -> None:
        self._settings = settings
        self._topic = lane.topic
        self._reader = reader
        self._progress = progress
        self._receipts: dict[UUID, Receipt] = {}

    async def to(self, run_id: UUID, season: int) -> Receipt:
        """Waits for as long as the publisher makes progress."""
        self._progress(f"Publishing {season}")
        lag, moved_at = None, time.monotonic()
        while True:
            with suppress(TimeoutError):
                return await asyncio.wait_for(self._read_until(run_id), _LOOK_SECONDS)
            (left,) = await group_lags(self._settings, [("publisher", self._topic)])
            self._progress(f"Publishing {season}, {left} units to go")
            if left != lag:
                lag, moved_at = left, time.monotonic()
            elif time.monotonic() - moved_at > min(_PATIENCE_SECONDS, self._settings.run_timeout_seconds):
                raise GridwireError(
                    f"No receipt came for {season}. The run waits in Kafka, and is published once the publisher "
                    "and its database are back. See `gridwire status`."
                )

    async def _read_until(self, run_id: UUID) -> Receipt:
        while run_id not in self._receipts:
            with suppress(InvalidEvent):
                if isinstance(receipt := (await self._reader.next()).event(), Receipt):
                    self._receipts[receipt.run_id] = receipt
        return self._receipts.pop(run_id)
