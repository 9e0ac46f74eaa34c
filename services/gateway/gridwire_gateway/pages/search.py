"""Finding a player."""

from fastapi import APIRouter, Request, Response

from gridwire_gateway.api import players
from gridwire_gateway.context import gateway_of
from gridwire_gateway.markup import render
from gridwire_gateway.names import words_of
from gridwire_gateway.pages.columns import POINTS
from gridwire_gateway.pages.directory import directory_of
from gridwire_gateway.pages.points import USUAL_SCORING
from gridwire_gateway.pages.ranking import ranked, scored_totals
from gridwire_gateway.parameters import Season
from gridwire_schemas.scoring import Preset

router = APIRouter()

_MOST_HITS = 100
_SUGGESTED = 24


@router.get("/players")
async def search_page(
    request: Request, q: players.Search = None, season: Season = None, scoring: Preset = USUAL_SCORING
) -> Response:
    gateway = gateway_of(request)
    if q:
        typed = words_of(q)
        hits = await gateway.search.hits(typed, None, None, None, _MOST_HITS) if typed else []
        found = await players.players_hit(gateway, hits)
        return await render(request, "players.html", q=q, players=found, is_cut=len(found) == _MOST_HITS)
    totals = await gateway.totals.season(season, "REG")
    best = ranked(await scored_totals(totals, scoring, gateway.priority), POINTS, 0)[:_SUGGESTED]
    teams = await directory_of(gateway)
    return await render(request, "players.html", q="", best=best, best_of=totals.season, teams=teams)
