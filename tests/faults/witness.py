"""A SQL reader, an HTTP reader and a topic consumer, who watch throughout and note every broken promise."""

import asyncio
import json
from collections import Counter, defaultdict, deque
from contextlib import suppress

import httpx

from gridwire_core.db.database import open_database
from gridwire_core.errors import Outage
from gridwire_core.kafka.reader import read_topic
from gridwire_schemas import topics
from tests.faults.faults import INPUTS

_STABLE_WORLD = """
    select game_id, version, g.revision, state, status = 'final' as final, p.*,
        (select sum(rushing_yards) from nfl.team_game_stats t where t.game_id = g.game_id) as team_rushing,
        (select count(*) from nfl.plays y where y.game_id = g.game_id and description = 'END GAME') as endings
    from nfl.games g join health.game_states using (game_id), lateral (
        select sum(rushing_yards) as rushing, count(*) filter (where source = 'live') as live_lines
        from nfl.player_game_stats s where s.game_id = g.game_id) p"""


class Witness:
    def __init__(self, world, story):
        self.violations = []
        self.looks = Counter()
        self.recent_inputs = defaultdict(lambda: deque(maxlen=40))
        self.first_snapshots = {}
        self.snapshots = 0
        self.runs = set()
        self.poison = set()
        self.offsets = defaultdict(dict)
        self._world = world
        self._story = story
        self._versions = {}

    def watchers(self):
        public = (topics.GAMES, topics.LIVE, topics.VERDICTS, topics.INJURIES)
        return [
            self._read_tables(),
            self._read_gateway(),
            *(self._consume(topic, self._see_event) for topic in public),
            *(self._consume(topic, self._see_input) for topic in INPUTS),
        ]

    def _require(self, holds, complaint):
        if not holds:
            self.violations.append(complaint)

    def _see_version(self, where, key, version):
        self.looks[where] += 1
        self._require(version >= self._versions.get((where, key), 0), f"{where}: {key}'s version went backwards")
        self._versions[where, key] = version

    def _see_result(self, where, game_id, revision, *figures):
        """The figures are the players' rushing yards, the teams', and the number of final whistles."""
        yards = self._story.rushing_by_revision.get(game_id, [])[revision - 1 : revision]
        self._require(list(figures) == [*yards, *yards, 1], f"{where}: {game_id} revision {revision} has {figures}")

    def _see_game(self, where, game):
        game_id, official = game["game_id"], game["basis"] == "official"
        self._see_version(where, game_id, game["version"])
        # Only an official line has air yards.
        mixed = any((line["passing_air_yards"] is not None) != official for line in game["players"])
        self._require(not mixed, f"{where}: {game_id} mixes live and official lines")
        self._require(official or game.get("state") != "available", f"{where}: {game_id} is available, not official")
        if official:
            teams = [game[side]["stats"] for side in ("home", "away") if game[side]["stats"]]
            sums = (sum(line["rushing_yards"] for line in lines) for lines in (game["players"], teams))
            endings = sum(play["description"] == "END GAME" for play in game["plays"])
            self._see_result(where, game_id, game["revision"], *sums, endings)

    async def _read_tables(self):
        async with open_database(self._world.settings(), self._world.values["reader_database_url"], 1) as database:
            while True:
                with suppress(Outage):
                    async with database.read() as connection:
                        for row in await connection.fetch(_STABLE_WORLD):
                            self._see_row(row)
                await asyncio.sleep(0.1)

    def _see_row(self, row):
        game_id = row["game_id"]
        self._see_version("sql", game_id, row["version"])
        self._require(not row["live_lines"], f"sql: {game_id} shows live lines")
        if row["final"]:
            self._see_result("sql", game_id, row["revision"], row["rushing"], row["team_rushing"], row["endings"])
        else:
            self._require((row["rushing"], row["state"] == "available") == (None, False), f"sql: {game_id} is no final")

    async def _read_gateway(self):
        while True:
            for match in self._story.day.today:
                with suppress(httpx.TransportError):
                    response = await self._world.http.get(f"/v1/games/{match.game_id}")
                    allowed = (200, 503) if ("http", match.game_id) in self._versions else (200, 404, 503)
                    self._require(response.status_code in allowed, f"http: {match.game_id} is {response.status_code}")
                    if response.is_success:
                        self._see_game("http", response.json())
                await asyncio.sleep(0.1)

    async def _consume(self, topic, see):
        seen = self.offsets[topic.name]
        while True:
            with suppress(Outage):
                async with read_topic(self._world.settings(), topic) as reader:
                    await reader.rewind()
                    while record := await reader.next():
                        if record.raw.offset > seen.get(record.raw.partition, -1):
                            seen[record.raw.partition] = record.raw.offset
                            see(record)
            await asyncio.sleep(0.5)

    def _see_event(self, record):
        where, event = record.topic.name, json.loads(record.value)
        if "basis" in event:
            self._see_game(where, event)
            self._require(where == "live" or event["basis"] != "live", f"games: {record.key} is live")
        elif "version" in event:
            self._see_version(where, record.key, event["version"])
        elif event["state"] == "available":
            self._see_version(where, record.key, event["revision"])
            revisions = len(self._story.rushing_by_revision.get(record.key, []))
            self._require(1 <= event["revision"] <= revisions, f"verdicts: {record.key} is wrongly available")

    def _see_input(self, record):
        raw, kind = record.raw, record.headers.get("ce_type")
        self.recent_inputs[record.topic.name].append(raw)
        if record.key.startswith("poison"):
            self.poison.add((raw.topic, str(raw.partition), str(raw.offset)))
        elif kind in ("gridwire.run.opened", "gridwire.run.failed", "gridwire.live.polled"):
            self.runs.add(json.loads(record.value)["run_id"])
        elif kind == "gridwire.live.snapshot":
            self.snapshots += 1
            self.first_snapshots.setdefault(record.key, raw)
