"""A game of NBA, in the one shape it has on topics and over HTTP."""

from typing import ClassVar

from pydantic import Field

from gridwire_schemas.base import Model
from gridwire_schemas.leagues import LeagueGame, LeagueSide, LeagueSnapshot, LeagueState, LeagueSummary, LeagueUnit


class NbaTeamStats(Model):
    """A team's totals in one game."""


class NbaTeamLine(NbaTeamStats):
    team: str


class NbaPlayerLine(Model):
    """One player in one game."""

    player_id: str
    team: str


class NbaSituation(Model):
    """Where a live game stands."""

    period: int | None = None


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
