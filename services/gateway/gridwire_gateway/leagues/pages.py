"""A league's pages: a day's scores, a game, standings, leaders and health."""

from datetime import date
from typing import Annotated, Literal
from zoneinfo import ZoneInfo

from fastapi import APIRouter, Depends, HTTPException, Query, Request, Response
from fastapi.responses import RedirectResponse

from gridwire_core.clock import utc_now
from gridwire_core.db.queries import load_queries
from gridwire_gateway.api.health import data_health
from gridwire_gateway.context import LeagueReaders, readers_of
from gridwire_gateway.games import Selection
from gridwire_gateway.leagues import reads
from gridwire_gateway.leagues.sport import Box, Sport
from gridwire_gateway.leagues.views import LeagueHealth, LeagueListing, LeagueStanding
from gridwire_gateway.lists import MOST_ITEMS
from gridwire_gateway.markup import render
from gridwire_gateway.pages.columns import Line
from gridwire_gateway.pages.doubts import check_in_words, doubt_in_brief, stalled_since
from gridwire_gateway.pages.following import following
from gridwire_gateway.pages.ranking import least_to_qualify, ranked
from gridwire_gateway.pages.revisions import Revisions
from gridwire_gateway.pages.routes import shows_today
from gridwire_gateway.parameters import Day, Season
from gridwire_schemas.games import LEAGUE_ZONE, UNDER_WAY
from gridwire_schemas.leagues import REGULAR

SQL = load_queries(__file__)

_LEADERS = 50


def pages_of(sport: Sport) -> APIRouter:
    router = APIRouter(prefix=f"/{sport.name}", dependencies=[Depends(shows_today)])
    pages = {"": _board, "/games/{game_id}": _game, "/standings": _standings, "/leaders": _leaders, "/health": _health}
    for path, page in pages.items():
        router.add_api_route(path, page)  # type: ignore[arg-type]
    return router


async def _seasons(readers: LeagueReaders) -> list[int]:
    async with readers.database.read() as connection:
        return [season for (season,) in await connection.fetch(SQL["seasons"])]


async def _board(request: Request, day: Day = None, season: Season = None) -> Response:
    readers, today = readers_of(request), utc_now().astimezone(ZoneInfo(LEAGUE_ZONE)).date()
    day = day or await _current_day(readers, season)
    async with readers.database.read() as connection:
        day = day or await connection.fetchval(SQL["nearest"], today, season)
        ((before, after),) = await connection.fetch(SQL["days_beside"], day)
    games = await readers.games.listed(Selection(day=day), "", MOST_ITEMS) if day else []
    games.sort(key=lambda game: game.status not in UNDER_WAY)
    season = games[0].season if games else season
    return await render(
        request,
        "leagues/board.html",
        day=day,
        before=before,
        after=after,
        games=games,
        season=season,
        seasons=await _seasons(readers),
        doubt_in_brief=doubt_in_brief,
        stalled=await stalled_since(readers, season) if not all(game.settled for game in games) else None,
        following=following([game.game_id for game in games], "live", league=readers.sport.name),
    )


async def _current_day(readers: LeagueReaders, season: int | None) -> date | None:
    """A game that runs past midnight keeps its day on the board, for as long as its feed is alive."""
    games = await readers.games.listed(Selection(season, statuses=sorted(UNDER_WAY)), "", MOST_ITEMS)
    return max((game.gameday for game in games if not game.stale), default=None)


async def _game(request: Request, game_id: reads.GameId) -> Response:
    readers = readers_of(request)
    if (whole := await readers.games.whole(await reads.existing_game(readers, game_id))) is None:
        raise HTTPException(404, reads.NO_SUCH_GAME)
    game, sport = whole.game, readers.sport
    if game.superseded_by:
        return RedirectResponse(f"/{sport.name}/games/{game.superseded_by}")
    corrections = await reads.corrections_of(readers, game.game_id, 0, MOST_ITEMS)
    revisions = Revisions(corrections)
    lines = [(box.lines, vars(line)) for box in sport.boxes for line in getattr(game, box.lines.name)]
    return await render(
        request,
        "leagues/game.html",
        game=game,
        boxes={
            side.team: [(box, _lines(box, game, side.team, revisions)) for box in sport.boxes]
            for side in (game.away, game.home)
        },
        names={line[part.key]: line["name"] for part, line in lines if line["name"]},
        failed_checks=[check_in_words(text) for text in game.failed_checks],
        corrections=corrections,
        revisions=revisions,
        stalled=None if game.settled or game.basis != "official" else await stalled_since(readers, game.season),
        following=following([game.game_id], "calm" if game.state == "available" else "live", league=sport.name),
    )


