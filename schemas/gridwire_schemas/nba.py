"""An NBA game, in the one shape it has on topics and over HTTP."""

from typing import ClassVar

from pydantic import Field

from gridwire_schemas.base import Model
from gridwire_schemas.leagues import LeagueGame, LeagueSide, LeagueSnapshot, LeagueState, LeagueSummary, LeagueUnit


class NbaStats(Model):
    """What is counted for a player and for a team, under upstream's names. Null is unknown, and never zero."""

    field_goals_made: int | None = None
    """Threes included."""
    field_goals_attempted: int | None = None
    three_point_field_goals_made: int | None = None
    three_point_field_goals_attempted: int | None = None
    free_throws_made: int | None = None
    free_throws_attempted: int | None = None
    offensive_rebounds: int | None = None
    defensive_rebounds: int | None = None
    assists: int | None = None
    steals: int | None = None
    blocks: int | None = None
    turnovers: int | None = None
    fouls: int | None = None


class NbaTeamStats(NbaStats):
    """A team's totals in one game."""

    total_rebounds: int | None = None
    team_turnovers: int | None = None
    """Those charged to no player."""
    total_turnovers: int | None = None
    technical_fouls: int | None = None
    total_technical_fouls: int | None = None
    flagrant_fouls: int | None = None
    turnover_points: int | None = None
    """As ESPN gives it: the points that the opponent scored from this team's turnovers."""
    fast_break_points: int | None = None
    points_in_paint: int | None = None
    largest_lead: int | None = None
    field_goal_pct: float | None = None
    """From 0 to 100, like the other two."""
    three_point_field_goal_pct: float | None = None
    free_throw_pct: float | None = None


class NbaTeamLine(NbaTeamStats):
    team: str


class NbaPlayerLine(NbaStats):
    """One player in one game. One who did not play has a line without figures."""

    player_id: str
    """ESPN's athlete id."""
    team: str
    name: str | None = None
    position: str | None = None
    starter: bool | None = None
    did_not_play: bool | None = None
    ejected: bool | None = None
    minutes: float | None = None
    """Rounded by upstream, so a team's need not add up to 240."""
    points: int | None = None
    rebounds: int | None = None
    plus_minus: int | None = None


class NbaSituation(Model):
    """Where a live game stands."""

    period: int | None = None
    """5 is the first overtime."""
    clock: str | None = None
    """What is left of the period, as `8:10`, or as `42.3` in its last minute."""
    period_over: bool | None = None
    """The provider says that the period has ended. A clock at zero does not, since free throws may follow."""


class NbaSide(LeagueSide):
    """One team's part in a game, with its totals."""

    stats: NbaTeamStats | None = None


class NbaSummary(LeagueSummary):
    """A game without its box score, as lists show it."""

    LEAGUE: ClassVar[str] = "nba"

    situation: NbaSituation | None = None


class NbaGame(NbaSummary, LeagueGame):
    """The whole game."""

    TYPE: ClassVar[str] = "gridwire.nba.game"

    home: NbaSide
    away: NbaSide
    players: list[NbaPlayerLine] = Field(default_factory=list)


class NbaUnit(LeagueUnit):
    """Everything one release holds about one game."""

    TYPE: ClassVar[str] = "gridwire.unit.nba.game"

    teams: list[NbaTeamLine] = Field(default_factory=list)
    players: list[NbaPlayerLine] = Field(default_factory=list)


class NbaState(LeagueState):
    situation: NbaSituation | None = None


class NbaSnapshot(LeagueSnapshot):
    """The whole of a live game at one moment."""

    TYPE: ClassVar[str] = "gridwire.nba.snapshot"

    state: NbaState
    teams: list[NbaTeamLine] = Field(default_factory=list)
    players: list[NbaPlayerLine] = Field(default_factory=list)
