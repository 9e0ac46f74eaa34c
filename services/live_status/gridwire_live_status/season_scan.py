"""Once a day, every week of the season: as observations, and for games that ended while we were away."""

from collections.abc import Sequence
from datetime import timedelta

import structlog

from gridwire_feeds.espn.client import Espn
from gridwire_feeds.espn.weeks import season_weeks
from gridwire_feeds.failures import FeedError
from gridwire_live_status.lines import LineWatch
from gridwire_live_status.poller import Poller, decode_events, sightings
from gridwire_runtime.kafka.bus import Bus
from gridwire_runtime.service import Runtime
from gridwire_schemas import topics
from gridwire_schemas.envelope import wrap
from gridwire_schemas.games import Status
from gridwire_schemas.live import LiveState
from gridwire_schemas.observations import Observation

log = structlog.get_logger()

SCAN_EVERY = timedelta(days=1)
# Older finals have had their official result for a week or more.
WEEKS_PICKED_UP = 3


def worth_following(states: Sequence[LiveState]) -> list[LiveState]:
    latest = max((state.week for state in states if state.status is Status.FINAL), default=0)
    old_finals = {s.espn_id for s in states if s.status is Status.FINAL and s.week <= latest - WEEKS_PICKED_UP}
    return [state for state in states if state.status is not Status.SCHEDULED and state.espn_id not in old_finals]


class SeasonScan:
    def __init__(self, runtime: Runtime, espn: Espn, bus: Bus, poller: Poller, lines: LineWatch) -> None:
        self._lines = lines
        self._runtime = runtime
        self._espn = espn
        self._bus = bus
        self._poller = poller
        self._due_at = runtime.clock()

    async def step(self) -> None:
        now, settings = self._runtime.clock(), self._runtime.settings
        if now < self._due_at or self._poller.rebuffed:
            return
        season = settings.seasons_at(now)[-1]
        states: list[LiveState] = []
        self._due_at = now + timedelta(seconds=settings.live_idle_seconds)
        try:
            for week in season_weeks(season):
                states += await self._observe_week(season, week)
            self._due_at = now + SCAN_EVERY
        except FeedError as error:
            log.warning("scan.failed", reason=error.reason, detail=str(error))
        self._poller.adopt(worth_following(states))

    async def _observe_week(self, season: int, week: int) -> list[LiveState]:
        events = await self._espn.week_events(season, week)
        states, unreadable = decode_events(events)
        self._lines.see(events)
        observation = Observation(
            provider="espn",
            season=season,
            week=week,
            as_of=self._runtime.clock(),
            # An empty answer is far likelier to be a fault than a week without games.
            complete=bool(states) and not unreadable,
            games=sightings(states),
        )
        await self._bus.send([wrap(topics.OBSERVATIONS, observation.key, observation)])
        return states
