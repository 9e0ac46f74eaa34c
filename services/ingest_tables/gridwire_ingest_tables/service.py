"""The table lanes as one service. Each keeps its own schedule, so one that fails delays no other."""

import asyncio

import structlog

from gridwire_core.kafka.host import hosted_bus
from gridwire_core.releases.runs import Runner
from gridwire_core.releases.scheduler import Scheduler
from gridwire_core.releases.sources import open_source
from gridwire_core.service import Runtime
from gridwire_core.settings import PREFIX
from gridwire_nfl.datasets import TABLE_DATASETS

log = structlog.get_logger()


async def serve(runtime: Runtime) -> None:
    settings = runtime.settings
    if not (lanes := [lane for lane in TABLE_DATASETS if settings.lane_enabled(lane.name)]):
        log.info("lane.disabled", switch=f"{PREFIX}TABLES")
        await runtime.run()
        return
    async with hosted_bus(runtime, "ingest_tables") as bus, open_source(settings) as source:
        reading = asyncio.Lock()
        runners = [Runner(lane, source, bus, runtime.stamper, reading=reading) for lane in lanes]
        await runtime.run(*(Scheduler(runtime, runner.lane).repeat(runner) for runner in runners))
