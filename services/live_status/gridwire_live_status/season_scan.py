"""Once a day, every week of the season: its observations, its finals, and games that ended while we were away."""

from collections.abc import Sequence
from datetime import timedelta

import structlog

from gridwire_core.feeds.failures import FeedError
from gridwire_core.kafka.interfaces import Producer
from gridwire_core.service import Runtime
from gridwire_live_status.odds import LineWatch
from gridwire_live_status.pace import is_rebuff
from gridwire_live_status.poller import Poller, decode_events, sightings
from gridwire_live_status.progress import is_scored_final
from gridwire_live_status.timers import Moment, Timekeeper
from gridwire_nfl.espn.client import Espn
from gridwire_nfl.league import NFL
from gridwire_nfl.weeks import season_weeks
from gridwire_schemas import topics
from gridwire_schemas.envelope import wrap
from gridwire_schemas.games import Status
from gridwire_schemas.live import LiveFinal, LiveState
from gridwire_schemas.observations import Observation
from gridwire_schemas.releases import Held

log = structlog.get_logger()

SCAN_EVERY = timedelta(days=1)
# Older finals have had their official result for a week or more.
WEEKS_PICKED_UP = 3
FAILURES_BEFORE_PAUSE = 3


def worth_following(states: Sequence[LiveState], latest: int) -> list[LiveState]:
    """`latest` is the last week that has a final."""
    old_finals = {s.espn_id for s in states if s.status is Status.FINAL and s.week <= latest - WEEKS_PICKED_UP}
    return [state for state in states if state.status is not Status.SCHEDULED and state.espn_id not in old_finals]


class SeasonScan:
    def __init__(
        self, runtime: Runtime, espn: Espn, bus: Producer, poller: Poller, lines: LineWatch, time: Timekeeper
    ) -> None:
        self._time = time
        self._lines = lines
        self._runtime = runtime
        self._espn = espn
        self._bus = bus
        self._poller = poller
        self._began: Moment | None = None
        self._rest_until = time.now().elapsed
        self._weeks_left: list[int] = []
        self._latest_final_week = 0

    async def step(self) -> None:
        now, settings = self._time.now(), self._runtime.settings
        if now.elapsed < self._rest_until or self._poller.rebuffed:
            return
        season = settings.seasons_or(NFL.season_at(now.wall))[-1]
        # After a jump of the clock, either the last scan was misdated or the machine has slept.
        if self._began is None or now.jumps != self._began.jumps or now.elapsed >= self._began.elapsed + SCAN_EVERY:
            self._began, self._weeks_left, self._latest_final_week = now, list(season_weeks(season)), 0
            self._lines.forget()
        if not self._weeks_left:
            return
        states, self._poller.unscanned = await self._scan(season)
        self._rest_until = now.elapsed + timedelta(seconds=settings.live_idle_seconds)
        finals = [state.week for state in states if state.status is Status.FINAL]
        self._latest_final_week = max([self._latest_final_week, *finals])
        self._poller.adopt(worth_following(states, self._latest_final_week))

    async def _scan(self, season: int) -> tuple[list[LiveState], list[Held]]:
        """A week that fails is left for the next try, and costs no other."""
        states, failures, scanned = [], [], set()
        for week in self._weeks_left:
            try:
                states += await self._observe_week(season, week)
                scanned.add(week)
            except FeedError as error:
                log.warning("scan.failed", week=week, reason=error.reason, detail=str(error))
                failures.append(Held(unit=f"week {week}", reason=str(error.failure)))
                if is_rebuff(error) or len(failures) == FAILURES_BEFORE_PAUSE:
                    break
        failed = len(failures)
        left = [week for week in self._weeks_left if week not in scanned]
        self._weeks_left = left[failed:] + left[:failed]
        return states, failures

    async def _observe_week(self, season: int, week: int) -> list[LiveState]:
        events = await self._espn.week_events(season, week)
        states, unreadable = decode_events(events)
        self._lines.see(events)
        now = self._time.now().wall
        observation = Observation(
            provider="espn",
            season=season,
            week=week,
            as_of=now,
            # An empty answer is far likelier to be a fault than a week without games.
            complete=bool(states) and not unreadable,
            games=sightings(states),
        )
        finals = [
            wrap(topics.INGEST_LIVE, state.game_id, LiveFinal(state=state, observed_at=now), self._runtime.stamper)
            for state in states
            if state.season == season and is_scored_final(state)
        ]
        await self._bus.send([wrap(topics.OBSERVATIONS, observation.key, observation, self._runtime.stamper), *finals])
        return states
