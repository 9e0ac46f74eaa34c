"""What every value and event has in common."""

import re
from datetime import UTC, datetime
from typing import Annotated, ClassVar, Literal

from pydantic import AfterValidator, AwareDatetime, BaseModel, ConfigDict, Field


def _in_utc(moment: datetime) -> datetime:
    return moment.astimezone(UTC)


Instant = Annotated[AwareDatetime, AfterValidator(_in_utc)]
Season = Annotated[int, Field(ge=1999, le=2200)]
Week = Annotated[int, Field(ge=1, le=30)]
TeamCode = Annotated[str, Field(pattern=r"^[A-Z]{2,3}$")]
GAME_ID = re.compile("[0-9]{4}_[0-9]{2}_[A-Z]{2,3}_[A-Z]{2,3}")
GameId = Annotated[str, Field(pattern=f"^{GAME_ID.pattern}$")]
# For the events that every league has. The NFL's topics carry only the narrower ones above.
ANY_GAME_ID = re.compile(f"{GAME_ID.pattern}|[0-9]{{1,12}}")
AnyGameId = Annotated[str, Field(pattern=f"^({ANY_GAME_ID.pattern})$")]
AnyTeamCode = Annotated[str, Field(pattern=r"^[A-Z0-9]{2,8}$")]
NFL = "nfl"
LEAGUE_NAMES = (NFL, "nba", "mlb")
GameType = Literal["REG", "WC", "DIV", "CON", "SB"]
Lane = Literal["games", "injuries", "live"]
# `Lane` is closed, so these are plain strings wherever they appear, and a later release may add to them.
TABLE_LANES = ("rosters", "snap_counts", "depth_charts", "next_gen", "charting")


class Model(BaseModel):
    """An immutable value. Unknown fields are ignored, so a reader survives a newer writer."""

    model_config = ConfigDict(
        frozen=True,
        extra="ignore",
        allow_inf_nan=False,
        defer_build=True,
        use_attribute_docstrings=True,
        json_schema_serialization_defaults_required=True,
    )


class Event(Model):
    """The data of one Kafka record."""

    TYPE: ClassVar[str]
    OMITS_NULLS: ClassVar[bool] = False

    schema_version: Literal[1] = 1


def lane_label(league: str, lane: str) -> str:
    """Such as `nba.games`. The NFL's lanes keep their plain names."""
    return lane if league == NFL else f"{league}.{lane}"
