"""The live lane as a service."""

import structlog

from gridwire_feeds.espn.client import Espn
from gridwire_feeds.transport import open_transport
from gridwire_live_status.poller import Poller
from gridwire_live_status.season_scan import SeasonScan
from gridwire_runtime.kafka.hosting import hosted_bus
from gridwire_runtime.service import Runtime

log = structlog.get_logger()


async def serve(runtime: Runtime) -> None:
    settings = runtime.settings
    if not settings.lane_enabled("live"):
        log.info("lane.disabled", switch="GRIDWIRE_LIVE_LANE")
        await runtime.run()
        return
    async with hosted_bus(runtime, "live_status") as bus, open_transport(settings) as transport:
        espn = Espn(transport, settings.espn_url)
        poller = Poller(runtime, espn, bus)
        scan = SeasonScan(runtime, espn, bus, poller)
        await runtime.run(poller.run(), runtime.repeat("scan", scan.step, settings.live_poll_seconds))
