"""What each page reads."""

import hashlib
from collections.abc import Sequence
from typing import Annotated, Any

from fastapi import APIRouter, Depends, HTTPException, Query, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import BaseModel

from gridwire_gateway.api import games, health, injuries, players, stats
from gridwire_gateway.calendar import calendar_of
from gridwire_gateway.context import Gateway, gateway_of
from gridwire_gateway.games import Selection
from gridwire_gateway.ignored import refuse_known_at
from gridwire_gateway.lists import MOST_ITEMS
from gridwire_gateway.markup import render
from gridwire_gateway.names import words_of
from gridwire_gateway.pages import geometry
from gridwire_gateway.pages.columns import CATEGORIES, FANTASY
from gridwire_gateway.parameters import NO_SUCH_GAME, GameId, PlayerId, Position, Season, Week, existing_game
from gridwire_gateway.standings import read_standings
from gridwire_gateway.totals import Leaders
from gridwire_gateway.views import GameListing, GameView, SeasonType
from gridwire_schemas.games import UNDER_WAY, Status
from gridwire_schemas.units import Team


async def _shows_today(request: Request) -> None:
    refuse_known_at(request)


router = APIRouter(dependencies=[Depends(_shows_today)])

_LEADERS = {category.title.lower(): category for category in (*CATEGORIES, FANTASY)}


class _Teams(dict[str, Team]):
    def __missing__(self, code: str) -> Team:
        return Team.model_construct(team=code)


async def _teams(gateway: Gateway) -> _Teams:
    return _Teams((team.team, team) for team in await players.teams_after(gateway, "", MOST_ITEMS))


def version_key(shown: Sequence[BaseModel]) -> str:
    """Changes with the score, the situation, the plays, the box or the state, and never with a mere new poll."""
    texts = (one.model_dump_json(exclude={"version", "as_of", "release_id"}) for one in shown)
    return hashlib.blake2b("".join(texts).encode(), digest_size=8).hexdigest()


def _may_change_soon(game: GameListing | GameView) -> bool:
    return game.status is not Status.CANCELED and (game.basis != "official" or game.state == "pending")


@router.get("/")
async def board(request: Request, season: Season = None, week: Week = None) -> Response:
    gateway = gateway_of(request)
    calendar = await calendar_of(gateway, season)
    week = week or calendar.week
    listed = await gateway.games.listed(Selection(calendar.season, week), "", MOST_ITEMS) if week else []
    listed.sort(key=lambda game: (game.status not in UNDER_WAY, game.starts_at))
    following: dict[str, Any] = {
        "key": version_key(listed),
        "polling": not listed or any(map(_may_change_soon, listed)),
    }
    return await render(
        request, "board.html", games=listed, calendar=calendar, week=week, teams=await _teams(gateway), **following
    )


@router.get("/games/{game_id}")
async def game_page(request: Request, game_id: GameId) -> Response:
    gateway = gateway_of(request)
    if (whole := await gateway.games.whole(await existing_game(request, game_id))) is None:
        raise HTTPException(404, NO_SUCH_GAME)
    if (game := whole.game).superseded_by:
        return RedirectResponse(f"/games/{game.superseded_by}")
    reports = await injuries.injuries_of(gateway, game.season, game.week, [game.away.team, game.home.team])
    corrections = await games.corrections_of(gateway, game.game_id, None, 0, MOST_ITEMS)
    lines = await games.lines_of(gateway, game.game_id, None, 0, MOST_ITEMS)
    return await render(
        request,
        "game.html",
        game=game,
        teams=await _teams(gateway),
        reports={report.team: report for report in reports},
        corrections=corrections,
        lines=lines,
        categories=CATEGORIES,
        geometry=geometry,
        key=version_key([game, *reports, *corrections, *lines]),
        polling=_may_change_soon(game),
    )


@router.get("/standings")
async def standings_page(request: Request, season: Season = None) -> Response:
    gateway = gateway_of(request)
    table = await read_standings(gateway.database, season, None)
    calendar = await calendar_of(gateway, table[0].season if table else season)
    return await render(request, "standings.html", standings=table, calendar=calendar, teams=await _teams(gateway))


@router.get("/leaders")
async def leaders_page(
    request: Request,
    season: Season = None,
    season_type: SeasonType = "REG",
    position: Position = None,
    category: Annotated[str, Query(pattern=f"^({'|'.join(_LEADERS)})$")] = "passing",
) -> Response:
    gateway, chosen = gateway_of(request), _LEADERS[category]
    totals = await gateway.totals.page(Leaders(season, season_type, chosen.ranked_by, position), (0, ""), 50)
    return await render(
        request,
        "leaders.html",
        totals=chosen.lines_of(totals),
        category=chosen,
        categories=_LEADERS,
        season_type=season_type,
        calendar=await calendar_of(gateway, totals[0].season if totals else season),
    )


@router.get("/players")
async def search_page(request: Request, q: players.Search = None) -> Response:
    gateway, typed = gateway_of(request), words_of(q or "")
    hits = await gateway.search.hits(typed, None, None, None, 100) if typed else []
    return await render(request, "players.html", q=q or "", players=await players.players_hit(gateway, hits))


@router.get("/players/{player_id}")
async def player_page(request: Request, player_id: PlayerId, season: Season = None) -> Response:
    gateway = gateway_of(request)
    player = await players.existing_player(gateway, player_id)
    career = await stats.game_log(gateway, player_id, None, "", MOST_ITEMS)
    played = sorted({line.season for line in career}, reverse=True)
    season = season or (played[0] if played else None)
    log = [line for line in career if line.season == season]
    shown = [category for category in (*CATEGORIES, FANTASY) if category.lines_of(log)]
    return await render(request, "player.html", player=player, log=log, seasons=played, season=season, categories=shown)


@router.get("/health")
async def health_page(request: Request) -> Response:
    return await render(request, "health.html", health=await health.data_health(gateway_of(request)))
