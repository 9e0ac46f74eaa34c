"""What changed in a game after its result was published."""

from typing import ClassVar, Literal

from gridwire_schemas.base import Event, GameId, Instant, Model

MAX_CHANGES = 200

Part = Literal["result", "teams", "players", "plays", "drives"]
Cause = Literal["upstream", "mapping", "completed"]
Value = bool | int | float | str | None


class Change(Model):
    """One field of one row. A row that came or went lists its non-zero fields against null."""

    part: Part
    key: str
    """The team, player id, play id or drive number. For the result, `game`."""
    kind: Literal["changed", "added", "removed"]
    field: str | None
    """Null for a row that came or went with nothing but zeros."""
    before: Value
    after: Value


class Correction(Event):
    """The difference between one revision of a game and the one before."""

    TYPE: ClassVar[str] = "gridwire.correction"

    game_id: GameId
    revision: int
    version: int
    release_id: str
    corrected_at: Instant
    cause: Cause
    """nflverse changed its data, Gridwire changed how it reads it, or a missing part arrived."""
    whole_parts: list[Part]
    """Parts that arrived whole, which are named and not listed field by field."""
    changes: list[Change]
    """At most 200."""
    total_changes: int
