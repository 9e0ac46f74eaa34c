"""What a decision changes, as values. `writer.apply` makes them so, in the order of these fields."""

from dataclasses import dataclass, field
from datetime import datetime
from uuid import UUID

from gridwire_publisher.rules.facts import LiveFinal, Offer
from gridwire_publisher.rules.packed import Replacement
from gridwire_schemas import topics
from gridwire_schemas.attestations import Attestation
from gridwire_schemas.base import Event
from gridwire_schemas.corrections import Correction
from gridwire_schemas.games import Game, LiveClosed
from gridwire_schemas.topics import Topic

# A live game's first version leaves room below it for this many changes to its schedule.
ROOM_FOR_SCHEDULE_CHANGES = 1000


@dataclass(frozen=True)
class Row:
    game: Game
    publication_id: UUID | None = None


@dataclass(frozen=True)
class Publication:
    """A result's parts, and the attestation that will carry the digests of their rows."""

    game: Game
    attestation: Attestation


@dataclass(frozen=True)
class Move:
    """Live rows, ESPN's final and what has been told follow a game to its new id."""

    old_id: str
    new_id: str


@dataclass(frozen=True)
class HeldGame:
    attestation: Attestation
    offer: Offer | None
    """Kept where the game may have to be decided again."""


@dataclass(frozen=True)
class UnitNote:
    """The unit that what is stored came from."""

    lane: str
    name: str
    sha256: str
    mapping_version: int
    as_of: datetime | None
    settles_at: datetime | None = None


@dataclass
class Effects:
    cleared: list[str] = field(default_factory=list)
    """Games whose parts and live rows go."""
    rows: list[Row] = field(default_factory=list)
    moves: list[Move] = field(default_factory=list)
    finals: list[tuple[str, LiveFinal]] = field(default_factory=list)
    """ESPN's finals, for games that inherit them."""
    resent_live: list[Game] = field(default_factory=list)
    """Live games whose version rises, since their schedule has changed under them."""
    publications: list[Publication] = field(default_factory=list)
    pbp_removed: list[str] = field(default_factory=list)
    """Games whose rows of `pbp` would otherwise contradict their plays."""
    pbp: list[Replacement] = field(default_factory=list)
    corrections: list[Correction] = field(default_factory=list)
    attestations: list[Attestation] = field(default_factory=list)
    holds_ended: list[str] = field(default_factory=list)
    holds: list[HeldGame] = field(default_factory=list)
    units_forgotten: list[str] = field(default_factory=list)
    """Games whose stored content is no unit's, so that the next run must read its own."""
    units: list[UnitNote] = field(default_factory=list)
    events: list[tuple[Topic, str, Event]] = field(default_factory=list)

    def extend(self, other: "Effects") -> None:
        for name, more in vars(other).items():
            getattr(self, name).extend(more)

    def announce(self, event: Game | LiveClosed) -> None:
        stable = isinstance(event, Game) and event.basis != "live"
        self.events.append((topics.GAMES if stable else topics.LIVE, event.game_id, event))


@dataclass
class Versions:
    """One sequence for a game, across the `games` and `live` topics."""

    last: int
    now: datetime

    def next(self) -> int:
        self.last = version_after(self.last, self.now)
        return self.last


def version_after(last: int, now: datetime) -> int:
    """Never below the clock, so that no version is used twice even after a restore."""
    return max(last + 1, int(now.timestamp() * 1000))
