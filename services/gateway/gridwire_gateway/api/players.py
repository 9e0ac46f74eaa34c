"""Players and teams."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Request, Response
from pydantic import TypeAdapter

from gridwire_db.queries import load_queries
from gridwire_gateway import parameters
from gridwire_gateway.context import Gateway, gateway_of
from gridwire_gateway.paging import TEXT_KEY, Paged, Text, listing
from gridwire_gateway.parameters import PlayerId, Position, Season
from gridwire_gateway.problems import documented
from gridwire_gateway.responses import tagged
from gridwire_gateway.views import GameLogLine
from gridwire_schemas.units import Player, Team

SQL = load_queries(__file__)
router = APIRouter(tags=["players and teams"])

Search = Annotated[
    str | None, Query(max_length=80, pattern=r"^[^\x00]*$", description="Words of the name, in any case and order.")
]
_NAMED_KEY: TypeAdapter[tuple[str, str]] = TypeAdapter(tuple[Text, Text])


async def search_players(
    gateway: Gateway, q: str | None, team: str | None, position: str | None, after: tuple[str, str], most: int
) -> list[Player]:
    return await gateway.rows(Player, SQL["search"], (q or "").split(), team, position, *after, most)


async def existing_player(gateway: Gateway, player_id: str) -> Player:
    if found := await gateway.rows(Player, SQL["player"], player_id):
        return found[0]
    raise HTTPException(404, "There is no such player. Ids look like 00-0033077.")


async def game_log(gateway: Gateway, player_id: str, season: int | None, after: str, most: int) -> list[GameLogLine]:
    return await gateway.rows(GameLogLine, SQL["log"], player_id, season, after, most)


async def teams_after(gateway: Gateway, after: str, most: int) -> list[Team]:
    return await gateway.rows(Team, SQL["teams"], after, most)


@router.get("/players", **listing(Player))
async def list_players(
    request: Request, page: Paged, q: Search = None, team: parameters.Team = None, position: Position = None
) -> Response:
    """Players by name. `team` is a player's latest."""
    found = await search_players(gateway_of(request), q, team, position, page.after(_NAMED_KEY, ("", "")), page.most)
    return page.answer(Player, found, lambda player: (player.name or "", player.player_id))


@router.get("/players/{player_id}", response_model=Player, responses=documented(404))
async def get_player(request: Request, player_id: PlayerId) -> Response:
    """One player."""
    return tagged(request, (await existing_player(gateway_of(request), player_id)).model_dump_json().encode())


@router.get("/players/{player_id}/games", **listing(GameLogLine, 404))
async def list_player_games(request: Request, page: Paged, player_id: PlayerId, season: Season = None) -> Response:
    """A player's official lines, oldest first."""
    await existing_player(gateway_of(request), player_id)
    found = await game_log(gateway_of(request), player_id, season, page.after(TEXT_KEY, ""), page.most)
    return page.answer(GameLogLine, found, lambda line: line.game_id)


@router.get("/teams", **listing(Team))
async def list_teams(request: Request, page: Paged) -> Response:
    """Every team code, past ones too."""
    found = await teams_after(gateway_of(request), page.after(TEXT_KEY, ""), page.most)
    return page.answer(Team, found, lambda team: team.team)
