"""Both leagues' upstreams, serving the truth as the lies in force leave it."""

import asyncio
import json
from itertools import count

import httpx

from gridwire_local.simulator.feeds import Feeds, Reply
from gridwire_local.simulator.nba import NbaUpstream
from tests.simulation.leagues.baseball import Baseball
from tests.simulation.leagues.basketball import Basketball
from tests.simulation.leagues.nba_files import NbaFiles
from tests.simulation.loop import current_process

SILENCE = Reply(0)
"""No answer comes."""
OUTAGES = (SILENCE, Reply(503), Reply(429, headers={"Retry-After": "20"}))
_SILENCE_SECONDS = 30
_ENDPOINTS = {
    "/mlb/api/v1/schedule": "mlb schedule",
    "/mlb/api/v1.1/game": "mlb feed",
    "/mlb/espn": "mlb scoreboard",
    "/nba/espn/scoreboard": "nba scoreboard",
    "/nba/espn/summary": "nba summary",
    "/nba/espn/injuries": "nba injuries",
    "/": "nba files",
}
ENDPOINTS = list(_ENDPOINTS.values())


def _entries(endpoint, document):
    """Each part of an answer that is about one game, with the game's id."""
    match endpoint:
        case "mlb schedule":
            return [(str(row["gamePk"]), row) for day in document["dates"] for row in day["games"]]
        case "mlb feed":
            return [(str(document["gamePk"]), document)]
        case "mlb scoreboard":
            return [(event["id"][2:], event) for event in document["events"]]
        case "nba scoreboard":
            return [(event["id"], event) for event in document["events"]]
        case "nba summary":
            return [(document["header"]["id"], document["header"])]
    return []


class Upstream:
    def __init__(self, loop, chance):
        self._loop = loop
        self._feeds = Feeds("http://127.0.0.1")
        self.nba = Basketball(chance, loop.true_time)
        self.mlb = Baseball(chance, loop.true_time, self._feeds)
        self.files = NbaFiles(self.nba, self._feeds, loop.true_time)
        self._espn = NbaUpstream(self._feeds)
        self.settings = {"leagues": "nba,mlb", **self._espn.settings, **self.mlb.served.settings}
        if chance.random() < 0.3:
            self.settings["mlb_seasons"] = "2025"
        self.in_entries = []
        """Lies that take an endpoint, a game and its part of an answer, and may change that."""
        self.in_replies = []
        """Lies that take an endpoint, a target and its reply, and return what is sent."""
        self.cached = {}
        """The last honest reply to each target."""
        self.nonces = count()
        self._shown = {}

    def upload(self):
        self.nba.advance()
        self.mlb.advance()
        self.files.upload()

    async def answer(self, request):
        process, target = current_process(), request.url.raw_path.decode()
        await process.reach_out()
        self._loop.note(process.name, target)
        endpoint = next(name for start, name in _ENDPOINTS.items() if target.startswith(start))
        self.upload()
        self._show(endpoint, target)
        honest = self._feeds.answer(target)
        reply = self._altered(endpoint, honest)
        for lie in self.in_replies:
            before, reply = reply, lie.tell(endpoint, target, reply)
            if reply != before:
                lie.heard()
        self.cached[target] = honest
        if reply is SILENCE:
            await asyncio.sleep(_SILENCE_SECONDS)
            raise httpx.ReadTimeout("no answer came")
        if endpoint in ("mlb feed", "nba summary") or target.startswith("/stored"):
            process.worked()
        return httpx.Response(reply.status, headers=reply.headers, content=reply.body)

    def _show(self, endpoint, target):
        if endpoint == "nba files":
            self.files.note_heard(target)
        elif endpoint == "nba injuries":
            self._espn.report(self.nba.injuries, self._loop.true_time().replace(microsecond=0))
        elif endpoint.startswith("nba"):
            for game, match in self.nba.matches.items():
                if self._shown.get(game) != (state := (self.nba.minute(game), match.postponed)):
                    self._shown[game], summary = state, self._espn.show(match, state[0])
                    if self.nba.is_canceled(game):
                        summary["header"]["competitions"][0]["status"]["type"]["name"] = "STATUS_CANCELED"

    def _altered(self, endpoint, reply):
        if not self.in_entries or reply.status != 200 or endpoint == "nba files":
            return reply
        document, games = json.loads(reply.body), {game.game_id: game for game in self.nba.games + self.mlb.games}
        for game_id, entry in _entries(endpoint, document):
            for lie in self.in_entries:
                if lie.tell(endpoint, games[game_id], entry):
                    lie.heard()
        return Reply(200, json.dumps(document).encode(), reply.headers)
