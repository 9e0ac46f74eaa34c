"""What a provider's schedule said, before Gridwire assembled or filtered anything."""

from typing import ClassVar, Literal

from gridwire_schemas.base import Event, Instant, Season, Week
from gridwire_schemas.games import Fixture, Status

Provider = Literal["nflverse", "espn"]
WITNESS = "espn"
"""In every league, the provider of the second schedule and the second final score."""


class Sighting(Fixture):
    """One game on a provider's schedule."""

    status: Status
    away_score: int | None = None
    home_score: int | None = None
    contested: bool = False
    """The schedule lists the game again, with another score."""


class Observation(Event):
    """A provider's whole schedule for a season, or for one week of it."""

    TYPE: ClassVar[str] = "gridwire.observation"

    provider: Provider
    season: Season
    week: Week | None = None
    as_of: Instant | None
    """Null for a folder that was given no date, which can add games and change none."""
    complete: bool = True
    """False for a view that may leave games out, so that absence from it means nothing."""
    games: list[Sighting]

    @property
    def key(self) -> str:
        return f"{self.provider}_{self.season}_{self.week or 'all'}"
