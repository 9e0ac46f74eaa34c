"""What a league tells the services. The gate, the lock, the fence, the swap and the verdicts are theirs."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any

from gridwire_core.happenings import Happening
from gridwire_core.identity import GameIdentity, ProviderIdentity
from gridwire_core.parts import Bounds, GameParts, Part
from gridwire_schemas.any_league import AnyFixture, AnyGame, AnyRow, AnySighting, AnySnapshot, AnySummary, AnyUnit
from gridwire_schemas.attestations import Check, Score
from gridwire_schemas.base import Model
from gridwire_schemas.corrections import LeagueCorrection
from gridwire_schemas.leagues import POSTSEASON, LeagueFixture, LeagueRow, LeagueSighting
from gridwire_schemas.units import LeftOut


@dataclass(frozen=True, kw_only=True)
class Shapes:
    """The models of a league's games. The columns of its tables are their fields."""

    game: type[AnyGame]
    summary: type[AnySummary]
    side: type[Model]
    situation: type[Model]
    parts: type[GameParts]
    unit: type[AnyUnit]
    snapshot: type[AnySnapshot]
    row: type[AnyRow] = LeagueRow
    fixture: type[AnyFixture] = LeagueFixture
    sighting: type[AnySighting] = LeagueSighting
    correction: type[LeagueCorrection] = LeagueCorrection

    @cached_property
    def scheduled_fields(self) -> frozenset[str]:
        """What a game takes from the schedule as it is, besides its sides."""
        return frozenset(self.row.model_fields.keys() & self.summary.model_fields.keys() - {"status", "overtime"})

    @cached_property
    def scheduled_side_fields(self) -> tuple[str, ...]:
        """The same for a side. The schedule has each as `home_NAME` and `away_NAME`."""
        scheduled = (name for name in self.side.model_fields if f"home_{name}" in self.row.model_fields)
        return tuple(name for name in scheduled if name not in ("score", "periods"))


def _as_the_schedule_has_them(game: Any, row: LeagueRow, _live_overtime: bool | None) -> tuple[Any, list[str]]:
    away = game.away.model_copy(update={"periods": row.away_periods})
    home = game.home.model_copy(update={"periods": row.home_periods})
    return game.model_copy(update={"away": away, "home": home, "overtime": row.overtime}), []


@dataclass(frozen=True, kw_only=True, eq=False)
class League:
    """Where a function takes `Any`, it is given the league's own game."""

    name: str
    """Its schema, and its place in topics and routes."""
    provider: str
    """Of its official data: the `source` of its stable rows, and its schedule's name in health."""
    shapes: Shapes
    identity: Callable[[Any], GameIdentity] = ProviderIdentity.of
    """Of a fixture or a game."""
    one_at_a_time: str = "two teams meet once at a time"
    """Why two games that clash cannot both be real."""
    wins_of_a_series: int | None = None
    """The fewest that decide a playoff series, whose other games then drop off the schedule."""
    schedule_bounds: Bounds
    other_live_tables: Sequence[str] = ()
    """Beside its parts and `situations`, those whose rows of a game go with its live ones."""
    live_is_witness: bool = True
    """False where live games come from the official provider, whose own final is then no second word on a score."""

    season_at: Callable[[datetime], int]
    """The season that is followed when none is named."""
    upstreams_chance: timedelta
    """How long after a game's start a result that fails a check is held. Then it is published, and says so."""
    settles_at: Callable[[Any], datetime]
    """Stats that are built from then on have had the league's corrections."""

    with_figures: Callable[[Any, Any, bool | None], tuple[Any, list[str]]] = _as_the_schedule_has_them
    """Gives a result what follows from its parts and its row, and names what that contradicted. It is told of a live
    overtime."""
    score_by_plays: Callable[[Any], Score | None] = lambda _game: None
    """The score that a result's plays reach, whatever the schedule says."""
    points_by_lines: Callable[[Any], Mapping[tuple[str, str], float]] = lambda _game: {}
    """By part and team, where there are lines. With the plays' score, they can dispute the schedule's."""
    failed_checks: Callable[[Any, bool, Sequence[LeftOut]], list[Check]]
    """Those that hold a result back. It is told whether plays are expected, and which rows were left out."""
    warnings: Callable[[Any], list[Check]] = lambda _game: []
    divergences: Callable[[Any, Any], list[Check]]
    """Between the live game's parts and the official one's."""

    period_of: Callable[[Any], int]
    """The latest period that a game has reached, or 0 before its start."""
    happenings: Callable[[Any], list[Happening]]
    """What it shows to have happened, in order."""

    def sides_alone(self, game: AnySummary) -> dict[str, Any]:
        """With what the schedule says of them, and no result."""
        fields = self.shapes.scheduled_side_fields
        sides = {"away": game.away, "home": game.home}
        return {name: self.shapes.side(**{at: getattr(side, at) for at in fields}) for name, side in sides.items()}

    def sides_from(self, fixture: AnyFixture) -> dict[str, Any]:
        """As far as a row of the schedule, or a scoreboard, gives them."""
        fields = self.shapes.scheduled_side_fields
        return {
            name: self.shapes.side(**{at: getattr(fixture, f"{name}_{at}", None) for at in fields})
            for name in ("away", "home")
        }

    def is_unneeded(self, game: GameIdentity, results: Iterable[tuple[GameIdentity, Score]]) -> bool:
        """Whether these results, each of another game, have decided the playoff series that it belongs to."""
        if self.wins_of_a_series is None or game.game_type != POSTSEASON:
            return False
        winners = Counter(
            one.home if score.home > score.away else one.away
            for one, score in results
            if (one.season, one.game_type, one.teams) == (game.season, POSTSEASON, game.teams)
        )
        return max(winners.values(), default=0) >= self.wins_of_a_series

    @property
    def parts(self) -> Sequence[Part]:
        return self.shapes.parts.DECLARED