def _lines(box: Box, game: LeagueListing, team: str, revisions: Revisions) -> list[tuple[Line, Line | None]]:
    """Each with what it was before a correction."""
    lines = sorted((vars(line) for line in getattr(game, box.lines.name) if line.team == team), key=box.order)
    return [(line, revisions.earlier(box.lines.name, line[box.lines.key], line)) for line in lines]


async def _standings(
    request: Request, season: Season = None, view: Literal["division", "conference", "league"] = "division"
) -> Response:
    readers = readers_of(request)
    table = await reads.standings_of(readers, season)
    season = table[0].season if table else season
    groups: dict[str, list[LeagueStanding]] = {}
    for row in sorted(
        table, key=lambda row: () if view == "league" else (row.conference or "", getattr(row, view) or "")
    ):
        groups.setdefault("League" if view == "league" else getattr(row, view) or "Others", []).append(row)
    async with readers.database.read() as connection:
        ((counted, first_day, last_day),) = await connection.fetch(SQL["counted"], season)
    return await render(
        request,
        "leagues/standings.html",
        season=season,
        seasons=await _seasons(readers),
        view=view,
        groups=groups,
        has_ties=any(row.ties for row in table),
        in_doubt=any(row.incomplete_games for row in table),
        counted=counted,
        first_day=first_day,
        last_day=last_day,
        stalled=await stalled_since(readers, season),
        following=following([], "calm", league=readers.sport.name),
    )


async def _leaders(
    request: Request,
    season: Season = None,
    season_type: str = REGULAR,
    category: str | None = None,
    sort: str | None = None,
    team: reads.Team = None,
    limit: Annotated[int, Query(ge=1, le=MOST_ITEMS)] = _LEADERS,
) -> Response:
    readers = readers_of(request)
    sport, team = readers.sport, reads.code_of(readers, team)
    choices = {one.key: (tally, one) for tally in sport.tallies for one in tally.categories}
    with_the_column = (key for key, (_, one) in choices.items() if sort in [column.key for column in one.columns])
    category = category or next(with_the_column, next(iter(choices)))
    tally, chosen = choices[reads.one_of([*choices], "category", category)]
    columns = {column.key: column for column in chosen.columns}
    sorted_by = columns[reads.one_of([*columns], "sort", sort or chosen.ranked_by)]
    season_type = reads.one_of([*sport.season_types], "season_type", season_type)
    totals = await readers.totals.season(tally, season, season_type)
    # Teams leave the playoffs after very different numbers of games.
    least = least_to_qualify(sorted_by, totals.most_games if season_type == REGULAR else 1)
    rows = ranked([dict(row) for row in totals.of_team(team)], sorted_by, least)
    return await render(
        request,
        "leagues/leaders.html",
        season=totals.season,
        seasons=await _seasons(readers),
        season_type=season_type,
        categories=[one for _, one in choices.values()],
        category=chosen,
        sorted_by=sorted_by,
        team=team,
        rows=rows[:limit],
        more=min(limit + 2 * _LEADERS, MOST_ITEMS) if limit < min(len(rows), MOST_ITEMS) else None,
        least=least,
        doubted={team for _, *teams in totals.doubts for team in teams},
        stalled=await stalled_since(readers, totals.season),
        following=following([], "calm", league=sport.name),
    )


async def _health(request: Request) -> Response:
    readers = readers_of(request)
    health = await data_health(readers, LeagueHealth)
    async with readers.database.read() as connection:
        doubts = await connection.fetch(SQL["doubts"])
    listening = following([], "calm", league=readers.sport.name)
    return await render(request, "leagues/health.html", health=health, doubts=doubts, following=listening)
