"""What really happens in a small MLB."""

from collections import Counter
from datetime import timedelta
from functools import partial

from gridwire_local.simulator.mlb import MlbLeague
from tests.simulation.leagues.truth import (
    CALLED_OFF_AFTER,
    GAME_LASTS,
    NEXT_MORNING,
    NIGHTCAP,
    OUTAGE_DAYS,
    Game,
    Result,
    Script,
    share_played,
    start_on,
)

_SIGNING = timedelta(seconds=4)
_FIGURES = {"batting": ("hits", "runs", "rbi"), "pitching": ("outs", "numberOfPitches", "strikes")}


def first_pitcher(feed):
    """The figures of the visitors' starter, once he has any."""
    box = feed["liveData"]["boxscore"]["teams"]["away"]
    return box["players"][f"ID{box['pitchers'][0]}"]["stats"]["pitching"] if box["pitchers"] else Counter()


class Baseball:
    name = "mlb"
    LIVE_TABLES = ("situations", "team_game_stats", "batting_lines", "pitching_lines", "plays")
    LINES = """select game_id, player_id, hits, runs, rbi from mlb.batting_lines
        union all select game_id, player_id, outs, pitches, strikes from mlb.pitching_lines"""
    # Its feeds have no dates, so a cache's old one that is read twice is taken.
    corrections_keep_order = False

    def __init__(self, chance, clock, feeds):
        self._clock = clock
        self._script = Script()
        self.served = MlbLeague(feeds, chance.randrange(10**6))
        self.ballgames = {}
        """By game."""
        self._fewer_strikes = Counter()
        self._playing = {}
        """When each game that is under way began, and the turn that it began from."""
        east, west, central = ("NYY", "BOS"), ("SF", "LAD"), ("CWS", "DET")
        self._postpone(self._add(0, east), until=1)
        self._play(1, east)
        self._play(2, east, ending="tie")
        self._play(0, west, ending="rain")
        self._suspend(self._play(1, west), until=2)
        self._play(2, west, NIGHTCAP)
        self._play(0, central, ending="extra")
        self._play(0, central, NIGHTCAP, number=2)
        self._cancel(self._add(1, central))
        self._play(2, central, game_type="E")
        for day in OUTAGE_DAYS.values():
            self._play(day, east)

    @property
    def games(self):
        return list(self.ballgames)

    @property
    def official(self):
        return [game for game in self.ballgames if game.editions]

    def _add(self, day, teams, later=timedelta(), **how):
        ballgame = self.served.add(start_on(day) + later, *teams, **how)
        game = Game(self.name, ballgame.game_id, teams, {day}, counts=ballgame.game_type == "R")
        ballgame.alter_feed = partial(self._apply_changes, game)
        self.ballgames[game] = ballgame
        return game

    def _play(self, *when_and_who, **how):
        game = self._add(*when_and_who, **how)
        self._begin(game, self.ballgames[game].start)
        return game

    def _begin(self, game, start):
        self._script.at(start, lambda: self._playing.update({game: (start, self.ballgames[game].shown)}))
        self._script.at(start + GAME_LASTS + _SIGNING, partial(self._finish, game))

    def _finish(self, game):
        if self._playing.pop(game, None):
            self.ballgames[game].finish()
            self._note_result(game)

    def _postpone(self, game, until):
        """It is made up as the second game of a doubleheader."""
        ballgame, makeup = self.ballgames[game], start_on(until) + NIGHTCAP
        game.days.add(until)
        self._script.at(ballgame.start + CALLED_OFF_AFTER, ballgame.postpone)
        self._script.at(ballgame.start + NEXT_MORNING, partial(ballgame.postpone, makeup, number=2))
        self._begin(game, makeup)

    def _suspend(self, game, until):
        ballgame = self.ballgames[game]
        suspend = partial(ballgame.suspend, len(ballgame.turns) * 11 // 20 + 1)
        game.days.add(until)
        self._script.at(ballgame.start + GAME_LASTS * 0.55, lambda: (self._playing.pop(game), suspend()))
        self._script.at(ballgame.start + NEXT_MORNING, partial(suspend, start_on(until)))
        self._begin(game, start_on(until))

    def _cancel(self, game):
        ballgame, game.called_off = self.ballgames[game], "canceled"
        self._script.at(ballgame.start + CALLED_OFF_AFTER, ballgame.cancel)

    def advance(self):
        self._script.run_until(now := self._clock())
        for game, (began, first) in self._playing.items():
            ballgame = self.ballgames[game]
            ballgame.show(first + int(share_played(began, now) * (len(ballgame.turns) - first)))

    def points_now(self, game):
        return sum(self.ballgames[game].score)

    def correct(self, game, chance):
        """An error that becomes a hit shows in the schedule. A strike that becomes a ball shows only in the feed."""
        ballgame = self.ballgames[game]
        if chance.random() < 0.5 and any(turn.event == "field_error" for turn in ballgame.turns):
            ballgame.correct()
        else:
            self._fewer_strikes[game] += 1
        self._note_result(game)

    def _apply_changes(self, game, feed):
        first_pitcher(feed)["strikes"] -= self._fewer_strikes[game]

    def _note_result(self, game):
        ballgame = self.ballgames[game]
        boxes = self.served.feed(ballgame)["liveData"]["boxscore"]["teams"].values()
        lines = {
            str(player["person"]["id"]): tuple(stats[name] for name in _FIGURES[role])
            for box in boxes
            for player in box["players"].values()
            for role, stats in player["stats"].items()
            if stats
        }
        game.editions.append(Result(ballgame.score, lines))
