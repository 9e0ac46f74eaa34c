"""Running a lane once, from any process, and waiting for the publisher's answers."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import suppress
from datetime import datetime
from itertools import pairwise
from uuid import UUID, uuid4

from gridwire_core.errors import GridwireError, Outage
from gridwire_core.kafka.admin import group_lags
from gridwire_core.kafka.bus import connected
from gridwire_core.kafka.reader import TopicReader, read_topic
from gridwire_core.releases.assembly import OfficialLane
from gridwire_core.releases.feeds import Upstream
from gridwire_core.releases.runs import Runner
from gridwire_core.releases.sources import Progress
from gridwire_core.service import Runtime, background
from gridwire_core.settings import Settings
from gridwire_schemas import topics
from gridwire_schemas.envelope import InvalidEvent, Stamper
from gridwire_schemas.releases import AnyReceipt

_LOOK_SECONDS = 2
_PATIENCE_SECONDS = 60


async def refresh_seasons(
    settings: Settings, upstream: Upstream, seasons: Sequence[int], as_of: datetime | None, progress: Progress
) -> AsyncIterator[AnyReceipt]:
    """Each season's receipt, in order. A season is read while the publisher writes the one before."""
    lane = upstream.lane
    # The reader stands at the topic's end before anything is sent, so no receipt can pass it by.
    async with (
        connected(settings) as bus,
        read_topic(settings, topics.receipt_topic(lane.name, lane.league.name)) as reader,
        upstream.open_source(Runtime(settings), as_of) as source,
    ):
        runner, runs = Runner(lane, source, bus, Stamper(), progress), {season: uuid4() for season in seasons}
        files, answers = await runner.certify(seasons, await runner.look(seasons)), _Answers(runs.values())
        async with background(answers.collect(reader)):
            for season, run_id in runs.items():
                await runner.propose(run_id, season, files)
            for previous, current in pairwise((None, *seasons, None)):
                if current:
                    await runner.run_season(runs[current], current, files, answer=answers.to[runs[current]])
                if previous:
                    yield await _awaited(answers.to[runs[previous]], previous, settings, lane, progress)


class _Answers:
    def __init__(self, run_ids: Iterable[UUID]) -> None:
        self.to: dict[UUID, asyncio.Future[AnyReceipt]] = {run_id: asyncio.Future() for run_id in run_ids}

    async def collect(self, reader: TopicReader) -> None:
        while True:
            with suppress(InvalidEvent):
                receipt = (await reader.next()).event()
                if isinstance(receipt, AnyReceipt) and (answer := self.to.get(receipt.run_id)) and not answer.done():
                    answer.set_result(receipt)


async def _awaited(
    answer: asyncio.Future[AnyReceipt], season: int, settings: Settings, lane: OfficialLane, progress: Progress
) -> AnyReceipt:
    """Waits for as long as the publisher makes progress."""
    progress(f"Publishing {season}")
    topic = topics.ingest_topic(lane.name, lane.league.name)
    patience = min(_PATIENCE_SECONDS, settings.run_timeout_seconds)
    lag, moved_at = None, time.monotonic()
    while not (await asyncio.wait([answer], timeout=_LOOK_SECONDS))[0]:
        try:
            (left,) = await group_lags(settings, [("publisher", topic)])
        # A broker that has just died may be the one that is asked, while the others carry the run.
        except Outage:
            if time.monotonic() - moved_at > patience:
                raise
            continue
        progress(f"Publishing {season}, {left} units to go")
        if left != lag:
            lag, moved_at = left, time.monotonic()
        elif time.monotonic() - moved_at > patience:
            raise GridwireError(
                f"No receipt came for {season}. The run waits in Kafka, and is published once the publisher "
                "and its database are back. See `gridwire status`."
            )
    return answer.result()
