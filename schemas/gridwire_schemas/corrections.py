"""What changed in a game after its result was published."""

from typing import ClassVar, Literal

from gridwire_schemas.base import AnyGameId, Event, Instant, Model

MAX_CHANGES = 200

Part = Literal["result", "teams", "players", "plays", "drives"]
Cause = Literal["upstream", "mapping", "completed"]
Value = bool | int | float | str | None


class PartChange(Model):
    """One field of one row, of any league. A row that came or went lists its non-zero fields against null."""

    part: str
    key: str
    """The team, player id, play id or drive number. For the result, `game`."""
    kind: Literal["changed", "added", "removed"]
    field: str | None
    """Null for a row that came or went with nothing but zeros."""
    before: Value
    after: Value


class Change(PartChange):
    """One field of one row. A row that came or went lists its non-zero fields against null."""

    part: Part


class LeagueCorrection(Event):
    """The difference between one revision of a game and the one before."""

    TYPE: ClassVar[str] = "gridwire.league.correction"

    game_id: AnyGameId
    revision: int
    version: int
    release_id: str
    corrected_at: Instant
    cause: Cause
    """Upstream changed its data, Gridwire changed how it reads it, or a missing part arrived."""
    whole_parts: list[str]
    """Parts that arrived whole, which are named and not listed field by field."""
    changes: list[PartChange]
    """At most 200."""
    total_changes: int


class Correction(LeagueCorrection):
    """The difference between one revision of an NFL game and the one before."""

    TYPE: ClassVar[str] = "gridwire.correction"

    whole_parts: list[Part]  # type: ignore[assignment]
    """Parts that arrived whole, which are named and not listed field by field."""
    changes: list[Change]  # type: ignore[assignment]
    """At most 200."""
