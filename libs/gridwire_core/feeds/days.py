"""What the live lane asks of a league whose games are listed by the day. Every failure is a FeedError."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Protocol

from gridwire_core.parts import GameParts
from gridwire_schemas.leagues import LeagueState
from gridwire_schemas.releases import Held

# The last games of a day end in the small hours of the next, by Eastern time.
DAY_LASTS_UNTIL = timedelta(hours=6)


@dataclass(frozen=True)
class Board:
    states: list[LeagueState]
    """Each game once, and only those that the official schedule would have."""
    unreadable: list[Held] = field(default_factory=list)


@dataclass(frozen=True)
class Box:
    state: LeagueState
    parts: GameParts
    lags_its_score: bool
    """The lines have yet to reach the score of the same response."""


class DayFeed(Protocol):
    async def board(self, day: date) -> Board:
        """The games of a day in US Eastern time."""

    async def box(self, game: LeagueState) -> Box: ...

    async def witnessed(self, day: date, board: Board) -> Sequence[LeagueState]:
        """The board's games as ESPN has them, under the board's ids and sides."""
