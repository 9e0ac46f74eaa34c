"""A league's routes, which mirror the NFL's."""

from collections.abc import Callable
from itertools import islice
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from gridwire_gateway.api import changes
from gridwire_gateway.api.games import AskedStatus, answer_game, by_status
from gridwire_gateway.api.health import data_health
from gridwire_gateway.context import readers_of
from gridwire_gateway.feed import Wanted
from gridwire_gateway.games import Selection
from gridwire_gateway.ignored import unused_parameters, warned
from gridwire_gateway.leagues import reads
from gridwire_gateway.leagues.reads import GameId, Team, code_of, existing_game, one_of, unknown_values
from gridwire_gateway.leagues.sport import Sport, Tally
from gridwire_gateway.leagues.views import InjuryList, LeagueHealth, LeagueStanding
from gridwire_gateway.lists import RANKED_KEY, TEXT_KEY, WHOLE_KEY, Paged, listing
from gridwire_gateway.parameters import AskedPlayer, Day, LatestSeason, Season
from gridwire_gateway.responses import tagged
from gridwire_gateway.totals import in_order_of
from gridwire_schemas.corrections import LeagueCorrection
from gridwire_schemas.leagues import REGULAR
from gridwire_schemas.topics import INJURIES, in_league

Route = Callable[..., Any]


def router_of(sport: Sport) -> APIRouter:
    router = APIRouter(tags=[sport.name.upper()])

    def add(path: str, name: str, route: Route, **documents: Any) -> None:
        router.add_api_route(path, route, name=name.format(sport.name), **documents)

    add("/games/{game_id}", "get_{}_game", _get_game, response_model=sport.view)
    add("/games", "list_{}_games", _games_route(sport), **listing(sport.listing))
    add("/games/{game_id}/corrections", "list_{}_corrections", _list_corrections, **listing(LeagueCorrection))
    add("/standings", "list_{}_standings", _list_standings, **listing(LeagueStanding))
    for tally in sport.tallies:
        path, name = (f"/totals/{tally.name}", f"{tally.name}_totals") if tally.name else ("/totals", "totals")
        add(path, "list_{}_" + name, _totals_route(sport, tally), **listing(tally.model))
    if in_league(sport.name, INJURIES):
        add("/injuries", "list_{}_injuries", _list_injuries, **listing(InjuryList))
    add("/changes", "list_{}_changes", _list_changes, **changes.DOCUMENTED)
    add("/health", "get_{}_health", _get_health, response_model=LeagueHealth)
    return router


def _among(choices: list[str], description: str) -> Any:
    return Query(description=description, json_schema_extra={"enum": [*choices]})


async def _get_game(request: Request, game_id: GameId) -> Response:
    """The whole game, live while it is live."""
    readers = readers_of(request)
    return await answer_game(request, readers.games, await existing_game(readers, game_id))


def _games_route(sport: Sport) -> Route:
    game_types = list(sport.game_types)

    async def list_games(
        request: Request,
        page: Paged,
        season: Season = None,
        team: Team = None,
        day: Day = None,
        status: AskedStatus = None,
        game_type: Annotated[str | None, _among(game_types, "Only `REG` counts in records.")] = None,
    ) -> Response:
        """Games in the order of their days and starts, without box scores and plays."""
        readers = readers_of(request)
        team, kind = code_of(readers, team), None if game_type is None else one_of(game_types, "game_type", game_type)
        wanted = Selection(season, None, [team] if team else None, day, *by_status(status), kind)
        games = await readers.games.placed(wanted, page.after(TEXT_KEY, ""), page.most)
        if not games:
            page.warnings.extend(await unknown_values(readers, season, team))
        places = {game.game_id: place for place, game in games.items()}
        return await page.answer(sport.listing, list(games.values()), lambda game: places[game.game_id])

    return list_games


async def _list_corrections(request: Request, page: Paged, game_id: GameId) -> Response:
    """What each revision changed, oldest first."""
    readers = readers_of(request)
    head = await existing_game(readers, game_id)
    found = await reads.corrections_of(readers, head.game_id, page.after(WHOLE_KEY, 0), page.most)
    return await page.answer(LeagueCorrection, found, lambda correction: correction.revision)


