"""Plays a game, one batter at a time."""

import random
from dataclasses import dataclass
from itertools import count
from typing import Literal

from gridwire_local.simulator.clubs import ENDINGS, FIRST_NAMES, STEMS
from gridwire_mlb.checks import INNINGS
from gridwire_mlb.teams import TEAMS

Ending = Literal["nine", "extra", "rain", "tie"]
"""`rain` and `tie` are called after six innings."""

HITS = {"single": 1, "double": 2, "triple": 3, "home_run": 4}
_WEIGHTS = {
    "field_out": 450,
    "strikeout": 220,
    "walk": 85,
    "field_error": 15,
    "single": 145,
    "double": 45,
    "triple": 5,
    "home_run": 35,
}
_POSITIONS = ("CF", "SS", "RF", "1B", "DH", "3B", "LF", "C", "2B")
_CALLED_AFTER = 6


@dataclass(frozen=True)
class Player:
    player_id: int
    name: str
    position: str


@dataclass(frozen=True)
class Club:
    code: str
    batters: tuple[Player, ...]
    pitchers: tuple[Player, ...]

    def pitcher_in(self, inning: int) -> Player:
        return self.pitchers[(inning > 5) + (inning > 8)]


Bases = tuple[Player | None, ...]


@dataclass(frozen=True)
class Turn:
    inning: int
    side: str
    """The one at bat: `away` or `home`."""
    batter: Player
    pitcher: Player
    event: str
    scorers: tuple[Player, ...]
    runner_placed: bool
    outs: int
    """After it, like the bases and the score."""
    bases: Bases
    score: tuple[int, int]

    @property
    def rbi(self) -> int:
        return 0 if self.event == "field_error" else len(self.scorers)

    @property
    def is_out(self) -> bool:
        return self.event in ("field_out", "strikeout")


def make_club(seed: int, code: str) -> Club:
    rng = random.Random(f"{seed} {code}")

    def player(number: int, position: str) -> Player:
        first, stem, ending = (rng.choice(words.split()) for words in (FIRST_NAMES, STEMS, ENDINGS))
        return Player(9_000_000 + TEAMS[code].provider_id * 100 + number, f"{first} {stem}{ending}", position)

    batters = tuple(player(number, position) for number, position in enumerate(_POSITIONS))
    return Club(code, batters, tuple(player(number, "P") for number in (20, 21, 22)))


def play(seed: str, away: Club, home: Club, ending: Ending) -> list[Turn]:
    """The first game of this seed that ends so, and has an error for the scorer to think again about."""
    is_called = ending in ("rain", "tie")
    for attempt in count():
        turns = _Play(random.Random(f"{seed} {attempt}"), away, home).to_the_end(_CALLED_AFTER if is_called else None)
        last = turns[-1]
        as_asked = (last.inning > INNINGS, last.score[0] == last.score[1]) == (ending == "extra", ending == "tie")
        if as_asked and any(turn.event == "field_error" for turn in turns):
            break
    return turns


class _Play:
    def __init__(self, rng: random.Random, away: Club, home: Club) -> None:
        self._rng = rng
        self._clubs = {"away": (away, home), "home": (home, away)}
        self._runs = {"away": 0, "home": 0}
        self._came_up = {"away": 0, "home": 0}
        self._turns: list[Turn] = []

    def to_the_end(self, called_after: int | None) -> list[Turn]:
        for inning in count(1):
            self._half(inning, "away")
            self._half(inning, "home")
            if inning == called_after or (inning >= INNINGS and self._runs["away"] != self._runs["home"]):
                break
        return self._turns

    def _home_has_won(self, inning: int, side: str) -> bool:
        return side == "home" and inning >= INNINGS and self._runs["home"] > self._runs["away"]

    def _half(self, inning: int, side: str) -> None:
        batting, fielding = self._clubs[side]
        placed = inning > INNINGS
        bases: Bases = (None, batting.batters[(self._came_up[side] - 1) % 9] if placed else None, None)
        outs = 0
        while outs < 3 and not self._home_has_won(inning, side):
            batter = batting.batters[self._came_up[side] % 9]
            (event,) = self._rng.choices(list(_WEIGHTS), list(_WEIGHTS.values()))
            bases, scorers = _advance(bases, batter, event)
            outs += event in ("field_out", "strikeout")
            self._came_up[side] += 1
            self._runs[side] += len(scorers)
            score, pitcher = (self._runs["away"], self._runs["home"]), fielding.pitcher_in(inning)
            self._turns.append(Turn(inning, side, batter, pitcher, event, scorers, placed, outs, bases, score))
            placed = False


def _advance(bases: Bases, batter: Player, event: str) -> tuple[Bases, tuple[Player, ...]]:
    """The bases afterwards, and who scored."""
    if event == "walk":
        # Only the runners before the first empty base are forced on.
        empty = (*bases, None).index(None)
        line = (batter, *bases[:empty], *bases[empty + 1 :])
    elif gained := HITS.get(event, int(event == "field_error")):
        line = (*[None] * (gained - 1), batter, *bases)
    else:
        line = bases
    return line[:3], tuple(runner for runner in line[3:] if runner)
