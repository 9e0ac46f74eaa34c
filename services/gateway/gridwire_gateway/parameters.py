"""Parameters that several routes share."""

from typing import Annotated

from fastapi import HTTPException, Path, Query, Request
from pydantic import AfterValidator

from gridwire_gateway.codes import game_ids
from gridwire_gateway.context import gateway_of
from gridwire_gateway.games import Head

_UPPER = AfterValidator(lambda code: code and code.upper())

Season = Annotated[int | None, Query(ge=1999, le=2200)]
LatestSeason = Annotated[int | None, Query(ge=1999, le=2200, description="Default: the latest with a result.")]
Week = Annotated[int | None, Query(ge=1, le=30, description="Playoff weeks count on from the regular season's.")]
Team = Annotated[str | None, Query(pattern="^[A-Za-z]{2,3}$", description="Any code of the franchise."), _UPPER]
Position = Annotated[str | None, Query(pattern="^[A-Za-z/]{1,5}$", description="Such as QB."), _UPPER]
GameId = Annotated[str, Path(examples=["2025_04_GB_DAL"])]
PlayerId = Annotated[str, Path(pattern=r"^[^\x00]{1,40}$", examples=["00-0033077"])]

NO_SUCH_GAME = "There is no such game. Ids look like 2025_04_GB_DAL."


async def existing_game(request: Request, typed: str) -> Head:
    for game_id in game_ids(typed):
        if head := await gateway_of(request).games.head(game_id):
            return head
    raise HTTPException(404, NO_SUCH_GAME)
