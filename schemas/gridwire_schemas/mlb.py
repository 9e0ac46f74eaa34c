"""A game of MLB, in the one shape it has on topics and over HTTP."""

from typing import ClassVar, Literal

from pydantic import Field

from gridwire_schemas.base import Model
from gridwire_schemas.leagues import LeagueGame, LeagueSide, LeagueSnapshot, LeagueState, LeagueSummary, LeagueUnit

Half = Literal["top", "bottom"]


class MlbBatting(Model):
    """What a batter, or all of a team's batters, did. Null is unknown, and never zero."""

    plate_appearances: int | None = None
    at_bats: int | None = None
    runs: int | None = None
    hits: int | None = None
    doubles: int | None = None
    triples: int | None = None
    home_runs: int | None = None
    total_bases: int | None = None
    rbi: int | None = None
    walks: int | None = None
    """Intentional ones included."""
    intentional_walks: int | None = None
    hit_by_pitch: int | None = None
    strikeouts: int | None = None
    sacrifice_bunts: int | None = None
    sacrifice_flies: int | None = None
    grounded_into_double_plays: int | None = None
    stolen_bases: int | None = None
    caught_stealing: int | None = None


class MlbPitching(Model):
    """What a pitcher did and allowed. Null is unknown, and never zero."""

    outs: int | None = None
    """Three to an inning pitched."""
    batters_faced: int | None = None
    pitches: int | None = None
    strikes: int | None = None
    hits: int | None = None
    runs: int | None = None
    earned_runs: int | None = None
    home_runs: int | None = None
    walks: int | None = None
    intentional_walks: int | None = None
    hit_batters: int | None = None
    strikeouts: int | None = None
    wild_pitches: int | None = None
    balks: int | None = None
    games_started: int | None = None
    complete_games: int | None = None
    shutouts: int | None = None
    wins: int | None = None
    losses: int | None = None
    saves: int | None = None
    holds: int | None = None
    blown_saves: int | None = None


class MlbTeamStats(MlbBatting):
    """A team's totals in one game."""

    errors: int | None = None
    left_on_base: int | None = None
    """As the line score counts them: the runners on base when each inning ended."""
    runners_placed: int | None = None
    """Those who began an extra inning on second base."""


class MlbTeamLine(MlbTeamStats):
    team: str


class MlbPlayerLine(Model):
    """Whose line it is."""

    line_id: str
    """The team and the player, as in `TOR-643376`. A player can appear for both teams of a game that was resumed."""
    sequence: int
    """Its place in the box score, from 1, with the away team first."""
    player_id: str
    name: str | None = None
    team: str


class MlbBattingLine(MlbBatting, MlbPlayerLine):
    """The line of a player who had a place in the batting order."""

    position: str | None = None
    """The first that he played."""
    batting_order: int | None = None
    starter: bool | None = None


class MlbPitchingLine(MlbPitching, MlbPlayerLine):
    """The line of a player who pitched."""


class MlbPlay(Model):
    """One batter's turn. It can end without his plate appearance, as when a runner makes the third out."""

    sequence: int
    """From 1."""
    inning: int
    half: Half
    batter_id: str | None = None
    batter: str | None = None
    pitcher_id: str | None = None
    pitcher: str | None = None
    event: str | None = None
    """The provider's word, such as `single`, `strikeout` or `field_error`."""
    description: str | None = None
    rbi: int | None = None
    outs: int | None = None
    """After the play, like the scores."""
    away_score: int | None = None
    home_score: int | None = None
    complete: bool = True
    """False for a turn that was under way when the game was called."""


class MlbSituation(Model):
    """Where a live game stands."""

    period: int | None = None
    """The inning."""
    half: Half | None = None
    outs: int | None = None
    """3 between half-innings."""
    balls: int | None = None
    strikes: int | None = None
    on_first: bool | None = None
    on_second: bool | None = None
    on_third: bool | None = None
    batter: str | None = None
    pitcher: str | None = None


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
