"""Polling the current scoreboard, and each game under way on a task of its own."""

import asyncio
from collections import Counter
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any

import structlog

from gridwire_core.clock import wait_for
from gridwire_core.errors import Outage
from gridwire_core.feeds.failures import ChangedLayout, FeedError
from gridwire_core.feeds.values import dig
from gridwire_core.kafka.interfaces import Producer
from gridwire_core.metrics import UPSTREAM_FAILURES
from gridwire_core.service import Runtime
from gridwire_live_status import pace
from gridwire_live_status.follower import Followed
from gridwire_live_status.odds import LineWatch
from gridwire_live_status.timers import Moment, Timekeeper
from gridwire_nfl.espn.client import Espn
from gridwire_nfl.espn.scoreboard import decode_event
from gridwire_nfl.espn.summary import decode_summary
from gridwire_nfl.league import NFL
from gridwire_schemas import topics
from gridwire_schemas.envelope import InvalidEvent, wrap
from gridwire_schemas.games import CALLED_OFF
from gridwire_schemas.live import LivePolled, LiveState
from gridwire_schemas.observations import Observation, Sighting
from gridwire_schemas.releases import Held

log = structlog.get_logger()

RECEIPT_EVERY = timedelta(minutes=5)
# Summaries that all came at once would only grow old in a queue of ours, so their requests are spread out.
SECONDS_BETWEEN_SUMMARIES = 0.015


def decode_events(events: Iterable[Any]) -> tuple[list[LiveState], list[Held]]:
    """Each on its own, so that a malformed one costs no other."""
    states, unreadable = [], []
    for event in events:
        try:
            if state := decode_event(event):
                states.append(state)
        except ChangedLayout as error:
            unreadable.append(Held(unit=ascii(dig(event, "id"))[:30].strip("'"), reason=str(error.failure)))
    return _without_contradictions(states, unreadable)


def _without_contradictions(states: list[LiveState], unreadable: list[Held]) -> tuple[list[LiveState], list[Held]]:
    """Two events that differ about one game would take turns to be believed. One that is called off may linger."""
    distinct = [state for at, state in enumerate(states) if state not in states[:at]]
    claims = Counter(at for s in distinct if s.status not in CALLED_OFF for at in (s.espn_id, s.matchup))
    disputed = [state for state in distinct if max(claims[state.espn_id], claims[state.matchup]) > 1]
    failure = ChangedLayout("the scoreboard has the game twice").failure
    held = [Held(unit=state.game_id, reason=str(failure)) for state in disputed]
    return [state for state in distinct if state not in disputed], unreadable + held


def _key(state: LiveState) -> tuple[str | None, str]:
    return state.espn_id, state.matchup


def sightings(states: Iterable[LiveState]) -> list[Sighting]:
    """Without their scores, which would make a new schedule of every touchdown."""
    seen = (Sighting.model_validate(vars(state) | {"away_score": None, "home_score": None}) for state in states)
    return sorted(seen, key=lambda game: game.game_id)


