"""What a game is to become."""

from dataclasses import dataclass, field

from gridwire_publisher.rules.facts import Hold
from gridwire_publisher.rules.packed import Replacement
from gridwire_schemas.any_league import AnyGame
from gridwire_schemas.corrections import Cause, PartChange


@dataclass(frozen=True)
class Revision:
    cause: Cause
    whole_parts: list[str]
    changes: list[PartChange] = field(default_factory=list)


@dataclass(frozen=True)
class Decision:
    game: AnyGame | None = None
    """What to store, or None to leave the game as it is."""
    publishes: bool = False
    """The result and its parts are written, and not only the game's own row."""
    hold: Hold | None = None
    correction: Revision | None = None
    settlements: list[str] = field(default_factory=list)
    """Contradictions in the release that a better source settled."""
    pbp: Replacement | None = None
    """Its plays with every column. They can change while the game does not."""
