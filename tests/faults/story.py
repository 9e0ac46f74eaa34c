"""What the upstreams do: a game day, and meanwhile past seasons that are published and then corrected."""

import copy
from collections import Counter, defaultdict

from gridwire_local.simulator import gameday, nflverse
from gridwire_local.simulator.gameday import GameDay
from gridwire_local.simulator.league import League
from gridwire_local.simulator.server import Upstream

TEAMS, SEED = 8, 7


class Story(Upstream):
    """Serves several seasons, and remembers what each revision of each game must hold."""

    def __init__(self, now, steps):
        super().__init__()
        self.rushing_by_revision = defaultdict(list)
        self.earlier = []
        self._seasons = {}
        self._past = [League(SEED, 2010 + n, TEAMS, weeks=3) for n in range(min(max(steps // 5, 1), 12))]
        for league in self._past:
            self.release(nflverse.tables(league, []))
        self.day = GameDay(self, now, TEAMS, SEED)
        self.seasons = ",".join(map(str, self._seasons))
        last_whistle = gameday.LATE_KICKOFF + 1
        times = [last_whistle * (step + 1) / (steps - 2) for step in range(steps - 3)]
        self.times = [*times, last_whistle, gameday.RELEASE, gameday.CORRECTION]

    def release(self, tables, at=None):
        if "schedule" not in tables.rows:
            # The table lanes are off in this suite.
            return
        self._seasons[tables.season] = tables
        self.earlier.append(copy.deepcopy(tables))
        rushing = Counter()
        for row in tables.rows["player_stats"]:
            rushing[row["game_id"]] += row["rushing_yards"]
        for game_id, yards in rushing.items():
            if self.rushing_by_revision[game_id][-1:] != [yards]:
                self.rushing_by_revision[game_id].append(yards)
        schedule = [row for season in self._seasons.values() for row in season.rows["schedule"]]
        super().release(nflverse.Tables(tables.season, tables.rows | {"schedule": schedule}), at)

    def change_a_past_season(self, step):
        league = self._past[step % len(self._past)]
        tables = self._seasons[league.season]
        if not tables.rows["player_stats"]:
            tables = nflverse.tables(league, league.matches)
        else:
            for match in league.matches:
                tables.correct_rushing(match.game_id, 1)
        self.release(tables)
