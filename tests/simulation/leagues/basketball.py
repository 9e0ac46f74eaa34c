"""What really happens in a small NBA."""

from collections import Counter
from datetime import timedelta
from functools import partial

from gridwire_local.simulator import nba
from tests.simulation.leagues.truth import (
    CALLED_OFF_AFTER,
    FIRST_START,
    GAME_LASTS,
    NEXT_MORNING,
    OUTAGE_DAYS,
    Game,
    Result,
    Script,
    share_played,
    start_on,
)

_STATS = ("points", "rebounds", "assists")


class Basketball:
    name = "nba"
    LIVE_TABLES = ("situations", "team_game_stats", "player_game_stats")
    LINES = f"select game_id, player_id, {', '.join(_STATS)} from nba.player_game_stats"
    corrections_keep_order = True

    def __init__(self, chance, clock):
        self._clock = clock
        self._script = Script()
        self._league = nba.League(chance.randrange(10**6), teams=6, days=0, first_tip_off=FIRST_START)
        # A quick result races ESPN's last snapshots.
        self._result_takes = chance.choice((GAME_LASTS + timedelta(seconds=5), NEXT_MORNING))
        self._more_assists = Counter()
        self.matches = {}
        """By game."""
        self.injuries = {}
        a, b, c, d, e, f = self._league.clubs
        self._add(0, a, b, overtimes=1)
        self._call_off(self._add(0, c, d), "postponed", made_up_on=2)
        self._add(0, e, f)
        self._add(1, a, b)
        self._call_off(self._add(1, c, e), "canceled")
        self._add(1, d, f)
        self._add(2, b, a, game_type="CUP")
        self._add(2, f, e)
        for day in OUTAGE_DAYS.values():
            self._add(day, a, c)

    @property
    def games(self):
        return list(self.matches)

    def _add(self, day, away, home, game_type="REG", overtimes=0):
        match = self._league.add(away, home, start_on(day), game_type)
        match.overtimes = overtimes
        game = Game(self.name, match.game_id, (away.code, home.code), {day}, counts=game_type == "REG")
        self.matches[game] = match
        self._script.at(match.tip_off + GAME_LASTS, partial(self._note_result, game))
        return game

    def _call_off(self, game, status, made_up_on=None):
        match, game.called_off = self.matches[game], status

        def announce():
            match.postponed = True
            if made_up_on:
                self._add(made_up_on, match.away, match.home)

        self._script.at(match.tip_off + CALLED_OFF_AFTER, announce)

    def _note_result(self, game):
        if not game.called_off:
            match = self.matches[game]
            rows = self._tables([match]).of("player_stats", game.game_id)
            lines = {row["athlete_id"]: tuple(row[stat] for stat in _STATS) for row in rows}
            game.editions.append(Result((match.score(match.away), match.score(match.home)), lines))

    def advance(self):
        self._script.run_until(self._clock())

    def minute(self, game):
        """None before its start."""
        match, now = self.matches[game], self._clock()
        return None if now < match.tip_off or game.called_off else int(share_played(match.tip_off, now) * match.length)

    def points_now(self, game):
        match = self.matches[game]
        return sum(match.score(club, self.minute(game)) for _, club in match.sides)

    def is_canceled(self, game):
        return game.called_off == "canceled" and self.matches[game].postponed

    @property
    def official(self):
        now = self._clock()
        return [
            game for game, match in self.matches.items() if game.editions and now >= match.tip_off + self._result_takes
        ]

    def tables(self):
        """The files as they should be now, in rows that the caller may change."""
        return self._tables([self.matches[game] for game in self.official])

    def _tables(self, played):
        tables = nba.tables(self._league, played)
        for game, match in self.matches.items():
            if self.is_canceled(game):
                tables.of("schedule", game.game_id)[0]["status_type_name"] = "STATUS_CANCELED"
            if match in played:
                tables.correct_assists(game.game_id, self._more_assists[game])
        return tables

    def correct(self, game, _chance):
        self._more_assists[game] += 1
        self._note_result(game)

    def injure(self, chance):
        player = chance.choice(self._league.clubs).reserve
        self.injuries[player] = chance.choice(("Out", "Day-To-Day"))
