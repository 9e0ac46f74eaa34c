"""The league's players and games. A game is played minute by minute, so its box adds up at every moment."""

import random
from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cached_property

from gridwire_local.simulator.clubs import make_clubs
from gridwire_nba.seasons import QUARTERS, current_season, minutes_in
from gridwire_nba.teams import TEAMS
from gridwire_schemas.leagues import REGULAR

FIRST_TIP_OFF = datetime(2025, 11, 4, 0, 30, tzinfo=UTC)
# The first five start, and the last never plays.
_POSITIONS = ("PG", "SG", "SF", "PF", "C", "G", "G", "F", "C", "F")
_FIRST_ID = 990_000_000


@dataclass(frozen=True)
class Player:
    player_id: str
    name: str
    position: str
    team: str


@dataclass(frozen=True)
class Club:
    code: str
    roster: tuple[Player, ...]

    @property
    def espn_id(self) -> str:
        return TEAMS[self.code].espn_id

    @property
    def name(self) -> str:
        return TEAMS[self.code].name

    @property
    def starters(self) -> tuple[Player, ...]:
        return self.roster[:5]

    @property
    def reserve(self) -> Player:
        """He dresses, and never plays."""
        return self.roster[-1]


Lines = defaultdict[Player, Counter[str]]


@dataclass(eq=False)
class Match:
    """Set `overtimes` before anything is asked of it. Where a method takes a minute, it is one of those played."""

    game_id: str
    season: int
    tip_off: datetime
    away: Club
    home: Club
    seed: int
    game_type: str = REGULAR
    overtimes: int = 0
    postponed: bool = False

    @property
    def length(self) -> int:
        return minutes_in(QUARTERS + self.overtimes)

    @property
    def period_ends(self) -> list[int]:
        return [12, 24, 36, *(minutes_in(QUARTERS + extra) for extra in range(self.overtimes + 1))]

    @property
    def sides(self) -> tuple[tuple[str, Club], ...]:
        return ("away", self.away), ("home", self.home)

    def lines(self, minute: int) -> Lines:
        lines: Lines = defaultdict(Counter)
        for gains in self._minutes[:minute]:
            for player, stats in gains.items():
                lines[player].update(stats)
        return lines

    def score(self, club: Club, minute: int | None = None) -> int:
        """With no minute, the final one."""
        return sum(_points(gains, club) for gains in self._minutes[:minute])

    def periods(self, club: Club, minute: int) -> list[int]:
        spans = zip([0, *self.period_ends], self.period_ends, strict=False)
        return [self.score(club, min(end, minute)) - self.score(club, start) for start, end in spans if start < minute]

    @cached_property
    def _minutes(self) -> list[Lines]:
        chance, minutes, lead = random.Random(f"{self.seed}/{self.game_id}"), [], 0
        for minute in range(1, self.length + 1):
            gains: Lines = defaultdict(Counter)
            away, home = (_five(chance, club, minute) for club in (self.away, self.home))
            # The side behind shoots better where a tie is to come.
            pull = max(-0.3, min(0.3, lead * 0.04)) if self.overtimes else 0
            for _ in range(2):
                _possession(chance, gains, away, home, 0.5 + pull)
                _possession(chance, gains, home, away, 0.5 - pull)
            level = lead + _points(gains, self.home) - _points(gains, self.away)
            if minute == self.length and level == 0:
                _free_throws(gains[home[0]], 1, 2)
            elif minute in self.period_ends[QUARTERS - 1 : -1]:
                _free_throws(gains[(away if level > 0 else home)[0]], abs(level), abs(level))
            swing = _points(gains, self.home) - _points(gains, self.away)
            for player in (*away, *home):
                gains[player].update(minutes=1, plus_minus=swing if player in home else -swing)
            lead += swing
            minutes.append(gains)
        return minutes


class League:
    """Every team plays once on each day."""

    def __init__(self, seed: int = 7, teams: int = 4, days: int = 3, first_tip_off: datetime = FIRST_TIP_OFF) -> None:
        self.seed = seed
        self.season = current_season(first_tip_off + timedelta(days=days - 1))
        # The other league's names, under another seed.
        named = make_clubs(seed + 1, teams)
        self.clubs = [
            Club(code, tuple(_players(code, [athlete.name for athlete in its.roster])))
            for code, its in zip(TEAMS, named, strict=False)
        ]
        self.matches: list[Match] = []
        self._days: list[list[Match]] = []
        first, *others = self.clubs
        for day in range(days):
            turn = day % len(others)
            order = [first, *others[turn:], *others[:turn]][:: -1 if day % 2 else 1]
            tip_off = first_tip_off + timedelta(days=day)
            self._days.append([self.add(order[at], order[-1 - at], tip_off) for at in range(teams // 2)])

    def day(self, number: int) -> list[Match]:
        """From 1."""
        return self._days[number - 1]

    def add(self, away: Club, home: Club, tip_off: datetime, game_type: str = REGULAR) -> Match:
        game_id = str(_FIRST_ID + self.season % 100 * 10_000 + len(self.matches) + 1)
        self.matches.append(Match(game_id, self.season, tip_off, away, home, self.seed, game_type))
        return self.matches[-1]

    def postpone(self, match: Match, until: datetime) -> Match:
        """Returns its makeup, which has a new id."""
        match.postponed = True
        return self.add(match.away, match.home, until, match.game_type)


def _players(code: str, names: list[str]) -> list[Player]:
    return [
        Player(f"98{int(TEAMS[code].espn_id):03}{at:02}", name, position, code)
        for at, (position, name) in enumerate(zip(_POSITIONS, names, strict=False))
    ]


def _five(chance: random.Random, club: Club, minute: int) -> list[Player]:
    resting = 0 if minute == 1 else chance.randint(0, 3)
    return chance.sample(club.starters, 5 - resting) + chance.sample(club.roster[5:-1], resting)


def _points(gains: Lines, club: Club) -> int:
    return sum(stats["points"] for player, stats in gains.items() if player.team == club.code)


def _free_throws(stats: Counter[str], made: int, attempted: int) -> None:
    stats.update(free_throws_made=made, free_throws_attempted=attempted, points=made)


def _possession(chance: random.Random, gains: Lines, offence: list[Player], defence: list[Player], aim: float) -> None:
    shooter, teammate = (gains[player] for player in chance.sample(offence, 2))
    defender, outcome = gains[chance.choice(defence)], chance.random()
    if outcome < 0.12:
        shooter.update(turnovers=1)
        defender.update(steals=int(outcome < 0.07))
        return
    if outcome < 0.24:
        defender.update(fouls=int(defender["fouls"] == 0))
        _free_throws(shooter, chance.choice((1, 2, 2)), 2)
        return
    is_three = int(chance.random() < 0.4)
    shooter.update(field_goals_attempted=1, three_point_field_goals_attempted=is_three)
    if chance.random() < aim + 0.08 - 0.17 * is_three:
        shooter.update(field_goals_made=1, three_point_field_goals_made=is_three, points=2 + is_three)
        teammate.update(assists=int(chance.random() < 0.6))
    elif chance.random() < 0.25:
        teammate.update(offensive_rebounds=1, rebounds=1)
    else:
        defender.update(defensive_rebounds=1, rebounds=1, blocks=int(chance.random() < 0.12))
