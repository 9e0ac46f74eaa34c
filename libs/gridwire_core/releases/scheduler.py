"""An official lane as a service: a full run on its schedule, cheap checks in between, and repairs on request."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack
from datetime import datetime, timedelta

import structlog

from gridwire_core.clock import next_occurrence
from gridwire_core.feeds.failures import FeedError
from gridwire_core.kafka.consumer import Subscription
from gridwire_core.kafka.host import hosted_bus
from gridwire_core.kafka.records import Record
from gridwire_core.releases.assembly import OfficialLane
from gridwire_core.releases.feeds import Rereading, Upstream
from gridwire_core.releases.runs import Runner
from gridwire_core.releases.sources import Listing
from gridwire_core.service import Runtime, Work
from gridwire_core.settings import PREFIX, Settings
from gridwire_schemas import topics
from gridwire_schemas.releases import RepairRequested

log = structlog.get_logger()

# A check costs the games lane six of GitHub's 60 anonymous requests an hour, so only the first retry comes early.
FIRST_RETRY = timedelta(minutes=2)


class Scheduler:
    def __init__(self, runtime: Runtime, lane: OfficialLane) -> None:
        self._runtime = runtime
        self._lane = lane
        self._check_at = self._full_run_at = runtime.clock()
        self._last_run_on: dict[int, list[object]] = {}
        self._failing = False
        self._repairs: list[RepairRequested] = []
        self.wake = asyncio.Event()

    async def take_repair(self, record: Record) -> None:
        """Only queued: a run can outlast Kafka's poll interval, and health asks again when a lease lapses."""
        request = record.event()
        assert isinstance(request, RepairRequested)
        if request.lane == self._lane.name and request.expires_at > self._runtime.clock():
            self._repairs.append(request)
            self.wake.set()

    def repeat(self, runner: Runner) -> Work:
        tick = min(self._runtime.settings.lane_check_seconds(self._lane.name), 1)
        return self._runtime.repeat("lane", lambda: self.step(runner), tick, self.wake)

    async def step(self, runner: Runner) -> None:
        now = self._runtime.clock()
        if now >= min(self._check_at, self._full_run_at):
            await self._check(runner, now)
        while self._repairs and not self._runtime.stopping.is_set():
            request = self._repairs.pop(0)
            if isinstance(runner.source, Rereading):
                runner.source.read_again(request.game_ids)
            await self._run(runner, request.seasons, await runner.look(request.seasons), request)

    async def _check(self, runner: Runner, now: datetime) -> None:
        settings = self._runtime.settings
        if now >= self._full_run_at:
            self._last_run_on.clear()
            self._full_run_at = next_occurrence(settings.lane_schedule(self._lane.name), now)
        interval = timedelta(seconds=settings.lane_check_seconds(self._lane.name))
        # The check counts as failed until it ends well, so a Kafka outage in mid-run spends no extra requests.
        self._check_at = now + (interval if self._failing else min(interval, FIRST_RETRY))
        self._failing = True
        followed = settings.seasons_or(self._lane.league.season_at(now))
        seasons = [season for season in followed if season >= self._lane.first_season]
        listing = await runner.look(seasons)
        moved = [s for s in seasons if self._last_run_on.get(s) != [listing[file] for file in runner.files_of(s)]]
        if not await self._run(runner, moved, listing):
            self._check_at, self._failing = now + interval, False

    async def _run(
        self, runner: Runner, seasons: Sequence[int], listing: Listing, repair: RepairRequested | None = None
    ) -> list[FeedError]:
        errors = []
        async for sent in runner.run(seasons, listing, repair):
            if sent.error:
                errors.append(sent.error)
                self._last_run_on.pop(sent.season, None)
            else:
                self._last_run_on[sent.season] = [listing[file] for file in runner.files_of(sent.season)]
            if self._runtime.stopping.is_set():
                break
        return errors


async def serve_lanes(runtime: Runtime, name: str, upstream_of: Callable[[Settings], Upstream]) -> None:
    """The lane of this name, for each league that has it switched on."""
    if not (leagues := [one for one in runtime.of_each_league() if one.settings.lane_enabled(name)]):
        log.info("lane.disabled", switch=f"{PREFIX}{name.upper()}_LANE")
        await runtime.run()
        return
    lanes = [(one, upstream_of(one.settings)) for one in leagues]
    schedulers = [Scheduler(one, upstream.lane) for one, upstream in lanes]
    repairs = [
        Subscription(topics.REPAIRS.of(one.settings.league), scheduler.take_repair)
        for one, scheduler in zip(leagues, schedulers, strict=True)
    ]
    async with hosted_bus(runtime, f"ingest_{name}", *repairs) as bus, AsyncExitStack() as sources:
        loops = []
        for (one, upstream), scheduler in zip(lanes, schedulers, strict=True):
            source = await sources.enter_async_context(upstream.open_source(one, None))
            loops.append(scheduler.repeat(Runner(upstream.lane, source, bus, runtime.stamper)))
        await runtime.run(*loops)
