"""Rosters, snaps, depth charts, Next Gen Stats and charting, under nflverse's names."""

from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import BeforeValidator

from gridwire_core.db.queries import load_queries
from gridwire_core.relations import Relation
from gridwire_gateway import parameters
from gridwire_gateway.calendar import season_and_week
from gridwire_gateway.codes import game_ids, team_codes
from gridwire_gateway.context import gateway_of
from gridwire_gateway.ignored import Filters
from gridwire_gateway.lists import Paged, listing
from gridwire_gateway.parameters import AskedPlayer, KnownAt, Position, Team, WeekOrCurrent
from gridwire_gateway.problems import bad_parameter
from gridwire_gateway.relations import model_of, page_of
from gridwire_nfl.relations.tables import DEPTH_CHARTS, FTN_CHARTING, NEXT_GEN, ROSTERS, SNAP_COUNTS
from gridwire_schemas.base import Model

SQL = load_queries(__file__)
router = APIRouter(tags=["rosters, snaps and charts"])

_Season = Annotated[int | None, Query(ge=1999, le=2200, description="Default: the latest that the table has.")]
_Game = Annotated[str | None, Query(pattern=r"^[^\x00]{1,40}$", examples=["2025_04_GB_DAL"])]


def _model(name: str, description: str, relation: Relation) -> type[Model]:
    return model_of(name, description, relation.aliases, relation.stored)


def _not_stored(what: str, lane: str) -> str:
    return f"No stored {what} match, which does not mean that there were none. Only the {lane} lane loads them."


RosterEntry = _model("RosterEntry", "A player on a team's roster in a week.", ROSTERS)
SnapCount = _model("SnapCount", "A player's snaps in a game.", SNAP_COUNTS)
DepthSlot = _model("DepthSlot", "A slot on a team's chart: in a week to 2024, and since then from `dt`.", DEPTH_CHARTS)
ChartedPlay = _model("ChartedPlay", "FTN Data via nflverse, under CC BY-SA 4.0.", FTN_CHARTING)


@router.get("/rosters", **listing(RosterEntry))
async def list_rosters(
    request: Request,
    page: Paged,
    season: _Season = None,
    week: WeekOrCurrent = None,
    team: Team = None,
    position: Position = None,
    status: Annotated[str | None, Query(pattern="^[A-Za-z0-9]{1,5}$", description="Such as ACT, INA or RES.")] = None,
    player_id: AskedPlayer = None,
) -> Response:
    """Each team's roster in each week. A team on a bye has none."""
    season, week = await season_and_week(gateway_of(request), season, week)
    wanted = (season, week, team_codes(team), player_id, position, status and status.upper())
    asked, if_none = Filters(team=team, position=position), _not_stored("rosters", "rosters")
    return await page_of(page, RosterEntry, SQL["rosters"], *wanted, asked=asked, if_none=if_none)


@router.get("/snap_counts", **listing(SnapCount))
async def list_snap_counts(
    request: Request,
    page: Paged,
    season: _Season = None,
    week: WeekOrCurrent = None,
    team: Team = None,
    position: Position = None,
    game_id: _Game = None,
    player_id: AskedPlayer = None,
) -> Response:
    """Each player's snaps in each game. `player_id` is null where Pro Football Reference's id names no one player."""
    season, week = await season_and_week(gateway_of(request), season, week)
    wanted = (season, week, team_codes(team), player_id, position, _games(game_id))
    asked, if_none = Filters(team=team), _not_stored("snaps", "snap_counts")
    return await page_of(page, SnapCount, SQL["snap_counts"], *wanted, asked=asked, if_none=if_none)


@router.get("/depth_charts", **listing(DepthSlot))
async def list_depth_charts(
    request: Request,
    page: Paged,
    season: _Season = None,
    week: WeekOrCurrent = None,
    team: Team = None,
    player_id: AskedPlayer = None,
    at: Annotated[
        datetime | None, BeforeValidator(parameters.instant), Query(description="From 2025: the chart at this time.")
    ] = None,
    known_at: KnownAt = None,
) -> Response:
    """From 2025, each team's newest chart, or the one at `at` or at its kickoff in `week`. Before, a chart a week."""
    if at and week:
        raise bad_parameter("at", "Give either a week or a time")
    season, week = await season_and_week(gateway_of(request), season, week, known_at)
    wanted = (season, week, team_codes(team), player_id, at, *([known_at] if known_at else []))
    query = SQL["depth_charts"].format(charts="nfl.depth_charts_known_at($8)" if known_at else "nfl.depth_charts")
    asked, if_none = Filters(team=team, known_at=known_at), _not_stored("depth charts", "depth_charts")
    return await page_of(page, DepthSlot, query, *wanted, asked=asked, if_none=if_none)


@router.get("/charting", **listing(ChartedPlay))
async def list_charting(
    request: Request, page: Paged, season: _Season = None, week: WeekOrCurrent = None, game_id: _Game = None
) -> Response:
    """What FTN charted of each play, from 2022. Credit "FTN Data via nflverse", under CC BY-SA 4.0."""
    season, week = await season_and_week(gateway_of(request), season, week)
    if_none = _not_stored("charted plays", "charting")
    return await page_of(page, ChartedPlay, SQL["charting"], season, week, _games(game_id), if_none=if_none)


def _games(typed: str | None) -> list[str] | None:
    if typed is not None and not game_ids(typed):
        raise bad_parameter("game_id", "Ids look like 2025_04_GB_DAL")
    return game_ids(typed) if typed else None


def _add_next_gen_route(relation: Relation) -> None:
    kind = relation.name.removeprefix("ngs_")
    model = _model(f"NextGen{kind.title()}", f"A player's {kind} in a week, or in week 0 his season's.", relation)
    query, if_none = SQL["next_gen"].format(table=relation.name), _not_stored("Next Gen Stats", "next_gen")

    @router.get(f"/next_gen/{kind}", name=f"list_next_gen_{kind}", **listing(model))
    async def list_next_gen(
        request: Request,
        page: Paged,
        season: _Season = None,
        week: WeekOrCurrent = None,
        team: Team = None,
        player_id: AskedPlayer = None,
        totals: Annotated[bool, Query(description="Give the season's totals, in place of its weeks.")] = False,
    ) -> Response:
        """Only players above a minimum are listed, so absence means nothing."""
        if totals and week:
            raise bad_parameter("week", "A season's totals are of no one week")
        season, week = await season_and_week(gateway_of(request), season, week)
        wanted = (season, week, team_codes(team), player_id, totals)
        return await page_of(page, model, query, *wanted, asked=Filters(team=team), if_none=if_none)


for _relation in NEXT_GEN:
    _add_next_gen_route(_relation)