async def _list_standings(request: Request, page: Paged, season: LatestSeason = None) -> Response:
    """Regular-season records from official games, the best first."""
    readers, after = readers_of(request), page.after(RANKED_KEY, (0, ""))
    if not (table := await reads.standings_of(readers, season)):
        page.warnings.extend(await unknown_values(readers, season))
    found = [row for row in table if (row.rank, row.team) > after]
    return await page.answer(LeagueStanding, found, lambda row: (row.rank, row.team))


def _totals_route(sport: Sport, tally: Tally) -> Route:
    season_types = list(sport.season_types)

    async def list_totals(
        request: Request,
        page: Paged,
        season: LatestSeason = None,
        season_type: Annotated[str, _among(season_types, "Whose games are added up.")] = REGULAR,
        sort: Annotated[str, _among(tally.stats, "The stat to rank by.")] = tally.sort,
        team: Team = None,
        player_id: AskedPlayer = None,
    ) -> Response:
        """Season totals from official games, leaders first."""
        readers, after = readers_of(request), page.after(RANKED_KEY, (0, ""))
        team, sort = code_of(readers, team), one_of(tally.stats, "sort", sort)
        totals = await readers.totals.season(tally, season, one_of(season_types, "season_type", season_type))
        remaining = (
            {**row, "rank": rank, "incomplete_games": totals.incomplete_games(row["teams"])}
            for rank, row in in_order_of(sort, totals.of_team(team))
            if player_id in (None, row["player_id"]) and (rank, row["player_id"]) > after
        )
        found = [tally.model.model_validate(row) async for row in readers.priority.paced(islice(remaining, page.most))]
        if not found:
            page.warnings.extend(await unknown_values(readers, season, team, player_id))
        return await page.answer(tally.model, found, lambda total: (total.rank, total.player_id))

    return list_totals


async def _list_injuries(
    request: Request,
    page: Paged,
    team: Team = None,
    history: Annotated[bool, Query(description="Add every change, with when it was first seen.")] = False,
) -> Response:
    """Each team's newest list. A team that has never had one is absent."""
    readers = readers_of(request)
    team = code_of(readers, team)
    if not (found := await reads.injuries_of(readers, team, history, page.after(TEXT_KEY, ""), page.most)):
        page.warnings.extend(await unknown_values(readers, team=team))
    return await page.answer(InjuryList, found, lambda report: report.team)


async def _list_changes(
    request: Request,
    cursor: changes.Cursor = "",
    limit: changes.Limit = 100,
    live: changes.Live = False,
    topic: changes.Topics = None,
    team: Team = None,
    game_id: changes.AskedGame = None,
    player_id: AskedPlayer = None,
    last_event_id: changes.LastEventId = "",
) -> Response:
    """The events of the league's public topics, in order. With `Accept: text/event-stream` they keep coming."""
    readers, warnings = readers_of(request), unused_parameters(request)
    league, team = readers.sport.name, code_of(readers, team)
    games = None if game_id is None else [game_id] if reads.GAME_ID.fullmatch(game_id) else []
    topics = changes.topics_of(league, topic, live)
    wanted = Wanted(topics, [team] if team else None, games, [player_id] if player_id else None)
    if team or player_id:
        warnings += await unknown_values(readers, None, team, player_id)
    if games == []:
        warnings.append(reads.NO_SUCH_GAME)
    if INJURIES.name in (topic or ()) and not in_league(league, INJURIES):
        warnings.append("This league has no injuries topic.")
    return await changes.answer_changes(request, readers.feed, wanted, last_event_id or cursor, limit, warnings)


async def _get_health(request: Request) -> Response:
    """How many of the league's games are in each state, which are incomplete, and whether its lanes keep up."""
    health = await data_health(readers_of(request), LeagueHealth)
    return tagged(request, health.model_dump_json().encode(), headers=warned(request))
