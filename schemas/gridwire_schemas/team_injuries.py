"""Injuries as a running list for each team, for a league that has no weekly report."""

from datetime import date
from typing import ClassVar, Literal

from pydantic import Field

from gridwire_schemas.base import AnyTeamCode, Event, Instant, Model
from gridwire_schemas.units import LeftOut


class Ailment(Model):
    """One player's entry: its facts, without its source's prose."""

    player_id: str
    name: str | None = None
    position: str | None = None
    status: str | None = None
    """Such as `Out` or `Day-To-Day`."""
    body_part: str | None = None
    detail: str | None = None
    side: str | None = None
    expected_return: date | None = None
    date_modified: Instant | None = None
    """The source's time for the entry. A new time alone makes no new list."""


class AilmentChange(Model):
    """How one player's entry differs from the previous list. `not_listed` does not mean healthy."""

    player_id: str
    kind: Literal["listed", "changed", "not_listed"]
    before: Ailment | None
    after: Ailment | None


class TeamInjuries(Event):
    """A team's whole list, and what changed since its last one."""

    TYPE: ClassVar[str] = "gridwire.team_injuries"

    team: AnyTeamCode
    version: int
    """Rises with every event for this team. Keep the highest."""
    revision: int
    """Counts this team's lists, from 1."""
    first_seen_at: Instant
    release_id: str
    players: list[Ailment]
    changes: list[AilmentChange]


class TeamInjuriesUnit(Event):
    """One team's list, in a run. It is named for its team."""

    TYPE: ClassVar[str] = "gridwire.unit.team_injuries"

    team: AnyTeamCode
    players: list[Ailment]
    left_out: list[LeftOut] = Field(default_factory=list)
    unknown: list[str] = Field(default_factory=list)
    """Fields of an entry that the source does not give, for which what is stored stands."""
