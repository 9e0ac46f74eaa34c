"""What a game's id says, however a file spells it."""

import re
from typing import NamedTuple

import polars as pl

from gridwire_nfl.teams import FRANCHISES, schedule_code

_GAME_ID = re.compile("([0-9]{4})_([0-9]{2})_([A-Z]{2,3})_([A-Z]{2,3})")


class IdParts(NamedTuple):
    season: int
    week: int
    away_team: str
    home_team: str

    @property
    def game_id(self) -> str:
        return f"{self.season}_{self.week:02}_{self.away_team}_{self.home_team}"


def parts_of_id(game_id: str | None) -> IdParts | None:
    """With each team under its season's own code, however the id spells it."""
    if not (parts := _GAME_ID.fullmatch((game_id or "").upper())):
        return None
    season = int(parts[1])
    return IdParts(season, int(parts[2]), schedule_code(parts[3], season), schedule_code(parts[4], season))


def own_codes(column: str, season: int) -> pl.Expr:
    """A column of teams, under the season's own codes."""
    return pl.col(column).replace({code: schedule_code(code, season) for code in {*FRANCHISES, *FRANCHISES.values()}})
