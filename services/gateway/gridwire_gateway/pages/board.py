"""A week's scores."""

from fastapi import APIRouter, Request, Response

from gridwire_gateway.calendar import calendar_of
from gridwire_gateway.context import gateway_of
from gridwire_gateway.games import Selection
from gridwire_gateway.lists import MOST_ITEMS
from gridwire_gateway.markup import render
from gridwire_gateway.pages.directory import directory_of
from gridwire_gateway.pages.doubts import doubt_in_brief, stalled_since
from gridwire_gateway.pages.following import following
from gridwire_gateway.pages.records import records_through
from gridwire_gateway.parameters import Season, Week
from gridwire_schemas.games import UNDER_WAY

router = APIRouter()


@router.get("/")
async def board(request: Request, season: Season = None, week: Week = None) -> Response:
    gateway = gateway_of(request)
    calendar = await calendar_of(gateway, season)
    season, week = calendar.season, week or calendar.week
    games = await gateway.games.listed(Selection(season, week), "", MOST_ITEMS) if season and week else []
    games.sort(key=lambda game: (game.status not in UNDER_WAY, game.gameday, game.starts_at))
    records = await records_through(gateway, season, week)
    playing = {side.team for game in games for side in (game.away, game.home)}
    is_regular = calendar.weeks.get(week or 0) == "REG"
    return await render(
        request,
        "board.html",
        calendar=calendar,
        season=season,
        week=week,
        games=games,
        records=records,
        doubt_in_brief=doubt_in_brief,
        byes=sorted(records.keys() - playing) if is_regular else [],
        teams=await directory_of(gateway),
        stalled=await stalled_since(gateway, season) if not all(game.settled for game in games) else None,
        following=following([f"{season}_{week:02}_"] if games else [], "live"),
    )
