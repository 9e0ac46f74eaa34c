"""The shapes of the API's answers, where they are not the contract's own."""

from datetime import date
from typing import Annotated, Any, Literal

from pydantic import Field

from gridwire_schemas.base import GameId, GameType, Instant, Lane, Model
from gridwire_schemas.games import Game, GameSummary
from gridwire_schemas.health import LaneState, State
from gridwire_schemas.injuries import Injury, InjuryChange
from gridwire_schemas.stats import PlayerLine, Stats

SeasonType = Literal["REG", "POST", "ALL"]
Warnings = Annotated[list[str], Field(description="What was ignored in the request, or names nothing that exists.")]


class Grade(Model):
    """An official result against nflverse's closing lines. Null where there was no line."""

    spread: Literal["home", "away", "push"] | None
    spread_margin: float | None
    """Positive when the home team covered."""
    total: Literal["over", "under", "push"] | None
    total_margin: float | None


class Judged(Model):
    state: State
    reason: str | None
    """Why the state is not `available`."""
    stale: bool
    """Live data is behind: it has stopped, is dated in the future, or has not begun well after kickoff."""
    grade: Grade | None


class GameListing(Judged, GameSummary):
    """A game without its box score and plays."""


class GameView(Judged, Game):
    """The whole game."""


class _Appearance(Model):
    game_id: GameId
    season: int
    week: int
    game_type: GameType
    gameday: date
    opponent: str
    at_home: bool
    state: State


class GameLogLine(PlayerLine, _Appearance):
    """A player's official line in one game."""


class _Totalled(Model):
    rank: int
    """By the sorted stat. Equal figures share a rank."""
    player_id: str
    name: str | None
    position: str | None
    team: str
    """The latest of `teams`."""
    teams: list[str]
    season: int
    season_type: SeasonType
    games: int
    incomplete_games: list[GameId]
    """Games of the player's teams that are missing or in doubt, so that these totals may be off."""
    fantasy_points: float | None
    fantasy_points_ppr: float | None


class Total(Stats, _Totalled):
    """A player's season. Counting stats are added up, and a long is the longest."""


class Standing(Model):
    """A team's regular-season record."""

    season: int
    rank: int
    """By win percentage across the league. Equal records share a rank, and no tiebreak is applied."""
    team: str
    name: str | None
    wins: int
    losses: int
    ties: int
    win_percentage: float | None
    points_for: int
    points_against: int
    incomplete_games: list[GameId]


class ReportStep(Model):
    revision: int
    first_seen_at: Instant
    changes: list[InjuryChange]


class TeamInjuries(Model):
    """A team's injury report for a week in which it plays. A player who is absent is not listed, not healthy."""

    season: int
    week: int
    team: str
    game_id: GameId | None
    coverage: Literal["reported", "unavailable"]
    """`unavailable` means that there is no report, not that nobody is hurt."""
    revision: int | None
    first_seen_at: Instant | None
    players: list[Injury] | None
    history: list[ReportStep] | None
    """Every report of the week, oldest first, when it is asked for."""


class LaneStatus(Model):
    lane: Lane
    state: LaneState
    alarm: bool
    since: Instant


class Doubt(Model):
    game_id: GameId
    reason: str | None


class DataHealth(Model):
    """Whether the data can be trusted now."""

    state: State
    reason: str | None
    swept_at: Instant | None
    valid_until: Instant | None
    games: dict[State, int]
    incomplete: list[Doubt]
    """The latest 100."""
    lanes: list[LaneStatus]
    simulated: bool = False


class Change(Model):
    """One event of a public topic. A game comes without its box score and plays."""

    cursor: str
    topic: str
    key: str
    type: str
    id: str
    time: Instant
    data: dict[str, Any]


class Changes(Model):
    items: list[Change]
    next: str | None
    """Null once the reader has caught up."""
    cursor: str = Field(description="Where to resume, whether or not there is more now.")
    warnings: Warnings
