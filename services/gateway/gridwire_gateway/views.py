"""The shapes of the API's answers, where they are not the contract's own."""

from datetime import date
from typing import Annotated, Any, Literal, Self

from pydantic import Field

from gridwire_schemas.base import GameId, GameType, Instant, Lane, Model
from gridwire_schemas.games import Basis, Game, GameSummary, Status
from gridwire_schemas.health import LaneState, State
from gridwire_schemas.injuries import Injury, InjuryChange
from gridwire_schemas.scoring import Scored
from gridwire_schemas.stats import PlayerLine, Stats
from gridwire_schemas.units import Player

SeasonType = Literal["REG", "POST", "ALL"]
Warnings = Annotated[list[str], Field(description="What was ignored in the request, or names nothing that exists.")]


class Grade(Model):
    """An official result against nflverse's closing lines. Null where there was no line."""

    spread: Literal["home", "away", "push"] | None
    spread_margin: float | None
    """Positive when the home team covered."""
    total: Literal["over", "under", "push"] | None
    total_margin: float | None

    @classmethod
    def of(cls, game: GameSummary) -> Self | None:
        home, away = game.home.score, game.away.score
        if game.basis != "official" or home is None or away is None:
            return None
        spread = None if game.spread_line is None else home - away - game.spread_line
        total = None if game.total_line is None else home + away - game.total_line
        return cls(
            spread=None if spread is None else "home" if spread > 0 else "away" if spread < 0 else "push",
            spread_margin=spread,
            total=None if total is None else "over" if total > 0 else "under" if total < 0 else "push",
            total_margin=total,
        )


class Stated(Model):
    state: State
    reason: str | None
    """Why the state is not `available`."""
    stale: bool
    """Live data is behind: it has stopped, is dated in the future, or has not begun well after kickoff."""


class Judged(Stated):
    grade: Grade | None


class GameListing(Judged, GameSummary):
    """A game without its box score and plays."""


class GameView(Judged, Game):
    """The whole game."""


class GameVersion(GameSummary):
    """A stable game as it was announced, without its box score and plays."""

    recorded_at: Instant
    """Pass it as `known_at` for the whole of this version."""


class PlayerView(Player):
    """A person in nflverse's register of players, or in its rosters or box scores."""

    ids: dict[str, list[str]] = Field(default_factory=dict)
    """Other providers' ids, such as `sleeper`. A few players have two of one provider."""


class Appearance(Model):
    """Whether a player took part in a game."""

    game_id: GameId
    player_id: str
    name: str | None
    position: str | None
    team: str
    status: Literal["played", "inactive", "did_not_play", "unknown"]
    basis: Basis
    """`live` where it rests on ESPN's word, which is never grounds for paying out."""
    has_line: bool
    offense_snaps: int | None
    defense_snaps: int | None
    st_snaps: int | None


class _Outing(Model):
    game_id: GameId
    season: int
    week: int
    game_type: GameType
    gameday: date
    opponent: str
    at_home: bool
    state: State


class GameLogLine(PlayerLine, _Outing):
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
    """Games in which the player has a line. One who played and recorded no stat has none."""
    games_played: int | None = None
    """Games with a line or a snap. Null while he may have played in another."""
    incomplete_games: list[GameId]
    """Games of the player's teams that are missing or in doubt, so that these totals may be off."""
    fantasy_points: float | None
    fantasy_points_ppr: float | None
    passing_epa: float | None = None
    rushing_epa: float | None = None
    receiving_epa: float | None = None


class Total(Stats, _Totalled):
    """A player's season. Counting stats are added up, a long is the longest, and there are no rates."""


class _Entrant(Model):
    rank: int
    """Equal points share a rank."""
    player_id: str | None
    """Null for a team's defense."""
    name: str | None
    position: str | None
    """`DST` for a team's defense."""
    team: str
    opponent: str
    game_id: GameId
    season: int
    week: int
    status: Status
    basis: Basis
    state: State
    stale: bool
    settled: bool


class FantasyLine(Scored, _Entrant):
    """A player's or a defense's fantasy points in one game."""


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
    conference: str | None = None
    """Null before 2002, as are all the fields after it."""
    division: str | None = None
    division_rank: int | None = None
    conference_rank: int | None = None
    """Division winners come first."""
    seed: int | None = None
    """Null outside the playoff places, and in a conference whose seeds hang on an `unresolved` tie."""
    tiebreak: str | None = None
    """`division_tiebreak`, or else `conference_tiebreak`."""
    division_tiebreak: str | None = None
    """The step that gave `division_rank`, or `unresolved`. Null where the record alone did."""
    conference_tiebreak: str | None = None
    """The same for `conference_rank`."""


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


class TableStatus(Model):
    lane: str
    state: LaneState
    alarm: bool
    since: Instant


class LaneStatus(TableStatus):
    lane: Lane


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
    tables: list[TableStatus]
    """The lanes of rosters, snaps and the other tables. Their alarms do not bear on `state`."""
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
