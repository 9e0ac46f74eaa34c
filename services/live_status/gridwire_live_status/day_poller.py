"""Following a league whose games are listed by the day."""

import math
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from itertools import groupby
from operator import attrgetter
from zoneinfo import ZoneInfo

import structlog

from gridwire_core.clock import wait_for
from gridwire_core.errors import Outage
from gridwire_core.feeds.days import DAY_LASTS_UNTIL, Board, Box, DayFeed
from gridwire_core.feeds.failures import FeedError
from gridwire_core.kafka.interfaces import Producer
from gridwire_core.league import League
from gridwire_core.metrics import UPSTREAM_FAILURES
from gridwire_core.service import Runtime
from gridwire_live_status import pace
from gridwire_live_status.day_games import DayGame
from gridwire_schemas import topics
from gridwire_schemas.base import Event, lane_label
from gridwire_schemas.envelope import InvalidEvent, wrap
from gridwire_schemas.games import LEAGUE_ZONE, UNDER_WAY, Status
from gridwire_schemas.leagues import LeagueFinal, LeagueObservation, LeagueSighting, LeagueState
from gridwire_schemas.live import LivePolled
from gridwire_schemas.observations import WITNESS
from gridwire_schemas.releases import Held

log = structlog.get_logger()

_DAYS_FOLLOWED = timedelta(days=2)
_DAYS_LOOKED_BACK = timedelta(days=7)
_LOOK_BACK_SECONDS = 6 * 3600
_RECEIPT_SECONDS = 60
_POLLS_BETWEEN_WITNESSES = 4


