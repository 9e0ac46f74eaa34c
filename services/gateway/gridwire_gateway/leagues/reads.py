"""What a league's routes and pages both ask of its database."""

import re
from typing import Annotated

from fastapi import HTTPException, Path, Query

from gridwire_core.db.queries import load_queries
from gridwire_gateway.context import LeagueReaders
from gridwire_gateway.games import Head
from gridwire_gateway.leagues.totals import season_or_latest
from gridwire_gateway.leagues.views import InjuryList, LeagueStanding
from gridwire_gateway.problems import bad_parameter
from gridwire_leagues.teams import team_code
from gridwire_schemas.corrections import LeagueCorrection

SQL = load_queries(__file__)

GAME_ID = re.compile("[0-9]{1,12}")
NO_SUCH_GAME = "There is no such game. An id is the provider's number for it."

GameId = Annotated[str, Path(description="The provider's id.")]
Team = Annotated[str | None, Query(pattern="^[A-Za-z0-9 .'-]{2,30}$", description="A code, a name or a nickname.")]


def code_of(readers: LeagueReaders, typed: str | None) -> str | None:
    """What names no club may be the code of a guest, or of a side of All-Stars."""
    return typed and (team_code(readers.sport.name, typed) or typed.upper())


def one_of(choices: list[str], parameter: str, typed: str) -> str:
    for choice in choices:
        if choice.lower() == typed.lower():
            return choice
    raise bad_parameter(parameter, f"It is none of {', '.join(choices)}")


async def existing_game(readers: LeagueReaders, game_id: str) -> Head:
    if GAME_ID.fullmatch(game_id) and (head := await readers.games.head(game_id)):
        return head
    raise HTTPException(404, NO_SUCH_GAME)


async def corrections_of(readers: LeagueReaders, game_id: str, after: int, most: int) -> list[LeagueCorrection]:
    return await readers.rows(LeagueCorrection, SQL["corrections"], game_id, after, most)


async def injuries_of(
    readers: LeagueReaders, team: str | None, history: bool, after: str, most: int
) -> list[InjuryList]:
    return await readers.rows(InjuryList, SQL["injuries"], team, history, after, most)


async def standings_of(readers: LeagueReaders, season: int | None) -> list[LeagueStanding]:
    async with readers.database.read() as connection:
        rows = await connection.fetch(SQL["standings"], await season_or_latest(connection, season))
    return [LeagueStanding.model_validate({**row, **vars(readers.sport.club(row["team"]))}) for row in rows]


async def unknown_values(
    readers: LeagueReaders, season: int | None = None, team: str | None = None, player_id: str | None = None
) -> list[str]:
    """Why a list may be empty."""
    warnings, sport = [], readers.sport
    async with readers.database.read() as connection:
        if season and not await connection.fetchval(SQL["season"], season):
            warnings.append(f"Season {season} is not loaded.")
        if team and team not in sport.clubs and not await connection.fetchval(SQL["team"], team):
            warnings.append(f"There is no team '{team}'. /v1/{sport.name}/standings has the codes.")
        if player_id:
            queries = [SQL["player"].format(lines=tally.lines.table) for tally in sport.tallies]
            if not any([await connection.fetchval(query, player_id) for query in queries]):
                warnings.append(f"The player '{player_id}' has no official line.")
    return warnings
