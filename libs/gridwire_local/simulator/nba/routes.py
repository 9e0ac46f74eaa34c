"""The NBA's upstreams, under paths of their own on the server that has the NFL's."""

import json
from collections.abc import Callable, Mapping
from datetime import UTC, datetime, timedelta
from functools import partial

from gridwire_core.feeds.values import Json
from gridwire_local.simulator.feeds import Feeds, Reply
from gridwire_local.simulator.nba import espn
from gridwire_local.simulator.nba.files import Tables
from gridwire_local.simulator.nba.league import Match, Player
from gridwire_nba.seasons import FIRST_SEASON, gameday_of
from gridwire_nba.sportsdataverse.lane import GamesLane, wanted

_GITHUB, _ESPN = "/nba/github", "/nba/espn"


def settings(upstream: Feeds) -> dict[str, str]:
    return {"nba_releases_api_url": upstream.url + _GITHUB, "nba_espn_url": upstream.url + _ESPN}


class NbaUpstream:
    def __init__(self, upstream: Feeds) -> None:
        self.settings = settings(upstream)
        self.summaries: dict[str, Json] = {}
        self.off_scoreboard: set[str] = set()
        self.injuries = espn.injuries({})
        self.faults: dict[str, Reply] = {}
        """What to answer on a path that contains the key, such as `scoreboard`, `summary` or `github`."""
        self._upstream = upstream
        self._days: dict[str, str] = {}
        self._reported_at: datetime | None = None
        for dataset in GamesLane.datasets:
            listing = f"/releases/tags/{wanted(dataset, FIRST_SEASON).tag}"
            self._route(_GITHUB + listing, partial(upstream.answer, f"/github{listing}"))
        self._route(f"{_ESPN}/injuries", lambda: _json(self.injuries))
        self._route(f"{_ESPN}/scoreboard", lambda: _json({"events": []}))

    def release(self, tables: Tables, at: datetime | None = None) -> None:
        for tag, name, body in tables.files():
            self._upstream.put_file(tag, name, body, at)

    def show(self, match: Match, minute: int | None) -> Json:
        """Add or replace a game. Returns its summary, whose alterations are served, on the scoreboard too."""
        game_id, day = match.game_id, f"{gameday_of(match.tip_off):%Y%m%d}"
        summary = self.summaries[game_id] = espn.summary(match, minute)
        if self._days.get(game_id) != day:
            self._days[game_id] = day
            self._route(f"{_ESPN}/summary?event={game_id}", lambda: _json(self.summaries[game_id]))
            self._route(f"{_ESPN}/scoreboard?dates={day}", partial(self._scoreboard, day))
        return summary

    def report(self, statuses: Mapping[Player, str], at: datetime | None = None) -> Json:
        """Replace the injuries. With no time given they are dated now, and never at their predecessor's second."""
        now = datetime.now(UTC).replace(microsecond=0)
        self._reported_at = at or (max(now, self._reported_at + timedelta(seconds=1)) if self._reported_at else now)
        self.injuries = espn.injuries(statuses) | {"timestamp": self._reported_at.isoformat()}
        return self.injuries

    def _scoreboard(self, day: str) -> Reply:
        shown = [game_id for game_id, its_day in list(self._days.items()) if its_day == day]
        return _json({"events": [self.summaries[one]["header"] for one in shown if one not in self.off_scoreboard]})

    def _route(self, path: str, usual: Callable[[], Reply]) -> None:
        def answer() -> Reply:
            return next((reply for part, reply in list(self.faults.items()) if part in path), None) or usual()

        # The first that matches answers, and a day's scoreboard must come before that of any day.
        others = {part: override for part, override in self._upstream.overrides.items() if part != path}
        self._upstream.overrides = {path: answer, **others}


def _json(document: Json) -> Reply:
    return Reply(200, json.dumps(document).encode(), {"Content-Type": "application/json"})
