"""The units of a run.

A unit's bytes hold content alone, so equal content hashes equally in every release. Its run and release travel in
headers.
"""

from datetime import date
from typing import TYPE_CHECKING, Any, ClassVar

from pydantic import Field, create_model

from gridwire_schemas.base import Event, Model, Season, TeamCode, Week
from gridwire_schemas.games import Details, Drive, Fixture, Play
from gridwire_schemas.injuries import Injury
from gridwire_schemas.releases import Sha256
from gridwire_schemas.stats import PlayerLine, Stats, TeamLine


class ScheduleRow(Details, Fixture):
    """A game as nflverse's schedule has it."""

    stadium: str | None = None
    left_over_stadium: str | None = None
    """The home team's, where the file gives it for a game abroad."""
    spread_line: float | None = None
    total_line: float | None = None
    home_moneyline: int | None = None
    away_moneyline: int | None = None
    home_score: int | None = Field(default=None, ge=0, le=200)
    away_score: int | None = Field(default=None, ge=0, le=200)
    overtime: bool | None = None
    unknown: list[str] = Field(default_factory=list)
    """Fields that the file does not give, for which what is stored stands."""

    @property
    def played(self) -> bool:
        return self.home_score is not None and self.away_score is not None


ZERO_UNLESS_SENT = tuple(Stats.model_fields)
_ZEROS: dict[str, Any] = {
    name: (field.annotation, 0.0 if field.annotation == float | None else 0)
    for name, field in Stats.model_fields.items()
}
if TYPE_CHECKING:
    SparseLine = PlayerLine
else:
    # A line that leaves out its zeros, which are nine in ten of its stats. An unknown stat is sent as null.
    SparseLine = create_model("SparseLine", __base__=PlayerLine, **_ZEROS)


class LeftOut(Model):
    """A row that could not be read."""

    part: str
    detail: str


class PackedRows(Model):
    """Rows as PostgreSQL copies them in, so that no cell of them becomes a Python object."""

    MOST_BYTES: ClassVar[int] = 16 * 2**20

    filled: dict[str, int]
    """Their columns in order, each with the number of its values that are not blank, zero or false."""
    uniform: list[str] = Field(default_factory=list)
    """The columns that are not all blank, and have only one value. That may be zero."""
    count: int
    size: int = Field(ge=0, le=MOST_BYTES)
    sha256: Sha256
    """Of the columns and the CSV, so that it does not depend on how they are compressed."""
    csv: str
    """Without a header, in zstd and then in base64."""


class GameUnit(Event):
    """Everything one release holds about one game."""

    TYPE: ClassVar[str] = "gridwire.unit.game"

    schedule: ScheduleRow
    defect: str | None = None
    """Mapping 1 sent this, and no part, when a row of the game could not be read."""
    left_out: list[LeftOut] = Field(default_factory=list)
    teams: list[TeamLine] = Field(default_factory=list)
    players: list[SparseLine] = Field(default_factory=list)
    plays: list[Play] | None = None
    """Null when plays are switched off."""
    drives: list[Drive] = Field(default_factory=list)
    pbp: PackedRows | None = None
    """The same plays, with every column."""


class Player(Model):
    """A person in nflverse's register of players."""

    player_id: str
    name: str | None = None
    position: str | None = None
    latest_team: str | None = None
    espn_id: str | None = None
    birth_date: date | None = None
    college: str | None = None
    rookie_season: int | None = None
    last_season: int | None = None
    headshot_url: str | None = None
    height: int | None = None
    """Inches."""
    weight: int | None = None
    """Pounds."""
    draft_year: int | None = None
    draft_round: int | None = None
    draft_pick: int | None = None
    draft_team: str | None = None
    pfr_id: str | None = None
    pff_id: str | None = None
    otc_id: str | None = None
    nfl_id: str | None = None


class Team(Model):
    """A team code and what it stands for."""

    team: TeamCode
    name: str | None = None
    nickname: str | None = None
    conference: str | None = None
    division: str | None = None
    """As it is today, whatever the season."""
    color: str | None = None
    alternate_color: str | None = None


class RegisterUnit(Event):
    """A chunk of the players, or the teams. It belongs to no season."""

    TYPE: ClassVar[str] = "gridwire.unit.register"
    NAME_PREFIX: ClassVar[str] = "register/"

    players: list[Player] = Field(default_factory=list)
    teams: list[Team] = Field(default_factory=list)


class InjuryUnit(Event):
    """One team's report for one week."""

    TYPE: ClassVar[str] = "gridwire.unit.injuries"

    season: Season
    week: Week
    team: TeamCode
    players: list[Injury]
    left_out: list[LeftOut] = Field(default_factory=list)
    unknown: list[str] = Field(default_factory=list)
    """Fields of an entry that the file does not give, for which what is stored stands."""


class TableUnit(Event):
    """One table's rows for a week, a game or a team."""

    TYPE: ClassVar[str] = "gridwire.unit.table"

    relation: str
    season: Season
    scope: list[int | str]
    """The values of the columns that all its rows share."""
    rows: PackedRows
    left_out: list[LeftOut] = Field(default_factory=list)

    @property
    def name(self) -> str:
        return "/".join(map(str, (self.relation, self.season, *self.scope)))
