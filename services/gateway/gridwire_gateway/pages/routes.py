"""The NFL's pages, and those of no league."""

from types import ModuleType

from fastapi import APIRouter, Depends, Request

from gridwire_gateway.ignored import refuse_known_at
from gridwire_gateway.pages import board, game, health, leaders, player, reference, search, standings, team


async def shows_today(request: Request) -> None:
    refuse_known_at(request)


def _gathered(*modules: ModuleType) -> APIRouter:
    gathered = APIRouter(dependencies=[Depends(shows_today)])
    for module in modules:
        gathered.include_router(module.router)
    return gathered


router = _gathered(board, game, standings, team, leaders, search, player, health)
of_no_league = _gathered(reference)
