"""The live lane as a service."""

from contextlib import AsyncExitStack
from functools import partial

import structlog

from gridwire_core.feeds.shadow import Pilot
from gridwire_core.feeds.transport import Transport, open_transport
from gridwire_core.kafka.host import hosted_bus
from gridwire_core.kafka.interfaces import Producer
from gridwire_core.service import Runtime, Work
from gridwire_leagues import LEAGUES
from gridwire_leagues.feeds import feeds_of
from gridwire_live_status.day_poller import DayPoller
from gridwire_live_status.inactives import POLLS_BETWEEN_LOOKS, look_for_inactives
from gridwire_live_status.odds import ODDS_PILOT, LineWatch
from gridwire_live_status.poller import Poller
from gridwire_live_status.season_scan import SeasonScan
from gridwire_live_status.timers import Timekeeper
from gridwire_nfl.espn.client import Espn
from gridwire_schemas.base import NFL

log = structlog.get_logger()


async def serve(runtime: Runtime, pilot: Pilot = ODDS_PILOT) -> None:
    if not (leagues := [one for one in runtime.of_each_league() if one.settings.lane_enabled("live")]):
        log.info("lane.disabled", switch="GRIDWIRE_LIVE_LANE")
        await runtime.run()
        return
    async with hosted_bus(runtime, "live_status") as bus, AsyncExitStack() as transports:
        loops = []
        for one in leagues:
            # A transport each, so that one league's rate limit never holds back another's polls.
            transport = await transports.enter_async_context(open_transport(one.settings))
            loops += (
                _by_week(one, transport, bus, pilot) if one.settings.league == NFL else _by_day(one, transport, bus)
            )
        await runtime.run(*loops)


def _by_week(runtime: Runtime, transport: Transport, bus: Producer, pilot: Pilot) -> list[Work]:
    settings = runtime.settings
    espn = Espn(transport, settings.espn_url)
    lines = LineWatch(runtime, bus, pilot)
    time = Timekeeper(runtime.clock, runtime.monotonic)
    poller = Poller(runtime, espn, bus, lines, time)
    scan = SeasonScan(runtime, espn, bus, poller, lines, time)
    scanning = runtime.repeat("scan", scan.step, settings.live_poll_seconds)
    look = partial(look_for_inactives, runtime, espn, bus, poller)
    inactives = runtime.repeat("inactives", look, POLLS_BETWEEN_LOOKS * settings.live_poll_seconds)
    return [poller.run(), scanning, inactives, lines.send(), lines.compare()]


def _by_day(runtime: Runtime, transport: Transport, bus: Producer) -> list[Work]:
    name = runtime.settings.league
    poller = DayPoller(runtime, LEAGUES[name], feeds_of(name).live(transport, runtime.settings), bus)
    return [runtime.repeat("poll", poller.step, 0)]
