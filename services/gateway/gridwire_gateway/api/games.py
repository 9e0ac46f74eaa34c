"""Games, with their corrections and lines."""

from fastapi import APIRouter, HTTPException, Request, Response
from pydantic import Field

from gridwire_core.db.queries import load_queries
from gridwire_gateway.codes import team_codes
from gridwire_gateway.compression import accepts_gzip
from gridwire_gateway.context import Gateway, gateway_of
from gridwire_gateway.ignored import Filters, warned
from gridwire_gateway.lists import TEXT_KEY, WHOLE_KEY, Paged, listing
from gridwire_gateway.parameters import NO_SUCH_GAME, GameId, Season, Team, Week, existing_game
from gridwire_gateway.problems import documented
from gridwire_gateway.responses import JSON, is_current, validators
from gridwire_gateway.views import GameListing, GameView
from gridwire_schemas.corrections import Correction
from gridwire_schemas.lines import LineEntry

SQL = load_queries(__file__)
router = APIRouter(tags=["games"])


class NumberedLine(LineEntry):
    """One step in a game's line history."""

    number: int = Field(description="Counts the game's lines from 1, in the order that they were stored.")


@router.get("/games/{game_id}", response_model=GameView, responses=documented(404))
async def get_game(request: Request, game_id: GameId) -> Response:
    """The whole game, live while it is live. An id that a game has left behind names its successor."""
    head = await existing_game(request, game_id)
    if is_current(request, head.etag):
        return Response(None, 304, validators(head.etag) | warned(request))
    if (whole := await gateway_of(request).games.whole(head)) is None:
        raise HTTPException(404, NO_SUCH_GAME)
    headers = validators(whole.head.etag) | warned(request)
    if whole.game.superseded_by:
        headers["Link"] = f'<{whole.game.superseded_by}>; rel="successor-version"'
    if accepts_gzip(request.headers):
        return Response(whole.gzipped_body, 200, headers | {"Content-Encoding": "gzip"}, JSON)
    return Response(whole.body, 200, headers, JSON)


@router.get("/games", **listing(GameListing))
async def list_games(
    request: Request, page: Paged, season: Season = None, week: Week = None, team: Team = None
) -> Response:
    """Games in the order of their ids, without box scores and plays."""
    games = await gateway_of(request).games.listed(season, week, team_codes(team), page.after(TEXT_KEY, ""), page.most)
    return await page.answer(GameListing, games, lambda game: game.game_id, Filters(season, week, team))


async def corrections_of(gateway: Gateway, game_id: str, after: int, most: int) -> list[Correction]:
    return await gateway.rows(Correction, SQL["corrections"], game_id, after, most)


async def lines_of(gateway: Gateway, game_id: str, after: int, most: int) -> list[NumberedLine]:
    return await gateway.rows(NumberedLine, SQL["lines"], game_id, after, most)


@router.get("/games/{game_id}/corrections", **listing(Correction, 404))
async def list_corrections(request: Request, page: Paged, game_id: GameId) -> Response:
    """What each revision changed, oldest first."""
    head = await existing_game(request, game_id)
    found = await corrections_of(gateway_of(request), head.game_id, page.after(WHOLE_KEY, 0), page.most)
    return await page.answer(Correction, found, lambda correction: correction.revision)


@router.get("/games/{game_id}/lines", **listing(NumberedLine, 404))
async def list_lines(request: Request, page: Paged, game_id: GameId) -> Response:
    """ESPN's and nflverse's betting lines, oldest first. Grading uses nflverse's last."""
    head = await existing_game(request, game_id)
    found = await lines_of(gateway_of(request), head.game_id, page.after(WHOLE_KEY, 0), page.most)
    return await page.answer(NumberedLine, found, lambda line: line.number)
