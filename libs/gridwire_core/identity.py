"""Who a game is."""

from collections.abc import Hashable
from dataclasses import dataclass
from datetime import date
from typing import Any, ClassVar, Protocol, Self

from gridwire_schemas.leagues import PRESEASON, LeagueFixture, LeagueSummary


class GameIdentity(Protocol):
    """What the services ask of a league's. `other` is another of the same league."""

    IDS_CHANGE: ClassVar[bool]
    """Upstream can give a game another id, so that one may be left behind."""

    @property
    def game_id(self) -> str: ...
    @property
    def season(self) -> int: ...
    @property
    def game_type(self) -> str: ...
    @property
    def gameday(self) -> date: ...
    @property
    def espn_id(self) -> str | None: ...
    @property
    def away(self) -> str: ...
    @property
    def home(self) -> str: ...
    @property
    def teams(self) -> frozenset[str]: ...
    @property
    def matchup(self) -> tuple[Any, ...]:
        """Names the game even when it moves."""

    @property
    def neighbourhood(self) -> Hashable:
        """What any two games that could repeat each other have in common, besides a team."""

    def has_sides_reversed(self, away: str, home: str) -> bool: ...
    def clashes_with(self, other: Any) -> bool:
        """The two cannot both be played as they stand."""

    def could_repeat(self, other: Any) -> bool:
        """The two cannot both have a result."""

    def could_be(self, other: Any) -> bool: ...


@dataclass(frozen=True)
class ProviderIdentity:
    """The provider's id is the game. Another id can only repeat it."""

    IDS_CHANGE: ClassVar[bool] = False

    game_id: str
    season: int
    game_type: str
    away: str
    home: str
    gameday: date
    game_number: int
    espn_id: str | None

    @classmethod
    def of(cls, game: LeagueFixture | LeagueSummary) -> Self:
        is_fixture = isinstance(game, LeagueFixture)
        away, home = (getattr(game, f"{side}_team") if is_fixture else getattr(game, side).team for side in _SIDES)
        return cls(game.game_id, game.season, game.game_type, away, home, game.gameday, game.game_number, game.espn_id)

    @property
    def teams(self) -> frozenset[str]:
        return frozenset({self.away, self.home})

    @property
    def matchup(self) -> tuple[str]:
        return (self.game_id,)

    @property
    def neighbourhood(self) -> date:
        return self.gameday

    @property
    def outing(self) -> tuple[object, ...]:
        """What no two games share. Before the season, split squads can meet at both grounds on one day."""
        return self.gameday, self.game_number, (self.away, self.home) if self.game_type == PRESEASON else self.teams

    def has_sides_reversed(self, away: str, home: str) -> bool:
        return away == self.home or home == self.away

    def clashes_with(self, other: Self) -> bool:
        return self.outing == other.outing

    def could_repeat(self, other: Self) -> bool:
        return self.clashes_with(other)

    def could_be(self, other: Self) -> bool:
        return self.game_id == other.game_id or self.clashes_with(other)


_SIDES = ("away", "home")
