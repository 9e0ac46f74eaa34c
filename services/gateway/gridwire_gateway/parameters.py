"""Parameters that several routes share."""

import re
from datetime import date, datetime
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo

from fastapi import HTTPException, Path, Query, Request
from pydantic import AfterValidator, BeforeValidator, Field, ValidationError, WrapValidator

from gridwire_core.clock import parse_instant, utc_now
from gridwire_gateway.codes import game_ids
from gridwire_gateway.context import gateway_of
from gridwire_gateway.games import Head
from gridwire_schemas.games import LEAGUE_ZONE

_UPPER = AfterValidator(lambda code: code and code.upper())
_LOST_PLUS = re.compile(r"(:[0-9.]+) (?=[0-9])")
_WEEKS = "Playoff weeks count on from the regular season's."

AskedWeek = Annotated[int, Field(ge=1, le=30)] | Literal["current"] | None


def _one_complaint(text: Any, validate: Any) -> Any:
    """A union would give one for each of its members."""
    try:
        return validate(text)
    except ValidationError:
        raise ValueError("write a week as a number from 1 to 30, or as current") from None


def _day(text: str) -> date:
    try:
        return utc_now().astimezone(ZoneInfo(LEAGUE_ZONE)).date() if text == "today" else date.fromisoformat(text)
    except ValueError:
        raise ValueError("write a day as 2025-12-25, or as today") from None


def instant(text: str) -> datetime:
    """A `+` that was not escaped arrives as a space."""
    return parse_instant(_LOST_PLUS.sub(r"\1+", text))


Season = Annotated[int | None, Query(ge=1999, le=2200)]
LatestSeason = Annotated[int | None, Query(ge=1999, le=2200, description="Default: the latest with a result.")]
Week = Annotated[int | None, Query(ge=1, le=30, description=_WEEKS)]
WeekOrCurrent = Annotated[
    AskedWeek, WrapValidator(_one_complaint), Query(description=f"{_WEEKS} `current` has the game nearest to now.")
]
Day = Annotated[
    date | None, BeforeValidator(_day), Query(alias="date", description="A day in US Eastern time, or `today`.")
]
KnownAt = Annotated[
    datetime | None,
    BeforeValidator(instant),
    Query(description="Only what had been recorded by this time. With no zone it is UTC."),
]
Team = Annotated[str | None, Query(pattern="^[A-Za-z]{2,3}$", description="Any code of the franchise."), _UPPER]
Position = Annotated[str | None, Query(pattern="^[A-Za-z/]{1,5}$", description="Such as QB."), _UPPER]
GameId = Annotated[str, Path(examples=["2025_04_GB_DAL"])]
PlayerId = Annotated[str, Path(pattern=r"^[^\x00]{1,40}$", examples=["00-0033077"])]
AskedPlayer = Annotated[str | None, Query(pattern=r"^[^\x00]{1,40}$")]

NO_SUCH_GAME = "There is no such game. Ids look like 2025_04_GB_DAL."


async def existing_game(request: Request, typed: str) -> Head:
    for game_id in game_ids(typed):
        if head := await gateway_of(request).games.head(game_id):
            return head
    raise HTTPException(404, NO_SUCH_GAME)
