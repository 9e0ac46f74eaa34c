"""nflverse and ESPN, serving the truth as the lies in force leave it."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import timedelta

import httpx

from gridwire_local.simulator.feeds import Feeds, Reply
from gridwire_local.simulator.nflverse import Tables
from tests.simulation.loop import current_process


@dataclass(eq=False)
class Lie:
    tell: Callable
    heard: Callable
    """Called when a lane has fetched something that the lie changed."""
    datasets: set = field(default_factory=set)
    """Of a lie about rows: those that it changes."""
    files: list = field(default_factory=list)
    """Of a lie about rows: the uploads of those datasets while it lasted."""
    tags: set = field(default_factory=set)
    """Of a lie about uploads: the releases whose listing it changes."""


class Upstream:
    def __init__(self, loop, truth):
        self._loop = loop
        self._truth = truth
        self.feeds = Feeds("http://127.0.0.1")
        self.settings = self.feeds.settings
        self.in_rows = []
        """Lies that take a season's tables, and return them changed."""
        self.in_uploads = []
        """Lies that take the files that should be served and those that are, and return what will be."""
        self.in_summaries = []
        """Lies that take a match and its summary, and return what ESPN shows."""
        self.in_replies = []
        """Lies that take a request's target, and may return another reply."""
        self.releases = []
        """The files of each upload, before any lie about uploads."""
        self.has_served_the_future = False
        """A wrong clock may then have set a mark that only a later upload can pass."""
        self.latest_date = loop.true_time()
        """Of any file that has been served."""
        self.rushing_served = defaultdict(set)
        """For a season, a player and his rushing yards in a game: the dates of the files that have said so."""
        self._lines_in = {}
        self._built = Feeds("")
        self._rows = {}

    def redate(self):
        """Have the next upload be of every file, as a nightly build is."""
        self._rows.clear()

    def when_the_new_schedule_is_fetched(self, heard):
        self.in_rows.append(Lie(lambda tables: tables, heard, datasets={"schedule"}))

    def upload(self):
        now, before = self._loop.true_time().replace(microsecond=0), dict(self._built.files)
        for dataset, season, rows in self._changed_tables():
            for tag, name, body in Tables(season, {dataset: rows}).files():
                old = self._built.files.get((tag, name))
                at = max(now, old.updated_at + timedelta(seconds=1)) if old else now
                self._built.put_file(tag, name, body, at)
                for lie in self.in_rows:
                    lie.files += [self._built.files[tag, name]] * (dataset in lie.datasets)
                if dataset == "player_stats":
                    self._lines_in[body] = rows
        if self._built.files != before:
            self.releases.append(dict(self._built.files))
        files = dict(self._built.files)
        for lie in self.in_uploads:
            honest, files = files, lie.tell(files, self.feeds.files)
            lie.tags = {tag for (tag, name), file in honest.items() if files.get((tag, name)) != file}
        for key, file in files.items():
            if file != self.feeds.files.get(key):
                self.latest_date = max(self.latest_date, file.updated_at)
                self.has_served_the_future |= file.updated_at > now + timedelta(minutes=1)
                for row in self._lines_in.get(file.body, ()):
                    self.rushing_served[row["season"], row["player_id"], row.get("rushing_yards")].add(file.updated_at)
        self.feeds.files = files

    def _changed_tables(self):
        schedule = []
        tables = {}
        for league in self._truth.seasons:
            season = self._truth.tables(league)
            for lie in self.in_rows:
                honest = None if lie.datasets else season.copy()
                season = lie.tell(season)
                if honest:
                    lie.datasets = {name for name, rows in honest.rows.items() if rows != season.rows[name]}
            schedule += season.rows.pop("schedule")
            # The players and the teams are one file for all seasons, as the schedule is.
            tables |= {
                (name, 0 if name in ("players", "teams") else league.season): rows for name, rows in season.rows.items()
            }
        for (dataset, season), rows in (tables | {("schedule", 0): schedule}).items():
            if self._rows.get((dataset, season)) != rows:
                self._rows[dataset, season] = rows
                yield dataset, season, rows

    async def answer(self, request):
        process, target = current_process(), request.url.raw_path.decode()
        await process.reach_out()
        self._loop.note(process.name, target)
        reply = next((one for lie in self.in_replies if (one := self._told(lie, target))), None)
        if reply is None:
            (self._show_games if target.startswith("/espn") else self._note_heard)(request.url)
            reply = self.feeds.answer(target)
        if target.startswith(("/stored", "/espn/summary")):
            process.worked()
        return httpx.Response(reply.status, headers=reply.headers, content=reply.body)

    def _told(self, lie, target) -> Reply | None:
        if reply := lie.tell(target):
            lie.heard()
        return reply

    def _note_heard(self, url):
        step, *rest = url.path.split("/")[1:]
        if step == "stored":
            for lie in self.in_rows:
                if self.feeds.files.get(tuple(rest)) in lie.files:
                    lie.heard()
        elif step == "github":
            for lie in self.in_uploads:
                if rest[-1] in lie.tags:
                    lie.heard()

    def _show_games(self, url):
        now, league = self._loop.true_time(), self._truth.seasons[-1]
        if "dates" in url.params:
            league = next((one for one in self._truth.seasons if one.season == int(url.params["dates"])), None)
        begun = [match.week for match in league.matches if match.kickoff < now + timedelta(days=3)] if league else []
        week = int(url.params.get("week", max(begun, default=1)))
        self.feeds.summaries, self.feeds.current_week = {}, (2, week)
        for match in self._truth.matches:
            if "event" in url.params:
                wanted = match.espn_id == url.params["event"]
            else:
                wanted = league is not None and (match.season, match.week) == (league.season, week)
            if wanted and url.params.get("seasontype", "2") == "2":
                self.feeds.summaries[match.espn_id] = self._shown(match, now)

    def _shown(self, match, now):
        summary = self._truth.summary(match, now)
        for lie in self.in_summaries:
            honest, summary = summary, lie.tell(match, summary)
            if summary != honest:
                lie.heard()
        return summary
