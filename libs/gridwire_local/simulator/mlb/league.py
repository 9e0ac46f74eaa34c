"""The league's games, and the answers to requests for them."""

import json
from collections import defaultdict
from datetime import date, datetime
from urllib.parse import parse_qsl, urlsplit

from gridwire_core.feeds.values import Json
from gridwire_local.simulator.feeds import Feeds, Reply
from gridwire_local.simulator.mlb import espn, statsapi
from gridwire_local.simulator.mlb.ballgame import Ballgame
from gridwire_local.simulator.mlb.engine import Ending, make_club, play

_FIRST_ID = 9_900_001


def settings(upstream: Feeds) -> dict[str, str]:
    """What points Gridwire at the simulated league."""
    base = f"{upstream.url}/mlb"
    return {"mlb_api_url": f"{base}/api", "mlb_espn_url": f"{base}/espn", "mlb_pause_seconds": "0"}


class MlbLeague:
    """It answers under `/mlb` from when it is made. Each answer shows the games as they then stand."""

    def __init__(self, upstream: Feeds, seed: int = 7) -> None:
        self.settings = settings(upstream)
        self.games: dict[str, Ballgame] = {}
        self._seed = seed
        upstream.mounts["mlb"] = self.answer

    def add(
        self,
        start: datetime,
        away: str = "NYY",
        home: str = "BOS",
        ending: Ending = "nine",
        number: int = 1,
        game_type: str = "R",
    ) -> Ballgame:
        """A game that has not begun."""
        game_id = str(max(map(int, self.games), default=_FIRST_ID - 1) + 1)
        clubs = make_club(self._seed, away), make_club(self._seed, home)
        turns = play(f"{self._seed} {game_id}", *clubs, ending)
        game = self.games[game_id] = Ballgame(game_id, *clubs, start, turns, ending, game_type, number)
        return game

    def feed(self, game: Ballgame) -> Json:
        document = statsapi.feed(game)
        game.alter_feed(document)
        return document

    def schedule(self, first: date = date.min, last: date = date.max, game_ids: list[str] | None = None) -> Json:
        days = defaultdict(list)
        for game in list(self.games.values()):
            for day, row in statsapi.rows(game) if game_ids is None or game.game_id in game_ids else ():
                if first <= day <= last:
                    game.alter_row(row)
                    days[day].append(row)
        return {"dates": [{"date": str(day), "games": rows} for day, rows in sorted(days.items())]}

    def scoreboard(self, day: date) -> Json:
        events = []
        for game in list(self.games.values()):
            for event in (event for its_day, event in espn.events(game) if its_day == day):
                game.alter_event(event)
                events.append(event)
        return {"events": events}

    def answer(self, target: str) -> Reply:
        url = urlsplit(target)
        query = dict(parse_qsl(url.query))
        match url.path.split("/")[2:]:
            case ["api", "v1", "schedule"] if "gamePks" in query:
                document = self.schedule(game_ids=query["gamePks"].split(","))
            case ["api", "v1", "schedule"] if {"startDate", "endDate"} <= query.keys():
                document = self.schedule(date.fromisoformat(query["startDate"]), date.fromisoformat(query["endDate"]))
            case ["api", "v1.1", "game", game_id, "feed", "live"] if game_id in self.games:
                document = self.feed(self.games[game_id])
            case ["espn", "scoreboard"] if "dates" in query:
                document = self.scoreboard(date.fromisoformat(query["dates"]))
            case _:
                return Reply(404)
        return Reply(200, json.dumps(document).encode(), {"Content-Type": "application/json"})
