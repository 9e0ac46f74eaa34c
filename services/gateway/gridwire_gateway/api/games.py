"""Games, with their versions, corrections and lines."""

from datetime import datetime
from typing import Annotated, Any

from fastapi import APIRouter, HTTPException, Query, Request, Response
from pydantic import Field, TypeAdapter

from gridwire_core.clock import utc_now
from gridwire_core.db.queries import load_queries
from gridwire_core.relations import Holds
from gridwire_gateway import history
from gridwire_gateway.calendar import season_and_week
from gridwire_gateway.codes import team_codes
from gridwire_gateway.compression import accepts_gzip
from gridwire_gateway.context import Gateway, gateway_of
from gridwire_gateway.games import GameReader, Head, Selection
from gridwire_gateway.ignored import Filters, warned
from gridwire_gateway.lists import PAIR_KEY, TEXT_KEY, WHOLE_KEY, Paged, listing
from gridwire_gateway.live import read_with_live
from gridwire_gateway.parameters import NO_SUCH_GAME, Day, GameId, KnownAt, Season, Team, WeekOrCurrent, existing_game
from gridwire_gateway.problems import bad_parameter, documented
from gridwire_gateway.relations import model_of, page_of
from gridwire_gateway.responses import JSON, is_current, tagged, validators
from gridwire_gateway.views import Appearance, GameListing, GameVersion, GameView
from gridwire_nfl.relations.pbp import PBP
from gridwire_schemas.corrections import Correction
from gridwire_schemas.games import UNDER_WAY, Status
from gridwire_schemas.lines import LineEntry

SQL = load_queries(__file__)
router = APIRouter(tags=["games"])

_VERSION_KEY: TypeAdapter[int] = TypeAdapter(Annotated[int, Field(ge=0, lt=2**63)])
_STATUSES = {**{status.value: [status] for status in Status}, "live": sorted(UNDER_WAY), "upcoming": [Status.SCHEDULED]}
AskedStatus = Annotated[
    str | None,
    Query(
        description="A status, `live` for any under way, or `upcoming` for those whose kickoff is still to come.",
        json_schema_extra={"enum": [*_STATUSES]},
    ),
]


WholePlay = model_of("WholePlay", "An official play, under nflverse's names.", Holds.SMALL.of("sequence"), PBP.columns)


class NumberedLine(LineEntry):
    """One step in a game's line history."""

    number: int = Field(description="Counts the game's lines from 1, in the order that they were stored.")


@router.get("/games/{game_id}", response_model=GameView, responses=documented(404))
async def get_game(request: Request, game_id: GameId, known_at: KnownAt = None) -> Response:
    """The whole game, live while it is live. An id that a game has left behind names its successor."""
    head = await existing_game(request, game_id)
    if known_at:
        known = await history.known_game(gateway_of(request), head.game_id, known_at)
        game = await history.whole_game(gateway_of(request), known)
        return tagged(request, game.model_dump_json().encode(), headers=warned(request, known_at))
    return await answer_game(request, gateway_of(request).games, head)


async def answer_game(request: Request, games: GameReader[Any, Any], head: Head) -> Response:
    if is_current(request, head.etag):
        return Response(None, 304, validators(head.etag) | warned(request))
    if (whole := await games.whole(head)) is None:
        raise HTTPException(404, NO_SUCH_GAME)
    headers = validators(whole.head.etag) | warned(request)
    if whole.game.superseded_by:
        headers["Link"] = f'<{whole.game.superseded_by}>; rel="successor-version"'
    if accepts_gzip(request.headers):
        return Response(whole.gzipped_body, 200, headers | {"Content-Encoding": "gzip"}, JSON)
    return Response(whole.body, 200, headers, JSON)


