"""A game of MLB, in the one shape it has on topics and over HTTP."""

from typing import ClassVar

from pydantic import Field

from gridwire_schemas.base import Model
from gridwire_schemas.leagues import LeagueGame, LeagueSide, LeagueSnapshot, LeagueState, LeagueSummary, LeagueUnit


class MlbTeamStats(Model):
    """A team's totals in one game."""


class MlbTeamLine(MlbTeamStats):
    team: str


class MlbBattingLine(Model):
    player_id: str
    team: str


class MlbPitchingLine(Model):
    player_id: str
    team: str


class MlbPlay(Model):
    sequence: int


class MlbSituation(Model):
    """Where a live game stands."""

    period: int | None = None


class MlbSide(LeagueSide):
    """One team's part in a game, with its totals."""

    stats: MlbTeamStats | None = None


class MlbSummary(LeagueSummary):
    """A game without its box score, as lists show it."""

    LEAGUE: ClassVar[str] = "mlb"

    situation: MlbSituation | None = None


class MlbGame(MlbSummary, LeagueGame):
    """The whole game."""

    TYPE: ClassVar[str] = "gridwire.mlb.game"

    home: MlbSide
    away: MlbSide
    batting: list[MlbBattingLine] = Field(default_factory=list)
    pitching: list[MlbPitchingLine] = Field(default_factory=list)
    plays: list[MlbPlay] = Field(default_factory=list)


class MlbUnit(LeagueUnit):
    """Everything one release holds about one game."""

    TYPE: ClassVar[str] = "gridwire.unit.mlb.game"

    teams: list[MlbTeamLine] = Field(default_factory=list)
    batting: list[MlbBattingLine] = Field(default_factory=list)
    pitching: list[MlbPitchingLine] = Field(default_factory=list)
    plays: list[MlbPlay] = Field(default_factory=list)


class MlbState(LeagueState):
    situation: MlbSituation | None = None


class MlbSnapshot(LeagueSnapshot):
    """The whole of a live game at one moment."""

    TYPE: ClassVar[str] = "gridwire.mlb.snapshot"

    state: MlbState
    teams: list[MlbTeamLine] = Field(default_factory=list)
    batting: list[MlbBattingLine] = Field(default_factory=list)
    pitching: list[MlbPitchingLine] = Field(default_factory=list)
    plays: list[MlbPlay] = Field(default_factory=list)
