"""Injury reports, one per season, week and team."""

from typing import ClassVar, Literal

from gridwire_schemas.base import Event, GameId, Instant, Model, Season, TeamCode, Week


def report_key(season: int, week: int, team: str) -> str:
    return f"{season}_{week:02}_{team}"


class Injury(Model):
    """One player's entry."""

    player_id: str
    name: str | None = None
    position: str | None = None
    report_status: str | None = None
    """Null means that no game status was given, not that the player is cleared."""
    report_primary_injury: str | None = None
    report_secondary_injury: str | None = None
    practice_status: str | None = None
    practice_primary_injury: str | None = None
    practice_secondary_injury: str | None = None
    date_modified: Instant | None = None
    """Upstream's time for the entry, which it gave until 2024. A new time alone makes no new report."""


class InjuryChange(Model):
    """How one player's entry differs from the previous report. `not_listed` does not mean healthy."""

    player_id: str
    kind: Literal["listed", "changed", "not_listed"]
    before: Injury | None
    after: Injury | None


class InjuryReport(Event):
    """A team's whole report for a week, and what changed since its last one."""

    TYPE: ClassVar[str] = "gridwire.injury_report"

    season: Season
    week: Week
    team: TeamCode
    game_id: GameId | None
    """Null until the schedule has a game for this team and week."""
    version: int
    """Rises with every event for this key. Keep the highest."""
    revision: int
    """Counts this team's reports for the week, from 1."""
    first_seen_at: Instant
    release_id: str
    players: list[Injury]
    changes: list[InjuryChange]

    @property
    def key(self) -> str:
        return report_key(self.season, self.week, self.team)
