"""Players and teams."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, HTTPException, Query, Request, Response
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
from gridwire_gateway.rosters import HAS_LEFT
from gridwire_gateway.search import Hit
from gridwire_gateway.views import GameLogLine, PlayerView
from gridwire_schemas.units import Team

SQL = load_queries(__file__)
router = APIRouter(tags=["players and teams"])

Search = Annotated[
    str | None,
    Query(max_length=80, pattern=r"^[^\x00]*$", description="A name or parts of one, however it is written."),
]
_OtherId = Annotated[
    str | None, Query(pattern=r"^[^\x00]{1,60}$", description="An id that points at two players gives both.")
]
_HIT_KEY: TypeAdapter[Hit | None] = TypeAdapter(Hit)


async def players_hit(gateway: Gateway, hits: list[Hit]) -> list[PlayerView]:
    return await gateway.rows(PlayerView, SQL["by_ids"], [hit.player_id for hit in hits])


async def existing_player(gateway: Gateway, player_id: str) -> PlayerView:
    if found := await gateway.rows(PlayerView, SQL["by_ids"], [player_id]):
        return found[0]
    raise HTTPException(404, "There is no such player. Ids look like 00-0033077.")


async def teams_after(gateway: Gateway, after: str, most: int) -> list[Team]:
    return await gateway.rows(Team, SQL["teams"], after, most)


async def _ids_given(
    sleeper_id: _OtherId = None,
    yahoo_id: _OtherId = None,
    espn_id: _OtherId = None,
    pfr_id: _OtherId = None,
    sportradar_id: _OtherId = None,
) -> dict[str, str]:
    ids = {"sleeper": sleeper_id, "yahoo": yahoo_id, "espn": espn_id, "pfr": pfr_id, "sportradar": sportradar_id}
    return {provider: text.strip() for provider, text in ids.items() if text}


async def _candidates(gateway: Gateway, ids: dict[str, str], current: bool, teams: list[str] | None) -> set[str] | None:
    """The players who have all these ids, and are on a roster now if that is asked. None for anyone."""
    queries: list[tuple[Any, ...]] = [(SQL["with_id"], *given) for given in ids.items()]
    queries += [(SQL["current"], teams, HAS_LEFT)] if current else []
    if not queries:
        return None
    async with gateway.database.read() as connection:
        return set.intersection(*[{row[0] for row in await connection.fetch(*query)} for query in queries])


@router.get("/players", **listing(PlayerView))
async def list_players(
    request: Request,
    page: Paged,
    ids: Annotated[dict[str, str], Depends(_ids_given)],
    q: Search = None,
    team: parameters.Team = None,
    position: Position = None,
    current: Annotated[bool, Query(description="Only players on a team's newest roster.")] = False,
) -> Response:
    """Players by name, or with `q` the best matches first. `team` is a player's latest, or with `current` his own."""
    gateway, asked = gateway_of(request), Filters(team=team, position=position)
    among = await _candidates(gateway, ids, current, team_codes(team))
    teams = None if current else team_codes(team)
    if among == set():
        page.warnings.append("No stored roster or register has such a player. The rosters lane loads most ids.")
    if typed := words_of(q or ""):
        hits = await gateway.search.hits(typed, teams, position, page.after(_HIT_KEY, None), page.most, among)
        keys = {hit.player_id: hit for hit in hits}
        return await page.answer(PlayerView, await players_hit(gateway, hits), lambda one: keys[one.player_id], asked)
    if q:
        page.warnings.append("'q' has no word in it, and was ignored.")
    wanted = (teams, position, *page.after(PAIR_KEY, ("", "")), page.most, None if among is None else list(among))
    async with gateway.database.read() as connection:
        chosen = [player_id for (player_id,) in await connection.fetch(SQL["by_name"], *wanted)]
    found = await gateway.rows(PlayerView, SQL["by_ids"], chosen)
    return await page.answer(PlayerView, found, lambda player: (player.name or "", player.player_id), asked)


@router.get("/players/{player_id}", response_model=PlayerView, responses=documented(404))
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
