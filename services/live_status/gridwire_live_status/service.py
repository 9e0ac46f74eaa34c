"""The live lane as a service."""

from functools import partial

import structlog

from gridwire_core.feeds.shadow import Pilot
from gridwire_core.feeds.transport import open_transport
from gridwire_core.kafka.host import hosted_bus
from gridwire_core.service import Runtime
from gridwire_live_status.inactives import POLLS_BETWEEN_LOOKS, look_for_inactives
from gridwire_live_status.odds import ODDS_PILOT, LineWatch
from gridwire_live_status.poller import Poller
from gridwire_live_status.season_scan import SeasonScan
from gridwire_live_status.timers import Timekeeper
from gridwire_nfl.espn.client import Espn

log = structlog.get_logger()


async def serve(runtime: Runtime, pilot: Pilot = ODDS_PILOT) -> None:
    settings = runtime.settings
    if not settings.lane_enabled("live"):
        log.info("lane.disabled", switch="GRIDWIRE_LIVE_LANE")
        await runtime.run()
        return
    async with hosted_bus(runtime, "live_status") as bus, open_transport(settings) as transport:
        espn = Espn(transport, settings.espn_url)
        lines = LineWatch(runtime, bus, pilot)
        time = Timekeeper(runtime.clock, runtime.monotonic)
        poller = Poller(runtime, espn, bus, lines, time)
        scan = SeasonScan(runtime, espn, bus, poller, lines, time)
        scanning = runtime.repeat("scan", scan.step, settings.live_poll_seconds)
        look = partial(look_for_inactives, runtime, espn, bus, poller)
        inactives = runtime.repeat("inactives", look, POLLS_BETWEEN_LOOKS * settings.live_poll_seconds)
        await runtime.run(poller.run(), scanning, inactives, lines.send(), lines.compare())
