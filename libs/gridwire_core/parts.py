"""What a league says of each part of its games."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, ClassVar, Self, TypeVar, cast

from gridwire_schemas.any_league import AnyGame
from gridwire_schemas.base import Model

G = TypeVar("G", bound=AnyGame)

TEAMS = "teams"
"""The name of the part whose rows are held by the sides. Every other part is a field of the game."""

Bounds = Mapping[str, tuple[float, float]]
"""The least and the most that each column can hold."""


@dataclass(frozen=True, eq=False)
class Part:
    name: str
    table: str
    model: type[Model]
    key: str
    """What names a row from one release to the next."""
    order: str
    """Orders a game's rows, and is unique among them."""
    bounds: Bounds
    """A row with a value outside these is impossible."""
    not_corrections: frozenset[str] = frozenset()
    """Columns that drift between upstream's builds without anything about the game having changed."""
    may_drop: int = 0
    """How many rows a correction can remove. More than that is a loss."""
    may_blank: int = 0
    """How many of a column's values a correction can blank. More than that is a loss."""
    blank_without: Mapping[str, str] = field(default_factory=dict)
    """Columns that are rightly blank when another is zero."""
    figures: frozenset[str] = frozenset()
    """Upstream's rates and model figures. They are no corrections, and may turn blank with a change to their row."""
    usually_zero: frozenset[str] = frozenset()
    """Columns that are mostly zero even for those who took part, so that a correction can zero a whole game's."""
    side: str | None = None
    """The column that names a row's team, where each row is one team's."""
    correctable: Mapping[str, float] = field(default_factory=dict)
    """The greatest total of a column that a correction can take wholly from one side."""
    worked_out_from: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Columns that must stay as they were stored when one of these others is lost."""
    sums: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Columns that Gridwire adds up from others, and adds up again when one of those is kept."""
    stand_ins: Mapping[str, str] = field(default_factory=dict)
    """Columns that are filled from another where upstream leaves them blank, which hides their loss."""
    derived_from: str | None = None
    reads: frozenset[str] = frozenset()
    """The columns of that part which its rows are made from. When one is lost, its stored rows stay as they are."""
    derived: frozenset[str] = frozenset()
    """Columns that Gridwire works out, which can change while upstream's files do not."""

    def keyed(self, rows: Sequence[Any]) -> dict[str, Any]:
        # A play may have no id, and is then known by its place.
        return {str(getattr(row, self.key) or -getattr(row, self.order)): row for row in rows}


class GameParts(Model):
    """The rows of one game. A league's has a list for each of its parts, under that part's name."""

    DECLARED: ClassVar[tuple[Part, ...]]

    @classmethod
    def of(cls, holder: Any) -> Self:
        """Those of a unit or a snapshot, in the order that they are read back in."""
        rows = {
            part.name: sorted(getattr(holder, part.name) or [], key=attrgetter(part.order)) for part in cls.DECLARED
        }
        return cast(Self, cls.model_construct(None, **rows))

    @classmethod
    def of_game(cls, game: Any) -> Self:
        rows = {
            part.name: _team_lines(part, game) if part.name == TEAMS else getattr(game, part.name)
            for part in cls.DECLARED
        }
        return cast(Self, cls.model_construct(None, **rows))

    def rows(self, part: Part) -> list[Any]:
        rows: list[Any] = getattr(self, part.name)
        return rows

    def with_rows(self, part: Part, rows: list[Any]) -> Self:
        return self.model_copy(update={part.name: rows})

    def added_to(self, game: G) -> G:
        rows = dict(vars(self))
        lines = {line.team: line for line in rows.pop(TEAMS)}
        sides = {
            name: side.model_copy(update={"stats": lines.get(side.team)})
            for name, side in (("home", game.home), ("away", game.away))
        }
        return cast(G, game.model_copy(update=sides | rows))


def _team_lines(part: Part, game: Any) -> list[Any]:
    """In a game that was read from its event, the side alone names the team."""
    lines = [
        side.stats
        if isinstance(side.stats, part.model)
        else part.model.model_construct(team=side.team, **vars(side.stats))
        for side in (game.away, game.home)
        if side.stats
    ]
    return sorted(lines, key=attrgetter(part.order))
