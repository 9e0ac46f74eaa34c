"""Teams' records, and the splits of them that standings show."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import takewhile
from statistics import fmean
from typing import NamedTuple

from gridwire_core.db.queries import load_queries
from gridwire_gateway.context import Gateway
from gridwire_gateway.phrases import figure
from gridwire_nfl.teams import conference_of, division_of

SQL = load_queries(__file__)


class Result(NamedTuple):
    scored: int
    allowed: int
    opponent: str
    at_home: bool

    @property
    def letter(self) -> str:
        return "W" if self.scored > self.allowed else "L" if self.scored < self.allowed else "T"


@dataclass
class Record:
    team: str
    results: list[Result] = field(default_factory=list)

    @property
    def overall(self) -> str:
        return _written(self.results)

    @property
    def home(self) -> str:
        return _written(result for result in self.results if result.at_home)

    @property
    def away(self) -> str:
        return _written(result for result in self.results if not result.at_home)

    @property
    def division(self) -> str:
        return _written(result for result in self.results if division_of(result.opponent) == division_of(self.team))

    @property
    def conference(self) -> str:
        return _written(result for result in self.results if conference_of(result.opponent) == conference_of(self.team))

    @property
    def scored_a_game(self) -> str:
        return figure(fmean(result.scored for result in self.results) if self.results else None, 1)

    @property
    def allowed_a_game(self) -> str:
        return figure(fmean(result.allowed for result in self.results) if self.results else None, 1)

    @property
    def streak(self) -> str:
        if not self.results:
            return figure(None)
        last = self.results[-1].letter
        return f"{last}{len(list(takewhile(lambda result: result.letter == last, reversed(self.results))))}"


class Records(dict[str, Record]):
    """It has each team of the season's schedule."""

    def __missing__(self, team: str) -> Record:
        return Record(team)


async def records_through(gateway: Gateway, season: int | None, week: int | None) -> Records:
    """Of official regular-season games."""
    async with gateway.database.read() as connection:
        games = await connection.fetch(SQL["results"], season, week)
    results: dict[str, list[Result]] = defaultdict(list)
    for away, home, away_score, home_score, counts in games:
        visitors, hosts = results[away], results[home]
        if counts:
            visitors.append(Result(away_score, home_score, home, at_home=False))
            hosts.append(Result(home_score, away_score, away, at_home=True))
    return Records((team, Record(team, found)) for team, found in results.items())


def _written(results: Iterable[Result]) -> str:
    letters = [result.letter for result in results]
    wins_and_losses = f"{letters.count('W')}-{letters.count('L')}"
    return f"{wins_and_losses}-{letters.count('T')}" if "T" in letters else wins_and_losses
