"""A game, in the one shape it has on topics and over HTTP."""

from datetime import date, datetime, time
from enum import StrEnum
from typing import ClassVar, Literal
from zoneinfo import ZoneInfo

from pydantic import Field

from gridwire_schemas.base import Event, GameId, GameType, Instant, Model, Season, TeamCode, Week
from gridwire_schemas.stats import PlayerLine, TeamStats

LEAGUE_ZONE = "America/New_York"

Basis = Literal["schedule", "live", "official"]


class Status(StrEnum):
    SCHEDULED = "scheduled"
    IN_PROGRESS = "in_progress"
    HALFTIME = "halftime"
    DELAYED = "delayed"
    POSTPONED = "postponed"
    CANCELED = "canceled"
    FINAL = "final"
    UNKNOWN = "unknown"


UNDER_WAY = frozenset({Status.IN_PROGRESS, Status.HALFTIME, Status.DELAYED})
CALLED_OFF = frozenset({Status.POSTPONED, Status.CANCELED})


def matchup_key(season: int, game_type: str, away: str, home: str) -> str:
    """What identifies a game even when it moves to another week, which changes its id."""
    return f"{season}_{game_type}_{away}_{home}"


class Slot(Model):
    """A game's place in the schedule."""

    game_id: GameId
    """nflverse's id: season, week, away team and home team."""
    espn_id: str | None = None
    season: Season
    week: Week
    game_type: GameType
    gameday: date
    """The day in US Eastern time."""
    kickoff: Instant | None = None
    """Null when only the day is known."""
    neutral_site: bool = False

    @property
    def starts_at(self) -> datetime:
        """Where deadlines count from: the kickoff, or else the end of the game's day."""
        return self.kickoff or datetime.combine(self.gameday, time(23, 59), ZoneInfo(LEAGUE_ZONE))


class Fixture(Slot):
    """A slot and the teams that fill it."""

    away_team: TeamCode
    home_team: TeamCode

    @property
    def matchup(self) -> str:
        return matchup_key(self.season, self.game_type, self.away_team, self.home_team)


class Details(Model):
    """The rest of nflverse's schedule, under its names. Weather, quarterbacks and the referee may come only later."""

    away_rest: int | None = None
    """Days since the team's last game."""
    home_rest: int | None = None
    div_game: int | None = None
    """1 within a division, and otherwise 0."""
    roof: str | None = None
    surface: str | None = None
    temp: int | None = None
    """Degrees Fahrenheit."""
    wind: int | None = None
    """Miles an hour."""
    away_qb_id: str | None = None
    home_qb_id: str | None = None
    away_qb_name: str | None = None
    home_qb_name: str | None = None
    away_coach: str | None = None
    home_coach: str | None = None
    referee: str | None = None
    away_spread_odds: int | None = None
    home_spread_odds: int | None = None
    under_odds: int | None = None
    over_odds: int | None = None
    stadium_id: str | None = None
    old_game_id: str | None = None
    """This and the fields after it are other providers' ids for the game."""
    gsis: str | None = None
    nfl_detail_id: str | None = None
    pfr: str | None = None
    pff: str | None = None
    ftn: str | None = None


# What a game takes from the schedule as it is, besides its teams and their moneylines.
SCHEDULED_FIELDS = frozenset({*Slot.model_fields, *Details.model_fields, "stadium", "spread_line", "total_line"})


class Play(Model):
    """One row of the play-by-play."""

    sequence: int
    """The play's place in the game, from 1. Order by this, never by `play_id`."""
    play_id: int | None = None
    drive: int | None = None
    qtr: int | None = None
    """5 and up are overtime."""
    clock: str | None = None
    """Time left in the quarter, as `MM:SS`."""
    posteam: str | None = None
    down: int | None = None
    ydstogo: int | None = None
    yardline_100: int | None = None
    """Yards between the ball and the end zone that `posteam` attacks."""
    play_type: str | None = None
    description: str | None = None
    yards_gained: int | None = None
    scoring: bool | None = None
    touchdown: bool | None = None
    first_down: bool | None = None
    penalty: bool | None = None
    interception: bool | None = None
    fumble_lost: bool | None = None
    passer_player_id: str | None = None
    rusher_player_id: str | None = None
    receiver_player_id: str | None = None
    total_home_score: int | None = None
    total_away_score: int | None = None
    epa: float | None = None
    home_wp: float | None = None
    scorer_player_id: str | None = None
    """Who scored the touchdown, or made the kick."""


class Drive(Model):
    """One possession."""

    drive: int
    team: str | None = None
    result: str | None = None
    """Null while the drive is under way."""
    qtr: int | None = None
    clock: str | None = None
    start_yardline_100: int | None = None
    end_yardline_100: int | None = None
    play_count: int | None = None
    yards: int | None = None
    seconds: int | None = None


class Situation(Model):
    """Where a live game stands. Down, distance and spot are null between possessions."""

    qtr: int | None = None
    clock: str | None = None
    possession: str | None = None
    down: int | None = None
    ydstogo: int | None = None
    yardline_100: int | None = None
    home_timeouts: int | None = None
    away_timeouts: int | None = None
    last_play: str | None = None


class SideSummary(Model):
    """One team's part in a game."""

    team: TeamCode
    score: int | None = None
    periods: list[int] = Field(default_factory=list)
    """Points by quarter. Empty where plays are not collected."""
    moneyline: int | None = None


class Side(SideSummary):
    """One team's part in a game, with its totals."""

    stats: TeamStats | None = None


class GameSummary(Details, Slot):
    """A game without its box score and plays, as lists show it."""

    superseded_by: GameId | None = None
    """The game's id since it moved to another week."""
    stadium: str | None = None
    spread_line: float | None = None
    """Positive when the home team is favoured."""
    total_line: float | None = None
    status: Status = Status.SCHEDULED
    overtime: bool | None = None
    basis: Basis = "schedule"
    as_of: Instant
    """When the provider had this content."""
    release_id: str | None = None
    """The nflverse release that last changed the game."""
    version: int = 0
    """Rises with every change, across the `games` and `live` topics. Keep the highest."""
    revision: int = 0
    """0 before the official result, 1 with it, and one more with each correction."""
    settled: bool = False
    """The league's weekly stat corrections are in."""
    failed_checks: list[str] = Field(default_factory=list)
    simulated: bool = False
    """Made by the demo or a replay."""
    situation: Situation | None = None
    home: SideSummary
    away: SideSummary

    @property
    def matchup(self) -> str:
        return matchup_key(self.season, self.game_type, self.away.team, self.home.team)


class Game(GameSummary, Event):
    """The whole game."""

    TYPE: ClassVar[str] = "gridwire.game"

    home: Side
    away: Side
    players: list[PlayerLine] = Field(default_factory=list)
    drives: list[Drive] = Field(default_factory=list)
    plays: list[Play] = Field(default_factory=list)


class LiveClosed(Event):
    """A game's live data is withdrawn. What replaces it is on the `games` topic, with a higher version."""

    TYPE: ClassVar[str] = "gridwire.live.closed"

    game_id: GameId
    version: int
    reason: Literal["official", "postponed", "canceled", "scheduled", "superseded"]
