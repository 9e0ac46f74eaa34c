"""Every page."""

from fastapi import APIRouter, Depends, Request

from gridwire_gateway.ignored import refuse_known_at
from gridwire_gateway.pages import board, game, health, leaders, player, reference, search, standings, team


async def _shows_today(request: Request) -> None:
    refuse_known_at(request)


router = APIRouter(dependencies=[Depends(_shows_today)])
for _page in (board, game, standings, team, leaders, search, player, health, reference):
    router.include_router(_page.router)
