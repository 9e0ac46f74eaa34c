"""The demo's day of baseball. Time is counted in games: one unit is the length of a game."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from gridwire_local.simulator.feeds import Feeds
from gridwire_local.simulator.mlb.league import MlbLeague
from gridwire_mlb.seasons import season_at

FIRST_PITCH, POSTPONEMENT, SECOND_GAME, CORRECTION = 0.05, 0.15, 0.7, 1.5
# From the last out until the scorer signs.
_SIGNING = 0.05
_EARLIER_DAYS = 3
_PAIRS = (("NYY", "BOS"), ("SF", "LAD"), ("STL", "CHC"), ("NYM", "PHI"), ("CWS", "DET"), ("SEA", "HOU"))


class MlbDay:
    """Three days are already official, and the fourth is about to be played."""

    def __init__(self, upstream: Feeds, now: datetime, seed: int = 7) -> None:
        # Schedules have no seconds, and a start rounded down would make games overdue early.
        start = (now + timedelta(minutes=1)).astimezone(UTC).replace(second=0, microsecond=0)
        league = self.league = MlbLeague(upstream, seed)
        earlier = [start - timedelta(days=days) for days in range(_EARLIER_DAYS, 0, -1)]
        for day in earlier:
            for pair in _PAIRS:
                league.add(day, *pair).finish()
        self.seasons = sorted({season_at(moment) for moment in (*earlier, start)})
        self.settings = league.settings
        self.corrected_game = league.add(start, *_PAIRS[0])
        self.extra_innings_game = league.add(start, *_PAIRS[1], ending="extra")
        self.shortened_game = league.add(start, *_PAIRS[2], ending="rain")
        self.postponed_game = league.add(start, *_PAIRS[3])
        self.doubleheader = league.add(start, *_PAIRS[4]), league.add(start, *_PAIRS[4], number=2)
        # When each game begins, and how long it takes.
        self._spans = {
            self.corrected_game: (FIRST_PITCH, 1.0),
            self.extra_innings_game: (FIRST_PITCH, 1.2),
            self.shortened_game: (FIRST_PITCH, 0.7),
            self.doubleheader[0]: (FIRST_PITCH, 0.55),
            self.doubleheader[1]: (SECOND_GAME, 0.55),
            league.add(start, *_PAIRS[5]): (FIRST_PITCH, 0.9),
        }
        ends = {game: sum(span) + _SIGNING for game, span in self._spans.items()}
        self._script: list[tuple[float, Callable[[], str]]] = [
            (FIRST_PITCH, lambda: "The baseball games begin."),
            (POSTPONEMENT, self._postpone),
            (SECOND_GAME, lambda: f"The second game of the doubleheader, {self.doubleheader[1]}, begins."),
            (ends[self.shortened_game], lambda: f"Rain ends {self.shortened_game} after six innings."),
            (ends[self.extra_innings_game], lambda: f"{self.extra_innings_game} is decided in extra innings."),
            (max(ends.values()), lambda: "The baseball games are final, and each swaps once it has been read twice."),
            (CORRECTION, self._correct),
        ]
        self._script.sort(key=lambda step: step[0])

    @property
    def over(self) -> bool:
        return not self._script

    def advance(self, time: float) -> list[str]:
        """Bring the upstreams to this time, and say what has happened since the last."""
        for game, (begins, lasts) in self._spans.items():
            if time >= begins + lasts + _SIGNING:
                game.finish()
            elif time >= begins:
                game.show(int((time - begins) / lasts * len(game.turns)))
        news = []
        while self._script and self._script[0][0] <= time:
            news.append(self._script.pop(0)[1]())
        return news

    def _postpone(self) -> str:
        self.postponed_game.postpone()
        return f"{self.postponed_game} is postponed."

    def _correct(self) -> str:
        turn = self.corrected_game.correct()
        return f"The scorer of {self.corrected_game} turns an error into a hit for {turn.batter.name}."
