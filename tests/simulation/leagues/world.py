"""The two leagues' truths, upstreams and checks, joined to one deployment."""

from datetime import timedelta

from tests.simulation.leagues.consumer import Consumer
from tests.simulation.leagues.evidence import Evidence
from tests.simulation.leagues.tables import TableChecks
from tests.simulation.leagues.truth import FIRST_START, start_on
from tests.simulation.leagues.upstream import Upstream
from tests.simulation.world import World

_UPSTREAMS_CHANCE = timedelta(days=3)


class LeaguesWorld(World):
    def __init__(self, loop, server, chance):
        loop.leap((FIRST_START - timedelta(hours=2) - loop.true_time()).total_seconds())
        super().__init__(loop, server, Upstream(loop, chance))
        self.leagues = {league.name: league for league in (self.upstream.nba, self.upstream.mlb)}
        self.evidence = Evidence(loop, None, self.deployment)
        self.checks = {name: TableChecks(self, league) for name, league in self.leagues.items()}
        self.consumers = {name: Consumer(self) for name in self.leagues}
        self.day = 0
        self.misreported = set()
        """Games whose live score may go down, for a lie or a wrong clock."""
        self._latest_clock = loop.true_time()
        self.watch(self._after_commit, self._take, self.evidence)

    def todays(self, league):
        return [game for game in self.leagues[league].games if self.day in game.days]

    def is_upstreams_chance(self, game):
        """No clock has yet shown three days since its start. MLB's releases are dated by the lane's."""
        return self._latest_clock < start_on(min(game.days)) + _UPSTREAMS_CHANCE

    def _after_commit(self, tables, began):
        self._note_clocks()
        for checks in self.checks.values():
            checks.after_commit(tables, began)

    def _take(self, record):
        self._note_clocks()
        if consumer := self.consumers.get(record.topic.league):
            consumer.take(record)

    def _note_clocks(self):
        """They date MLB's releases, and date and order the snapshots."""
        errors = self.deployment.clock_errors
        self._latest_clock = max(self._latest_clock, self.loop.true_time(), self.deployment.clock_of("ingest_games"))
        if any(error for name, error in errors.items() if name.startswith(("live_status", "publisher"))):
            self.misreported.update(game for league in self.leagues for game in self.todays(league))