class DayPoller:
    def __init__(self, runtime: Runtime, league: League, feed: DayFeed, bus: Producer) -> None:
        self._runtime = runtime
        self._league = league
        self._feed = feed
        self._bus = bus
        self._label = lane_label(league.name, "live")
        self._days: dict[date, dict[str, DayGame]] = {}
        self._witnessed: dict[date, Sequence[LeagueState]] = {}
        self._witness_asked: dict[date, tuple[float, set[str]]] = {}
        """When, and which games were over by then."""
        self._past: dict[date, Sequence[LeagueState]] = {}
        """What the witness last said of the days that were followed and are over."""
        self._look_back_at = -math.inf
        self._failures = 0
        self._receipt: tuple[float, object] = (-math.inf, None)

    async def step(self) -> None:
        """One poll, and the wait after it."""
        settings, failure, unreadable = self._runtime.settings, None, list[Held]()
        try:
            for day in self._days_to_poll():
                unreadable += await self._poll(day)
        except FeedError as error:
            UPSTREAM_FAILURES.labels(self._label, error.reason).inc()
            log.warning("poll.failed", lane=self._label, reason=error.reason, detail=str(error))
            failure = error
        self._failures = self._failures + 1 if failure else 0
        await self._ask_for_a_receipt(failure, unreadable)
        if not failure:
            await self._look_back()
        games = [game for day in self._days.values() for game in day.values()]
        following = any(game.needs_a_box for game in games)
        pause = pace.pause_between_polls(settings, (game.state for game in games), following, self._runtime.clock())
        await wait_for(self._runtime.stopping, pace.backoff(settings, failure, self._failures) if failure else pause)

    def _days_to_poll(self) -> list[date]:
        local = self._runtime.clock().astimezone(ZoneInfo(LEAGUE_ZONE))
        days = {(local - DAY_LASTS_UNTIL).date(), local.date()}
        recent = (day for day in self._days if abs(local.date() - day) <= _DAYS_FOLLOWED)
        days |= {day for day in recent if any(game.state.status in UNDER_WAY for game in self._days[day].values())}
        self._past |= {day: self._witnessed.get(day, ()) for day in self._days.keys() - days if self._days[day]}
        earliest = local.date() - _DAYS_LOOKED_BACK
        self._past = {
            day: said for day, said in self._past.items() if earliest <= day < local.date() and day not in days
        }
        for kept in (self._days, self._witnessed, self._witness_asked):
            for day in kept.keys() - days:
                del kept[day]
        return sorted(days)

    async def _board(self, day: date) -> Board:
        board, seasons = await self._feed.board(day), self._runtime.settings.named_seasons
        return Board([one for one in board.states if not seasons or one.season in seasons], list(board.unreadable))

    async def _poll(self, day: date) -> list[Held]:
        board, known = await self._board(day), self._days.get(day, {})
        games = self._days[day] = {
            one.game_id: known.get(one.game_id) or DayGame(self._league, one) for one in board.states
        }
        for listed in board.states:
            if (game := games[listed.game_id]).believes(listed):
                await self._follow(game, board.unreadable)
        await self._hear_the_witness(day, board)
        return board.unreadable

    async def _follow(self, game: DayGame, unreadable: list[Held]) -> None:
        box: Box | None = None
        try:
            box = await self._feed.box(game.state) if game.needs_a_box else None
        except FeedError as error:
            if pace.is_rebuff(error):
                raise
            unreadable.append(Held(unit=game.state.game_id, reason=str(error.failure)))
        now = self._runtime.clock()
        if event := game.event(box, now, now + pace.freshness(self._runtime.settings)):
            try:
                await self._send(game.state.game_id, event)
            except InvalidEvent as error:
                unreadable.append(Held(unit=game.state.game_id, reason=f"malformed: {error}"))
            except Outage:
                game.forget_what_was_sent()
                raise

    async def _hear_the_witness(self, day: date, board: Board) -> None:
        """Its failure delays no score."""
        if not (board.states and self._witness_is_due(day, board)):
            return
        try:
            states = await self._feed.witnessed(day, board)
        except FeedError as error:
            log.warning("witness.failed", lane=self._label, reason=error.reason, detail=str(error))
            return
        now, before = self._runtime.clock(), self._witnessed.get(day, ())
        if not self._league.live_is_witness:
            await self._send_finals(states, before)
        if list(map(_sighting, states)) != list(map(_sighting, before)):
            await self._observe(states, now)
        self._witnessed[day] = states

    async def _look_back(self) -> None:
        """The witness may mend a final after its day, and a wrong one would otherwise dispute the result for good."""
        if not self._past or (now := self._runtime.monotonic()) < self._look_back_at:
            return
        for day, before in sorted(self._past.items(), reverse=True):
            try:
                states = await self._feed.witnessed(day, await self._board(day))
            except FeedError as error:
                log.warning("witness.failed", lane=self._label, reason=error.reason, detail=str(error))
                break
            await self._send_finals(states, before)
            self._past[day] = states
        self._look_back_at = now + _LOOK_BACK_SECONDS

    async def _send_finals(self, states: Sequence[LeagueState], before: Sequence[LeagueState]) -> None:
        for state in (one for one in states if one.status is Status.FINAL and one not in before):
            await self._send(state.game_id, LeagueFinal(observed_at=self._runtime.clock(), state=state))

    def _witness_is_due(self, day: date, board: Board) -> bool:
        settings, now = self._runtime.settings, self._runtime.monotonic()
        finals = {one.game_id for one in board.states if one.status is Status.FINAL}
        asked_at, final_then = self._witness_asked.get(day, (-math.inf, set()))
        awaited = finals - {one.game_id for one in self._witnessed.get(day, ()) if one.status is Status.FINAL}
        wait = _POLLS_BETWEEN_WITNESSES * settings.live_poll_seconds if awaited else settings.live_idle_seconds
        # Where the board is the witness's own, hearing it takes no request.
        if is_due := self._league.live_is_witness or finals != final_then or now - asked_at >= wait:
            self._witness_asked[day] = now, finals
        return is_due

    async def _observe(self, states: Sequence[LeagueState], now: datetime) -> None:
        for season, its in groupby(sorted(states, key=attrgetter("season")), attrgetter("season")):
            seen = LeagueObservation(
                provider=WITNESS, season=season, as_of=now, complete=False, games=list(map(_sighting, its))
            )
            await self._bus.send(
                [wrap(topics.OBSERVATIONS.of(self._league.name), seen.key, seen, self._runtime.stamper)]
            )

    async def _ask_for_a_receipt(self, failure: FeedError | None, unreadable: list[Held]) -> None:
        runtime, news = self._runtime, (failure and failure.reason, [one.unit for one in unreadable])
        every = min(_RECEIPT_SECONDS, runtime.settings.live_idle_seconds)
        if news == self._receipt[1] and runtime.monotonic() - self._receipt[0] < every:
            return
        season = runtime.settings.seasons_or(self._league.season_at(runtime.clock()))[-1]
        about = {"failure": failure and failure.failure, "unreadable": unreadable}
        await self._send("lane", LivePolled(run_id=runtime.new_id(), season=season, polled_at=runtime.clock(), **about))
        self._receipt = runtime.monotonic(), news

    async def _send(self, key: str, event: Event) -> None:
        await self._bus.send([wrap(topics.INGEST_LIVE.of(self._league.name), key, event, self._runtime.stamper)])


def _sighting(state: LeagueState) -> LeagueSighting:
    """A score is no part of a schedule until it is final."""
    unscored = set() if state.status is Status.FINAL else {"away_score", "home_score"}
    return LeagueSighting.model_validate(state.model_dump(exclude=unscored))
