"""The Stats API as a source of releases. It asks slowly, and for no more than it needs."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from pathlib import Path

from gridwire_core.clock import CLOCK_TOLERANCE
from gridwire_core.feeds.days import DAY_LASTS_UNTIL
from gridwire_core.feeds.failures import FeedError, RateLimited, Refused, Unreachable
from gridwire_core.kafka.host import broker_of
from gridwire_core.metrics import UPSTREAM_FAILURES
from gridwire_core.releases import sources
from gridwire_core.releases.sources import Certified, Files, Progress
from gridwire_core.releases.wanted import Wanted
from gridwire_core.service import Runtime
from gridwire_mlb.league import MLB
from gridwire_mlb.official import assets
from gridwire_mlb.official.assets import FINALS, SCHEDULE, FinalsFile, Reading, Schedule
from gridwire_mlb.official.days import Days
from gridwire_mlb.official.finals import read_twice
from gridwire_mlb.official.published import FURTHEST_BACK, first_open_day, read_published
from gridwire_mlb.official.rereads import Known
from gridwire_mlb.seasons import SETTLES_AFTER, day_of
from gridwire_mlb.statsapi.client import StatsApi
from gridwire_mlb.statsapi.listings import Listing
from gridwire_schemas.base import lane_label
from gridwire_schemas.releases import Held

DAYS_AHEAD = timedelta(days=7)
_LANE = lane_label(MLB.name, "games")
_RECENT = SETTLES_AFTER + timedelta(days=3)
_DAY = timedelta(days=1)
# A run that is asked for again so soon was lost on its way.
_RESENT_WITHIN = timedelta(hours=1)
_SCHEDULE_LASTS = timedelta(minutes=1)
# So many in a row are no longer one game's trouble.
_MOST_OUTAGES = 3
# A day's games. A folder's schedule can make health ask for a whole season, which only an operator may.
_MOST_OLD_REPAIRS = 15

_Failures = list[Held]


@dataclass
class _Season:
    days: Days
    schedule: Schedule
    looked_at: datetime
    whole_read_at: datetime | None = None
    due: list[Listing] = field(default_factory=list)
    runs_needed: int = 0
    """The value of a look."""
    finals: Certified | None = None
    """Those of the last run."""


class ApiSource:
    def __init__(self, runtime: Runtime, api: StatsApi, store: Path) -> None:
        self._runtime = runtime
        self._api = api
        self._store = store
        self._whole_years = runtime.settings.of_league(MLB.name).named_seasons or []
        self._seasons: dict[int, _Season] = {}
        self._known: dict[str, Known] = defaultdict(Known)
        self._asked: set[str] = set()
        # In the small hours the live lane still follows the day before, whose games must get their results.
        self._first_day = day_of(runtime.clock() - DAY_LASTS_UNTIL)
        self._learnt_at: datetime | None = None
        self._last_date: datetime | None = None

    def read_again(self, game_ids: Collection[str]) -> None:
        self._asked |= {game_id for game_id in game_ids if game_id.isascii() and game_id.isdecimal()}

    async def list(self, files: Collection[Wanted]) -> sources.Listing:
        await self._learn()
        asked, self._asked = self._asked, set()
        values: dict[int, Hashable | FeedError] = {}
        for season in dict.fromkeys(map(assets.season_of, files)):
            try:
                values[season] = await self._look(season, asked)
            except FeedError as error:
                values[season] = error
        return {file: values[assets.season_of(file)] for file in files}

    async def certify(self, listing: sources.Listing, progress: Progress) -> Files:
        files: dict[Wanted, Certified | FeedError | None] = {}
        for season in dict.fromkeys(map(assets.season_of, listing)):
            schedule, finals = assets.wanted(SCHEDULE, season), assets.wanted(FINALS, season)
            if isinstance(error := listing[schedule], FeedError):
                files[schedule] = files[finals] = error
            else:
                files[finals] = await self._certify_finals(season, progress)
                files[schedule] = await self._certify_schedule(season)
        return files

    async def _learn(self) -> None:
        """Daily, so that a game counts as settled only once the publisher has said so."""
        now = self._runtime.clock()
        if _is_within(_DAY, self._learnt_at, now):
            return
        games = await read_published(broker_of(self._runtime))
        for game in games:
            self._known[game.game_id].line, self._known[game.game_id].settled = game.line, game.settled
        self._first_day = first_open_day(games, day_of(now)) or self._first_day
        self._learnt_at = now

    def _window(self, season: int, today: date) -> tuple[date, date]:
        if season in self._whole_years:
            return today - _RECENT, today + DAYS_AHEAD
        return min(max(self._first_day, today - FURTHEST_BACK), today), today + DAYS_AHEAD

    async def _look(self, season: int, asked: set[str]) -> int:
        now, last, is_whole = self._runtime.clock(), self._seasons.get(season), season in self._whole_years
        days, whole_read_at = (last.days, last.whole_read_at) if last and is_whole else (Days(season), None)
        window = self._window(season, day_of(now))
        if is_whole and not _is_within(_DAY, whole_read_at, now):
            window, whole_read_at = (date(season, 1, 1), date(season, 12, 31)), now
        await days.read(self._api, *window)
        older = sorted(asked - days.ids_between(*window))
        await days.read_games(self._api, older if is_whole else older[-_MOST_OLD_REPAIRS:])
        schedule = days.schedule(complete=is_whole)
        due = [
            game
            for game in schedule.finals
            if game.state.game_id in asked or self._known[game.state.game_id].is_due(game, now)
        ]
        looked = self._seasons[season] = _Season(days, schedule, self._date(), whole_read_at, due)
        if last and not due and last.schedule.gist == schedule.gist:
            looked.runs_needed, looked.finals = last.runs_needed, last.finals
        elif last:
            looked.runs_needed = last.runs_needed + 1
        return looked.runs_needed

    async def _certify_schedule(self, season: int) -> Certified:
        """After a long read of finals it is asked for again, or the gate might refuse the run for its age."""
        looked, now = self._seasons[season], self._runtime.clock()
        if not _is_within(_SCHEDULE_LASTS, looked.looked_at, now):
            try:
                await looked.days.read(self._api, *self._window(season, day_of(now)))
            except FeedError as error:
                # The finals are worth sending with the schedule that they were read by.
                UPSTREAM_FAILURES.labels(_LANE, error.reason).inc()
            else:
                looked.schedule, looked.looked_at = looked.days.schedule(season in self._whole_years), self._date()
        path = assets.write_schedule(self._store, season, looked.schedule)
        return assets.certified(SCHEDULE, path, looked.looked_at, "read_once")

    async def _certify_finals(self, season: int, progress: Progress) -> Certified:
        looked, begun_at = self._seasons[season], self._runtime.clock()
        if looked.finals and _is_within(_RESENT_WITHIN, looked.finals.asset.updated_at, begun_at):
            return looked.finals
        before = [game.state.game_id for game in looked.schedule.finals if self._known[game.state.game_id].line]
        file = assets.new_finals(self._store, season)
        failures = await self._read_finals(looked.due, file, begun_at, progress)
        # A clock that is fast must not settle a game early.
        ahead = self._api.transport.clock_ahead or timedelta()
        by_upstreams_clock = begun_at - ahead if ahead > CLOCK_TOLERANCE else begun_at
        file.add(Reading(begun_at=by_upstreams_clock, failures=failures, read_before=before))
        looked.due, looked.finals = [], assets.certified(FINALS, file.path, self._date(), "read_twice")
        return looked.finals

    async def _read_finals(
        self, due: Sequence[Listing], file: FinalsFile, now: datetime, progress: Progress
    ) -> _Failures:
        """The newest first. What is not reached stays due."""
        failures, outages = [], 0
        for done, game in enumerate(reversed(due)):
            game_id, known = game.state.game_id, self._known[game.state.game_id]
            if outages >= _MOST_OUTAGES or self._runtime.stopping.is_set():
                failures.append(Held(unit="feed", reason=f"{len(due) - done} more finals were not asked for"))
                break
            progress(f"Reading final {done + 1} of {len(due)}")
            try:
                feed = await read_twice(self._api, game, known.digest)
            except FeedError as error:
                UPSTREAM_FAILURES.labels(_LANE, error.reason).inc()
                failures.append(Held(unit=f"feed/{game_id}", reason=str(error.failure)))
                known.note_miss(game, now)
                outages = _outages_after(error, outages)
            else:
                file.add(feed)
                known.note_read(game, feed.listing.line, feed.digest, now)
                outages = 0
        return failures

    def _date(self) -> datetime:
        """Now, but never the last one again, since the gate takes only what is newer."""
        now, last = self._runtime.clock(), self._last_date
        self._last_date = last + timedelta(microseconds=1) if last and now <= last < now + CLOCK_TOLERANCE else now
        return self._last_date


def _outages_after(error: FeedError, outages: int) -> int:
    if isinstance(error, RateLimited):
        return _MOST_OUTAGES
    return outages + 1 if isinstance(error, Unreachable | Refused) else 0


def _is_within(span: timedelta, since: datetime | None, now: datetime) -> bool:
    """A time that is well in the future was taken from a wrong clock."""
    return since is not None and since - CLOCK_TOLERANCE <= now < since + span
