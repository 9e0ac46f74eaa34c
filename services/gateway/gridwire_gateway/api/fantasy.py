"""Fantasy points, by a preset or by a league's own rules."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from pydantic import Field, TypeAdapter

from gridwire_gateway.bodies import read_model, takes
from gridwire_gateway.calendar import calendar_of, season_and_week
from gridwire_gateway.codes import team_codes
from gridwire_gateway.context import gateway_of
from gridwire_gateway.fantasy import DEFENSE, Entrants, place_of, ranked
from gridwire_gateway.games import Selection
from gridwire_gateway.ignored import Filters
from gridwire_gateway.lists import Paged, Paging, Text, listing
from gridwire_gateway.parameters import Position, Season, Team, WeekOrCurrent
from gridwire_gateway.problems import bad_parameter
from gridwire_gateway.views import FantasyLine, GameView
from gridwire_schemas.games import CALLED_OFF
from gridwire_schemas.scoring import Preset, Rules, Scorer

router = APIRouter(tags=["players and teams"])

_MOST_RULE_BYTES = 2**16
_MOST_NAMED = 16
_PLACE: TypeAdapter[tuple[float, str]] = TypeAdapter(tuple[Annotated[float, Field(allow_inf_nan=False)], Text])
_OTHER_NAMES = dict.fromkeys(("DEF", "D/ST"), DEFENSE)

Roster = Annotated[
    list[Annotated[str, Field(pattern=r"^[^\x00]{1,40}$")]] | None,
    Query(alias="player_id", max_length=500, description="Repeat it for a roster. A team's code names its defense."),
]
Live = Annotated[bool, Query(description="Also score games that have no official result yet, provisionally.")]


@dataclass(frozen=True)
class _Asked:
    page: Paging
    season: int | None
    week: int | None
    team: str | None
    entrants: Entrants
    live: bool


async def _asked(
    request: Request,
    page: Paged,
    season: Season = None,
    week: WeekOrCurrent = "current",
    team: Team = None,
    position: Position = None,
    roster: Roster = None,
    live: Live = False,
) -> _Asked:
    gateway = gateway_of(request)
    season, week = await season_and_week(gateway, season, week)
    season = season or (await calendar_of(gateway, None)).season
    named = roster and [code for one in roster for code in _spellings(one)]
    entrants = Entrants(team_codes(team), _OTHER_NAMES.get(position or "", position), named)
    return _Asked(page, season, week, team, entrants, live)


def _spellings(name: str) -> list[str]:
    return (team_codes(name) or []) if name.isalpha() else [name]


@router.get("/fantasy", **listing(FantasyLine))
async def list_fantasy(asked: Annotated[_Asked, Depends(_asked)], scoring: Preset = "standard") -> Response:
    """A week's players, kickers and defenses by a preset, the highest first."""
    return await _answer(asked, Scorer(scoring))


@router.post("/fantasy", **listing(FantasyLine, 408, 413), openapi_extra=takes(Rules))
async def score_fantasy(request: Request, asked: Annotated[_Asked, Depends(_asked)]) -> Response:
    """The same by a league's own rules, which are not kept."""
    if "scoring" in request.query_params:
        raise bad_parameter("scoring", "With rules of your own, name the preset in them")
    if (rules := await read_model(request, Rules, "rules", _MOST_RULE_BYTES, verbatim=True)) == Rules():
        asked.page.warnings.append("The rules name no preset and count nothing.")
    return await _answer(asked, Scorer(rules))


async def _answer(asked: _Asked, scorer: Scorer) -> Response:
    page, wanted = asked.page, asked.entrants
    gateway, after = gateway_of(page.request), page.after(_PLACE, (-float("inf"), ""))
    games = await gateway.games.box_scores(Selection(asked.season, asked.week, wanted.teams), asked.live)
    lines = await ranked(games, scorer, wanted, gateway.priority)
    page.warnings.extend(_unscored(games, asked.live))
    if wanted.player_ids and games:
        page.warnings.extend(_without_a_line(page.request.query_params.getlist("player_id"), lines))
    filters = Filters(asked.season, asked.week, asked.team, None if wanted.position == DEFENSE else wanted.position)
    return await page.answer(FantasyLine, [line for line in lines if place_of(line) > after], place_of, filters)


def _unscored(games: list[GameView], live: bool) -> list[str]:
    """Their players are missing, which is not the same as having scored nothing."""
    if not (waiting := [game.game_id for game in games if not game.players and game.status not in CALLED_OFF]):
        return []
    hint = "" if live else " Games under way count with live=true."
    return [f"These games have no box score yet: {', '.join(waiting[:_MOST_NAMED])}.{hint}"]


def _without_a_line(roster: list[str], lines: list[FantasyLine]) -> list[str]:
    found = {line.player_id or line.team for line in lines}
    absent = [name for name in dict.fromkeys(roster) if not found.intersection(_spellings(name))]
    more = f" and {len(absent) - _MOST_NAMED} more" if len(absent) > _MOST_NAMED else ""
    return (
        [f"These have no line, or do not pass the other filters: {', '.join(absent[:_MOST_NAMED])}{more}."]
        if absent
        else []
    )
