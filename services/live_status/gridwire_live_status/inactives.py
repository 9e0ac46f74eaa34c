"""Asking for the inactives of games that are about to start. A failure here delays no score."""

from datetime import timedelta

import structlog

from gridwire_core.clock import wait_for
from gridwire_core.feeds.failures import FeedError
from gridwire_core.kafka.interfaces import Producer
from gridwire_core.service import Runtime
from gridwire_live_status import pace
from gridwire_live_status.poller import Poller
from gridwire_nfl.espn.client import Espn
from gridwire_nfl.espn.inactives import ANNOUNCED, decode_listings
from gridwire_schemas import topics
from gridwire_schemas.envelope import wrap
from gridwire_schemas.games import Status
from gridwire_schemas.live import LiveInactives

log = structlog.get_logger()

# Every five minutes by default, which is twenty requests a game.
POLLS_BETWEEN_LOOKS = 20
_STARTS_LATE = timedelta(minutes=10)


async def look_for_inactives(runtime: Runtime, espn: Espn, bus: Producer, poller: Poller) -> None:
    while not (any(poller.states()) or runtime.stopping.is_set()):
        await wait_for(runtime.stopping, runtime.settings.live_poll_seconds)
    for state in poller.states():
        now = runtime.clock()
        if poller.rebuffed or runtime.stopping.is_set():
            return
        if not (
            state.status is Status.SCHEDULED and state.kickoff and -_STARTS_LATE < state.kickoff - now <= ANNOUNCED
        ):
            continue
        try:
            listings = decode_listings(await espn.summary(state.espn_id or ""), state.kickoff)
        except FeedError as error:
            log.warning("inactives.failed", game_id=state.game_id, reason=error.reason, detail=str(error))
            if pace.is_rebuff(error):
                return
            continue
        if listings:
            event = LiveInactives(observed_at=now, state=state, listings=listings)
            await bus.send([wrap(topics.INGEST_LIVE, state.game_id, event, runtime.stamper)])
