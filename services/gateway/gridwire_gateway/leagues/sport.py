"""What a league tells the gateway."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from gridwire_core.league import League
from gridwire_core.parts import Part
from gridwire_gateway.leagues.views import LeagueListing, LeagueTotal
from gridwire_gateway.pages.columns import Category, Column, Line
from gridwire_gateway.phrases import status_in_words

# 10 for 32 is .313, where Python would round to the even digit.
_HALVES_UP = 1 + 1e-12


@dataclass(frozen=True)
class Club:
    name: str
    nickname: str
    conference: str | None = None
    division: str | None = None
    color: str | None = None
    alternate_color: str | None = None


@dataclass(frozen=True, eq=False)
class Tally:
    """One kind of season total."""

    name: str
    """Its route is `totals/NAME`, or `totals` where this is empty."""
    view: str
    lines: Part
    model: type[LeagueTotal]
    sort: str
    categories: Sequence[Category]

    @property
    def stats(self) -> list[str]:
        return ["games", *(name for name in self.model.model_fields if name not in LeagueTotal.model_fields)]


@dataclass(frozen=True)
class Box:
    """One of a team's tables in a box score."""

    title: str
    lines: Part
    columns: Sequence[Column]
    order: Callable[[Line], Any]
    played: Callable[[Line], bool] = lambda _line: True


@dataclass(frozen=True, kw_only=True)
class Sport:
    """Where a function takes `Any`, it is given the league's own game."""

    league: League
    credit: str
    listing: type[LeagueListing]
    view: type[LeagueListing]
    clubs: Mapping[str, Club]
    game_types: Mapping[str, str]
    """With the words for each."""
    season_types: Sequence[str]
    """The game types that have totals."""
    tallies: Sequence[Tally]
    boxes: Sequence[Box]
    points: str
    """What a score counts."""
    periods: int
    period_name: Callable[[int], str]
    beside_the_score: Sequence[Column] = ()
    """A team's stats in the line score."""
    season_name: Callable[[int], str] = str
    stage: Callable[[Any], str]
    """Where the game stands, if its status does not say enough."""
    situation: Callable[[Any], str] = lambda _game: ""

    @property
    def name(self) -> str:
        return self.league.name

    def club(self, code: str) -> Club:
        """A guest, or a side of All-Stars, goes by its code."""
        return self.clubs.get(code) or Club(code, code)

    def progress(self, game: LeagueListing) -> str:
        return self.stage(game) or status_in_words(game)


def ratio(top: Callable[[Line], float | None], *bottom: str, scale: float = 1) -> Callable[[Line], float | None]:
    """Over the sum of some stats. Unknown if any part is, or with nothing to divide by."""

    def value(line: Line) -> float | None:
        amount, parts = top(line), [line[stat] for stat in bottom]
        if amount is None or None in parts or not sum(parts):
            return None
        return float(scale * amount / sum(parts)) * _HALVES_UP

    return value