class Poller:
    def __init__(self, runtime: Runtime, espn: Espn, bus: Producer, lines: LineWatch, time: Timekeeper) -> None:
        self._time = time
        self._lines = lines
        self._runtime = runtime
        self._espn = espn
        self._bus = bus
        self._games: dict[tuple[str | None, str], Followed] = {}
        self._observed: list[Sighting] = []
        self._failures = 0
        self._last_receipt: tuple[LivePolled, Moment] | None = None
        self._polled_at = time.now()
        self._adopted = asyncio.Event()
        self._turn = asyncio.Lock()
        self.rebuffed = False
        self.unscanned: list[Held] = []

    def states(self) -> list[LiveState]:
        return [game.state for game in self._games.values()]

    def adopt(self, states: Iterable[LiveState]) -> None:
        """Follow games that the current scoreboard does not show."""
        for state in states:
            if _key(state) not in self._games:
                self._games[_key(state)] = Followed(state, on_scoreboard=False)
                self._adopted.set()
            if not (game := self._games[_key(state)]).on_scoreboard:
                game.see(state, self._time.now())

    async def run(self) -> None:
        try:
            await self._runtime.repeat("poll", self._poll_and_wait, 0)
        finally:
            await asyncio.gather(*(game.task for game in self._games.values() if game.task), return_exceptions=True)

    async def _poll_and_wait(self) -> None:
        monotonic = self._runtime.monotonic
        next_poll = monotonic()
        next_poll += await self.poll()
        while (left := next_poll - monotonic()) > 0 and (self._failures or not self._is_poll_called_for()):
            if await wait_for(self._runtime.stopping, min(left, 1)):
                return

    def _is_poll_called_for(self) -> bool:
        """After a jump of the clock, the pause itself may have been worked out from the wrong time."""
        return self._adopted.is_set() or self._time.now().jumps != self._polled_at.jumps

    async def poll(self) -> float:
        """Poll once, and return the seconds from this poll's start to the next."""
        settings, now = self._runtime.settings, self._time.now()
        if now.jumps != self._polled_at.jumps:
            self._observed, self._last_receipt = [], None
            self._lines.forget()
        self._polled_at = now
        self._adopted.clear()
        try:
            self._raise_if_rebuffed()
            events = await self._espn.current_events()
            states, unreadable = decode_events(events)
            if unreadable and len(unreadable) == len(events):
                raise ChangedLayout(f"no event on ESPN's scoreboard can be read: {unreadable[0].reason}")
        except FeedError as error:
            self._failures += 1
            self.rebuffed = pace.is_rebuff(error)
            UPSTREAM_FAILURES.labels("live", error.reason).inc()
            log.warning("poll.failed", reason=error.reason, detail=str(error))
            await self._ask_for_receipt(now, error, [])
            return pace.backoff(settings, error, self._failures)
        if not self.rebuffed:
            self._failures = 0
        self.rebuffed = False
        unreadable += [Held(unit=g.state.game_id, reason=str(g.error.failure)) for g in self._games.values() if g.error]
        # Another season's games would never get their official result.
        states = [state for state in states if state.season in settings.seasons_or(NFL.season_at(now.wall))]
        summaries_down = self._every_summary_fails()
        self._follow(states, now)
        states = [self._games[_key(state)].state for state in states]
        await self._observe(states, now.wall)
        self._lines.see(events)
        await self._ask_for_receipt(now, summaries_down, unreadable + self.unscanned)
        return pace.pause_between_polls(
            settings, states, any(game.in_play(now) for game in self._games.values()), now.wall
        )

    def _raise_if_rebuffed(self) -> None:
        """If every summary is refused, the whole lane backs off. One that is refused alone delays no other."""
        if (error := self._every_summary_fails()) and pace.is_rebuff(error):
            for game in self._games.values():
                game.error = None
            raise error

    def _every_summary_fails(self) -> FeedError | None:
        errors = [game.error for game in self._games.values() if game.wants_summary(self._time.now())]
        return errors[0] if errors and all(errors) else None

    def _follow(self, states: list[LiveState], now: Moment) -> None:
        shown = {_key(state): state for state in states}
        urgent = {at for at, state in shown.items() if at in self._games and self._games[at].has_news_in(state)}
        for key, state in shown.items():
            self._games.setdefault(key, Followed(state)).see(state, now)
        for key, game in sorted(self._games.items(), key=lambda entry: entry[0] not in urgent):
            game.on_scoreboard = key in shown
            if not game.on_scoreboard and game.finished(now):
                del self._games[key]
            elif game.task is None or game.task.done():
                game.task = asyncio.create_task(self._update(game, now))

    async def _update(self, game: Followed, now: Moment) -> None:
        with structlog.contextvars.bound_contextvars(game_id=game.state.game_id):
            if game.wants_summary(now):
                await self._wait_for_turn()
                await self._read_summary(game)
            try:
                await self._send_news(game)
            except Outage as outage:
                log.warning("snapshot.not_sent", error=str(outage))
            if game.error:
                log.warning("summary.failed", reason=game.error.reason, detail=str(game.error))

    async def _wait_for_turn(self) -> None:
        """The timer is late while the lane is busy decoding, so a slow machine asks no faster than it reads."""
        await self._turn.acquire()
        asyncio.get_running_loop().call_later(SECONDS_BETWEEN_SUMMARIES, self._turn.release)

    async def _read_summary(self, game: Followed) -> None:
        try:
            body = await self._espn.polled_summary(game.state.espn_id or "")
            game.see_summary(decode_summary(body), self._time.now())
        except FeedError as error:
            game.miss_summary(error, self._time.now())

    async def _send_news(self, game: Followed) -> None:
        now = self._time.now()
        if event := game.news(now, pace.freshness(self._runtime.settings)):
            try:
                message = wrap(topics.INGEST_LIVE, game.state.game_id, event, self._runtime.stamper)
            except InvalidEvent as error:
                # Only a summary can be too large for a record, and the score goes out without it.
                game.discard_summary(ChangedLayout(str(error)), now)
                await self._send_news(game)
            else:
                await self._bus.send([message])
                game.sent(event, now)

    async def _observe(self, states: list[LiveState], now: datetime) -> None:
        """So that health hears of a postponement or an unknown status now, and not at the daily scan."""
        seen = sightings(states)
        if seen and seen != self._observed:
            observation = Observation(provider="espn", season=seen[0].season, as_of=now, complete=False, games=seen)
            await self._bus.send([wrap(topics.OBSERVATIONS, observation.key, observation, self._runtime.stamper)])
            self._observed = seen

    async def _ask_for_receipt(self, now: Moment, error: FeedError | None, unreadable: list[Held]) -> None:
        settings = self._runtime.settings
        if self._last_receipt and not error:
            last, at = self._last_receipt
            every = min(RECEIPT_EVERY, timedelta(seconds=settings.live_idle_seconds))
            if not last.failure and unreadable == last.unreadable and now.elapsed < at.elapsed + every:
                return
        season = settings.seasons_or(NFL.season_at(now.wall))[-1]
        polled = LivePolled(
            run_id=self._runtime.new_id(),
            season=season,
            polled_at=now.wall,
            failure=error and error.failure,
            unreadable=unreadable,
        )
        await self._bus.send([wrap(topics.INGEST_LIVE, "lane", polled, self._runtime.stamper)])
        self._last_receipt = polled, now
