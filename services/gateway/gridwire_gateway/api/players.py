"""Players and teams."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Request, Response
from pydantic import TypeAdapter

from gridwire_core.db.queries import load_queries
from gridwire_gateway import parameters
from gridwire_gateway.api.stats import game_log
from gridwire_gateway.codes import team_codes
from gridwire_gateway.context import Gateway, gateway_of
from gridwire_gateway.ignored import Filters, warned
from gridwire_gateway.lists import PAIR_KEY, TEXT_KEY, Paged, listing
from gridwire_gateway.names import words_of
from gridwire_gateway.parameters import PlayerId, Position, Season
from gridwire_gateway.problems import documented
from gridwire_gateway.responses import tagged
from gridwire_gateway.search import Hit
from gridwire_gateway.views import GameLogLine
from gridwire_schemas.units import Player, Team

SQL = load_queries(__file__)
router = APIRouter(tags=["players and teams"])

Search = Annotated[
    str | None,
    Query(max_length=80, pattern=r"^[^\x00]*$", description="A name or parts of one, however it is written."),
]
_HIT_KEY: TypeAdapter[Hit | None] = TypeAdapter(Hit)


async def players_hit(gateway: Gateway, hits: list[Hit]) -> list[Player]:
    return await gateway.rows(Player, SQL["by_ids"], [hit.player_id for hit in hits])


async def existing_player(gateway: Gateway, player_id: str) -> Player:
    if found := await gateway.rows(Player, SQL["by_ids"], [player_id]):
        return found[0]
    raise HTTPException(404, "There is no such player. Ids look like 00-0033077.")


async def teams_after(gateway: Gateway, after: str, most: int) -> list[Team]:
    return await gateway.rows(Team, SQL["teams"], after, most)


@router.get("/players", **listing(Player))
async def list_players(
    request: Request, page: Paged, q: Search = None, team: parameters.Team = None, position: Position = None
) -> Response:
    """Players by name, or with `q` the best matches first. `team` is a player's latest."""
    gateway, teams, asked = gateway_of(request), team_codes(team), Filters(team=team, position=position)
    if typed := words_of(q or ""):
        hits = await gateway.search.hits(typed, teams, position, page.after(_HIT_KEY, None), page.most)
        keys = {hit.player_id: hit for hit in hits}
        return await page.answer(Player, await players_hit(gateway, hits), lambda player: keys[player.player_id], asked)
    if q:
        page.warnings.append("'q' has no word in it, and was ignored.")
    found = await gateway.rows(Player, SQL["by_name"], teams, position, *page.after(PAIR_KEY, ("", "")), page.most)
    return await page.answer(Player, found, lambda player: (player.name or "", player.player_id), asked)


@router.get("/players/{player_id}", response_model=Player, responses=documented(404))
async def get_player(request: Request, player_id: PlayerId) -> Response:
    """One player."""
    player = await existing_player(gateway_of(request), player_id)
    return tagged(request, player.model_dump_json().encode(), headers=warned(request))


@router.get("/players/{player_id}/games", **listing(GameLogLine, 404))
async def list_player_games(request: Request, page: Paged, player_id: PlayerId, season: Season = None) -> Response:
    """A player's official lines, oldest first."""
    await existing_player(gateway_of(request), player_id)
    found = await game_log(gateway_of(request), player_id, season, page.after(TEXT_KEY, ""), page.most)
    return await page.answer(GameLogLine, found, lambda line: line.game_id, Filters(season))


@router.get("/teams", **listing(Team))
async def list_teams(request: Request, page: Paged) -> Response:
    """Every team code, past ones too."""
    found = await teams_after(gateway_of(request), page.after(TEXT_KEY, ""), page.most)
    return await page.answer(Team, found, lambda team: team.team)
