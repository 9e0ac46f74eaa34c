"""Warnings: what a request asked for that had no effect, or that names nothing."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import get_args, get_origin

from fastapi import Request
from fastapi.dependencies.models import Dependant

from gridwire_core.clock import CLOCK_TOLERANCE, utc_now
from gridwire_core.db.database import Database
from gridwire_core.db.queries import load_queries
from gridwire_gateway.codes import team_codes
from gridwire_gateway.problems import bad_parameter

SQL = load_queries(__file__)

HEADER = "Gridwire-Warnings"
# These keep the header within what proxies accept.
_MOST_NAMED = 6
_LONGEST_QUOTE = 30


@dataclass(frozen=True)
class Filters:
    season: int | None = None
    week: int | None = None
    team: str | None = None
    position: str | None = None
    player_id: str | None = None
    known_at: datetime | None = None


def refuse_known_at(request: Request) -> None:
    """Ignoring it would hand a backtest today's figures."""
    if "known_at" in request.query_params:
        raise bad_parameter("known_at", "This route has no history, and gives only what is known now")


def unused_parameters(request: Request) -> list[str]:
    if not request.scope["query_string"]:
        return []
    repeatable = _declared(request.scope["route"].dependant)
    if "known_at" not in repeatable:
        refuse_known_at(request)
    warnings = []
    for name, times in Counter(name for name, _ in request.query_params.multi_items()).items():
        if name not in repeatable:
            warnings.append(f"{_quoted(name)} is not a parameter of this route, and was ignored.")
        elif times > 1 and not repeatable[name]:
            warnings.append(f"{_quoted(name)} was given {times} times, and only the last was used.")
    if (more := len(warnings) - _MOST_NAMED) > 0:
        return [*warnings[:_MOST_NAMED], f"Ignored parameters that are not named here: {more}."]
    return warnings


async def unknown_values(database: Database, asked: Filters) -> list[str]:
    """Why a list may be empty."""
    warnings = []
    async with database.read() as connection:
        if asked.season and not await connection.fetchval(SQL["season"], asked.season):
            warnings.append(f"Season {asked.season} is not loaded.")
        elif asked.week and not await connection.fetchval(SQL["week"], asked.week, asked.season):
            warnings.append(f"There is no game in week {asked.week}.")
        if asked.team and not await connection.fetchval(SQL["team"], team_codes(asked.team)):
            warnings.append(f"There is no team {_quoted(asked.team)}. /v1/teams has the codes.")
        if asked.position and not await connection.fetchval(SQL["position"], asked.position):
            warnings.append(f"No player has the position {_quoted(asked.position)}.")
        if asked.player_id and not await connection.fetchval(SQL["player"], asked.player_id):
            warnings.append(f"There is no player {_quoted(asked.player_id)}. /v1/players finds ids by name.")
    return warnings


def not_yet(known_at: datetime | None) -> list[str]:
    is_future = known_at and known_at > utc_now() + CLOCK_TOLERANCE
    return ["'known_at' is in the future, so this answer may still change."] if is_future else []


def as_header(warnings: Sequence[str]) -> dict[str, str]:
    """A JSON list in printable ASCII, so that nothing that was typed can end the header."""
    return {HEADER: json.dumps(warnings)} if warnings else {}


def warned(request: Request, known_at: datetime | None = None) -> dict[str, str]:
    """The header of an answer that is no list."""
    return as_header([*unused_parameters(request), *not_yet(known_at)])


def _declared(dependant: Dependant) -> dict[str, bool]:
    """Each query parameter of a route, and whether it takes a list."""
    declared = {}
    for parameter in dependant.query_params:
        kind = parameter.field_info.annotation
        declared[parameter.alias] = list in map(get_origin, (kind, *get_args(kind)))
    for dependency in dependant.dependencies:
        declared |= _declared(dependency)
    return declared


def _quoted(text: str) -> str:
    return f"'{text[:_LONGEST_QUOTE]}{'...' if len(text) > _LONGEST_QUOTE else ''}'"
