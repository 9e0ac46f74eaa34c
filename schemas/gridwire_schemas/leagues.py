"""What the games of the leagues beside the NFL share. Each is known by its provider's id, and belongs to no week."""

from datetime import date, datetime, time
from typing import Annotated, ClassVar, Literal
from zoneinfo import ZoneInfo

from pydantic import Field

from gridwire_schemas.base import AnyTeamCode, Event, Instant, Model, Season
from gridwire_schemas.games import LEAGUE_ZONE, Basis, Status
from gridwire_schemas.units import LeftOut

ProviderId = Annotated[str, Field(pattern=r"^[0-9]{1,12}$")]
Points = Annotated[int, Field(ge=0, le=300)]

# `game_type` is a plain string, since a league may add to these.
REGULAR, PLAY_IN, POSTSEASON = "REG", "PLAYIN", "POST"
PRESEASON, ALL_STAR, CUP_FINAL = "PRE", "ALLSTAR", "CUP"


class LeagueSlot(Model):
    """A game's place in the schedule."""

    week: ClassVar[None] = None

    game_id: ProviderId
    """The provider's id, since teams meet again and again, and twice in a day."""
    espn_id: str | None = None
    season: Season
    game_type: str
    """`REG`, `PLAYIN`, `POST`, `PRE`, `ALLSTAR` or `CUP`. Only `REG` counts in records."""
    gameday: date
    """The day that the league gives it. A game that is resumed keeps its first."""
    kickoff: Instant | None = None
    """The start, under the name that every league's games have for it. Null when only the day is known."""
    game_number: int = 1
    """2 for the second game of a doubleheader."""
    neutral_site: bool = False

    @property
    def starts_at(self) -> datetime:
        """Where deadlines count from: the start, or else the end of the game's day."""
        return self.kickoff or datetime.combine(self.gameday, time(23, 59), ZoneInfo(LEAGUE_ZONE))

    @property
    def matchup(self) -> str:
        """What identifies a game even when it moves."""
        return self.game_id


class LeagueFixture(LeagueSlot):
    """A slot and the teams that fill it."""

    away_team: AnyTeamCode
    home_team: AnyTeamCode


class LeagueSide(Model):
    """One team's part in a game."""

    team: AnyTeamCode
    name: str | None = None
    score: int | None = None
    periods: list[int] = Field(default_factory=list)
    """Points by quarter, or runs by inning. A half-inning that was not played is left out."""


class LeagueSummary(LeagueSlot):
    """A game without its box score, as lists show it."""

    LEAGUE: ClassVar[str]

    superseded_by: ProviderId | None = None
    """The real game, where an operator has withdrawn this one as its duplicate."""
    stadium: str | None = None
    status: Status = Status.SCHEDULED
    overtime: bool | None = None
    """It went past its scheduled periods."""
    basis: Basis = "schedule"
    as_of: Instant
    """When the provider had this content."""
    release_id: str | None = None
    """The release that last changed the game."""
    version: int = 0
    """Rises with every change, across the league's `games` and `live` topics. Keep the highest."""
    revision: int = 0
    """0 before the official result, 1 with it, and one more with each correction."""
    settled: bool = False
    """The time for the league's usual corrections has passed."""
    failed_checks: list[str] = Field(default_factory=list)
    simulated: bool = False
    """Made by the demo."""
    situation: Model | None = None
    home: LeagueSide
    away: LeagueSide


class LeagueGame(LeagueSummary, Event):
    """The whole game. Each league adds its parts."""


class Scored(LeagueFixture):
    """A fixture with its score, so far as that is known."""

    status: Status
    away_score: Points | None = None
    home_score: Points | None = None
    away_periods: list[Points] = Field(default_factory=list, max_length=40)
    home_periods: list[Points] = Field(default_factory=list, max_length=40)
    overtime: bool | None = None


class LeagueRow(Scored):
    """A game as the official schedule has it. It has a score only once it is final."""

    status: Literal[Status.SCHEDULED, Status.POSTPONED, Status.CANCELED] = Status.SCHEDULED
    """Its status until its result is published."""
    stadium: str | None = None
    away_name: str | None = None
    home_name: str | None = None
    unknown: list[str] = Field(default_factory=list)
    """Fields that the source does not give, for which what is stored stands."""

    @property
    def played(self) -> bool:
        return self.home_score is not None and self.away_score is not None


class LeagueUnit(Event):
    """Everything one release holds about one game. Each league adds its parts."""

    schedule: LeagueRow
    left_out: list[LeftOut] = Field(default_factory=list)
    unread: bool = False
    """The game is over, and its result was not read for this release. One that is stored stays as it is."""


class LeagueState(Scored):
    """A game as a scoreboard has it."""

    status_token: str
    """The provider's own word, kept for the operator who meets an unknown one."""
    away_name: str | None = None
    home_name: str | None = None
    situation: Model | None = None


class LeagueSnapshot(Event):
    """The whole of a live game at one moment. It replaces the snapshot before it. Each league adds its parts."""

    observed_at: Instant
    fresh_until: Instant
    state: LeagueState
    has_box: bool = False
    """False when no box has been read, which leaves the stored parts as they are."""
    complete: bool = False
    """The game is final and so is its box, so the snapshot never goes stale."""


class LeagueFinal(Event):
    """The second witness's final score, to be compared with the official one."""

    TYPE: ClassVar[str] = "gridwire.league.final"

    observed_at: Instant
    state: LeagueState


class LeagueSighting(LeagueFixture):
    """One game on a provider's schedule."""

    status: Status
    away_score: int | None = None
    home_score: int | None = None
    contested: bool = False
    """The schedule lists the game again, with another score."""


class LeagueObservation(Event):
    """A provider's schedule for a season, or for some of its days."""

    TYPE: ClassVar[str] = "gridwire.league.observation"
    week: ClassVar[None] = None

    provider: str
    season: Season
    as_of: Instant | None
    """Null for a folder that was given no date, which can add games and change none."""
    complete: bool = True
    """False for some of a season's days, so that absence from it means nothing."""
    games: list[LeagueSighting]

    @property
    def key(self) -> str:
        return f"{self.provider}_{self.season}"
