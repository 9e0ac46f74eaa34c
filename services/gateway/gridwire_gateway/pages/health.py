"""Every game in doubt, and what each lane and dataset covers."""

from datetime import datetime

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from gridwire_core.db.queries import load_queries
from gridwire_gateway.api.health import data_health
from gridwire_gateway.context import gateway_of
from gridwire_gateway.markup import render
from gridwire_gateway.pages.directory import directory_of
from gridwire_gateway.pages.doubts import DoubtfulGame, doubtful_games, next_step
from gridwire_gateway.pages.following import following

SQL = load_queries(__file__)
router = APIRouter()


class Coverage(BaseModel):
    """How much of a season a dataset has, of what its played games call for."""

    season: int
    dataset: str
    held: int
    due: int


class Delivery(BaseModel):
    lane: str
    seasons: list[int]
    newest: datetime


@router.get("/health")
async def health_page(request: Request) -> Response:
    gateway = gateway_of(request)
    health = await data_health(gateway)
    by_reason: dict[str | None, list[DoubtfulGame]] = {}
    for game in await doubtful_games(gateway, None):
        by_reason.setdefault(game.reason, []).append(game)
    coverage: dict[int, dict[str, Coverage]] = {}
    for row in await gateway.rows(Coverage, SQL["coverage"]):
        coverage.setdefault(row.season, {})[row.dataset] = row
    return await render(
        request,
        "health.html",
        health=health,
        # The rarer troubles first, so that a long list of one kind cannot bury them.
        doubts=[
            (reason, next_step(reason), games)
            for reason, games in sorted(by_reason.items(), key=lambda one: len(one[1]))
        ],
        games_lane_is_off=any(lane.lane == "games" and lane.state == "disabled" for lane in health.lanes),
        coverage=coverage,
        deliveries={delivery.lane: delivery for delivery in await gateway.rows(Delivery, SQL["deliveries"])},
        teams=await directory_of(gateway),
        following=following([], "calm"),
    )
