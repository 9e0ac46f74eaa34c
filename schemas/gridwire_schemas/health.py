"""What health tells consumers."""

from typing import ClassVar, Literal
from uuid import UUID

from gridwire_schemas.base import AnyGameId, Event, Instant, Lane

State = Literal["available", "pending", "incomplete"]
LaneState = Literal["ok", "disabled", "never_heard", "silent", "failing"]


class Verdict(Event):
    """A game's public state. `available` holds for this revision alone, and while the heartbeat is valid."""

    TYPE: ClassVar[str] = "gridwire.verdict"

    verdict_id: UUID
    supersedes: UUID | None
    game_id: AnyGameId
    revision: int
    state: State
    reason: str | None
    decided_at: Instant


class LaneReport(Event):
    """The state of any lane, sent when it changes."""

    TYPE: ClassVar[str] = "gridwire.lane_report"

    lane: str
    state: LaneState
    alarm: bool
    detail: str
    since: Instant


class LaneHealth(LaneReport):
    """A lane's state, sent when it changes."""

    TYPE: ClassVar[str] = "gridwire.health.lane"

    lane: Lane


class Heartbeat(Event):
    """The controller has swept. After `valid_until`, treat no game as `available`."""

    TYPE: ClassVar[str] = "gridwire.health.heartbeat"

    swept_at: Instant
    valid_until: Instant