@router.get("/games", **listing(GameListing))
async def list_games(
    request: Request,
    page: Paged,
    season: Season = None,
    week: WeekOrCurrent = None,
    team: Team = None,
    day: Day = None,
    status: AskedStatus = None,
    known_at: KnownAt = None,
) -> Response:
    """Games in the order of their ids, without box scores and plays."""
    gateway, after = gateway_of(request), page.after(TEXT_KEY, "")
    season, week = await season_and_week(gateway, season, week, known_at)
    wanted = Selection(season, week, team_codes(team), day, *by_status(status, known_at))
    if known_at:
        games = await history.listed_games(gateway, known_at, wanted, after, page.most)
    else:
        games = await gateway.games.listed(wanted, after, page.most)
    asked = Filters(season, week, team, known_at=known_at)
    return await page.answer(GameListing, games, lambda game: game.game_id, asked)


def by_status(status: str | None, now: datetime | None = None) -> tuple[list[Status] | None, datetime | None]:
    """A selection's `statuses` and `starts_after`."""
    if status is None:
        return None, None
    if (status := status.lower()) not in _STATUSES:
        raise bad_parameter("status", f"It is none of {', '.join(_STATUSES)}")
    return _STATUSES[status], (now or utc_now()) if status == "upcoming" else None


async def corrections_of(
    gateway: Gateway, game_id: str, known_at: datetime | None, after: int, most: int
) -> list[Correction]:
    return await gateway.rows(Correction, SQL["corrections"], game_id, after, most, known_at)


async def lines_of(
    gateway: Gateway, game_id: str, known_at: datetime | None, after: int, most: int
) -> list[NumberedLine]:
    return await gateway.rows(NumberedLine, SQL["lines"], game_id, after, most, known_at)


@router.get("/games/{game_id}/versions", **listing(GameVersion, 404))
async def list_versions(request: Request, page: Paged, game_id: GameId, known_at: KnownAt = None) -> Response:
    """The stable game as it was announced each time, oldest first, under its earlier ids too."""
    head, after = await existing_game(request, game_id), page.after(_VERSION_KEY, 0)
    found = await history.versions_of(gateway_of(request), head.game_id, known_at, after, page.most)
    return await page.answer(GameVersion, found, lambda game: game.version, Filters(known_at=known_at))


@router.get("/games/{game_id}/corrections", **listing(Correction, 404))
async def list_corrections(request: Request, page: Paged, game_id: GameId, known_at: KnownAt = None) -> Response:
    """What each revision changed, oldest first."""
    head = await existing_game(request, game_id)
    found = await corrections_of(gateway_of(request), head.game_id, known_at, page.after(WHOLE_KEY, 0), page.most)
    return await page.answer(Correction, found, lambda correction: correction.revision, Filters(known_at=known_at))


@router.get("/games/{game_id}/lines", **listing(NumberedLine, 404))
async def list_lines(request: Request, page: Paged, game_id: GameId, known_at: KnownAt = None) -> Response:
    """ESPN's and nflverse's betting lines, oldest first. Grading uses nflverse's last."""
    head = await existing_game(request, game_id)
    found = await lines_of(gateway_of(request), head.game_id, known_at, page.after(WHOLE_KEY, 0), page.most)
    return await page.answer(NumberedLine, found, lambda line: line.number, Filters(known_at=known_at))


@router.get("/games/{game_id}/plays", **listing(WholePlay, 404))
async def list_plays(request: Request, page: Paged, game_id: GameId) -> Response:
    """The official plays in order, with all of nflverse's columns. The game itself has its live plays."""
    head = await existing_game(request, game_id)
    if_none = "No plays are stored with every column. They come with the official result, unless switched off."
    return await page_of(page, WholePlay, SQL["plays"], head.game_id, if_none=if_none)


@router.get("/games/{game_id}/appearances", **listing(Appearance, 404))
async def list_appearances(
    request: Request,
    page: Paged,
    game_id: GameId,
    live: Annotated[bool, Query(description="Add ESPN's inactives, until the game is official.")] = False,
) -> Response:
    """Who played, who was inactive, and who dressed and did not play. A player who is absent is on neither list."""
    head, database = await existing_game(request, game_id), gateway_of(request).database
    async with read_with_live(database) if live else database.read() as connection:
        rows = await connection.fetch(SQL["appearances"], head.game_id, *page.after(PAIR_KEY, ("", "")), page.most)
    found = [Appearance.model_validate_json(text) for (text,) in rows]
    return await page.answer(Appearance, found, lambda one: (one.team, one.player_id))
