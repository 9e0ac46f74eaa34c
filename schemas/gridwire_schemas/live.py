"""What the live lane sends to the publisher."""

from typing import ClassVar
from uuid import UUID

from pydantic import Field

from gridwire_schemas.base import Event, Instant, Model, Season, TeamCode
from gridwire_schemas.games import Drive, Fixture, Play, Situation, Status
from gridwire_schemas.releases import Failure, Held
from gridwire_schemas.stats import PlayerLine, TeamLine


class LiveState(Fixture):
    """A game as a scoreboard has it."""

    status: Status
    status_token: str
    """The provider's own word, kept for the operator who meets an unknown one."""
    home_score: int | None = Field(default=None, ge=0, le=200)
    away_score: int | None = Field(default=None, ge=0, le=200)
    home_periods: list[int] = Field(default_factory=list)
    away_periods: list[int] = Field(default_factory=list)
    overtime: bool | None = None
    situation: Situation | None = None


class LiveSnapshot(Event):
    """The whole of a live game at one moment. It replaces the snapshot before it."""

    TYPE: ClassVar[str] = "gridwire.live.snapshot"
    # ESPN gives a quarter of the stats.
    OMITS_NULLS: ClassVar[bool] = True

    observed_at: Instant
    fresh_until: Instant
    state: LiveState
    has_box: bool = False
    """False when no summary has been read, which leaves the stored lines and plays as they are."""
    complete: bool = False
    """The game is final and so is its box, so the snapshot never goes stale."""
    teams: list[TeamLine] = Field(default_factory=list)
    players: list[PlayerLine] = Field(default_factory=list)
    drives: list[Drive] = Field(default_factory=list)
    plays: list[Play] = Field(default_factory=list)


class LiveFinal(Event):
    """ESPN's final score, without the game's box, to be compared with the official one."""

    TYPE: ClassVar[str] = "gridwire.live.final"

    observed_at: Instant
    state: LiveState


class Listing(Model):
    """A player of whom ESPN has said something on the day of a game."""

    espn_id: str
    name: str | None
    team: TeamCode
    inactive: bool


class LiveInactives(Event):
    """ESPN shows only each team's newest few listings, so a player who is absent keeps his last."""

    TYPE: ClassVar[str] = "gridwire.live.inactives"

    observed_at: Instant
    state: LiveState
    listings: list[Listing]


class LiveConfirmed(Event):
    """A later poll found a snapshot unchanged, which tells a quiet game from a quiet feed."""

    TYPE: ClassVar[str] = "gridwire.live.confirmed"

    matchup: str
    observed_at: Instant
    """That of the snapshot."""
    fresh_until: Instant


class LivePolled(Event):
    """The lane is running, and asks for a receipt."""

    TYPE: ClassVar[str] = "gridwire.live.polled"

    run_id: UUID
    season: Season
    polled_at: Instant
    failure: Failure | None = None
    unreadable: list[Held] = Field(default_factory=list)
