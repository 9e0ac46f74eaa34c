"""Giving each row of a stats or play file to its game."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import polars as pl

from gridwire_core.files.omissions import Omitted, omitted_by, unreadable
from gridwire_core.files.tables import DEFECT
from gridwire_nfl.nflverse.game_ids import parts_of_id
from gridwire_nfl.nflverse.schedule import Schedule
from gridwire_nfl.teams import schedule_code
from gridwire_nfl.weeks import game_type_of
from gridwire_schemas.games import Fixture
from gridwire_schemas.releases import Held

_RIVAL, _STRAY = "_rival", "_stray"


@dataclass(frozen=True)
class Part:
    """What one file holds of a season's games."""

    rows: pl.DataFrame
    """Those that can be read, sorted by game."""
    left_out: dict[str, Omitted]
    """The others, by game."""
    unreadable: list[Held]
    """What is wrong with the file, and is no one game's."""


class _Claim(NamedTuple):
    """What a row says of its game."""

    game_id: str | None
    week: int | None
    season_type: str | None
    team: str | None
    opponent: str | None
    home_team: str | None


class _Placing(NamedTuple):
    game_id: str | None = None
    team: str | None = None
    """Under the schedule's code. Stats use today's."""
    defect: str | None = None
    rival: str | None = None
    """Another game, which all of the row but its id points to, and which may therefore lack it."""
    stray: str | None = None
    """What to call the row's game, when the schedule has none."""


_PLACING = dict.fromkeys(("_game_id", "_team", "_misfit", _RIVAL, _STRAY), pl.String)


def with_games(rows: pl.DataFrame, schedule: Schedule, team: str, opponent: str) -> pl.DataFrame:
    """Sets `game_id` and the team's code to the schedule's, and marks the rows that do not fit their game."""
    if "home_team" not in rows.columns:
        rows = rows.with_columns(home_team=pl.lit(None, pl.String))
    claimed = ["game_id", "week", "season_type", team, opponent, "home_team"]
    # Each distinct claim is judged once: there are two or three a game.
    claims, games = rows.select(claimed).unique(), _Games(schedule, team, opponent)
    placings = pl.DataFrame([games.place(_Claim(*claim)) for claim in claims.iter_rows()], _PLACING, orient="row")
    placed = rows.select(claimed).join(claims.hstack(placings), on=claimed, nulls_equal=True, maintain_order="left")
    return rows.with_columns(
        placed["_game_id"].alias("game_id"),
        placed["_team"].alias(team),
        pl.coalesce(DEFECT, placed["_misfit"]),
        placed[_RIVAL],
        placed[_STRAY],
    )


def sifted(rows: pl.DataFrame, name: str, detail: pl.Expr) -> Part:
    """Parts the sound rows of `with_games` from the others, which `detail` describes."""
    faulty = rows.filter(pl.col(DEFECT).is_not_null())
    if faulty.is_empty():
        return Part(rows, {}, [])
    faulty = faulty.select("game_id", _RIVAL, _STRAY, detail)
    of_games = pl.concat([faulty.select(pl.col(game).alias("game_id"), "detail") for game in ("game_id", _RIVAL)])
    strays = omitted_by(faulty.drop_nulls(_STRAY), _STRAY)
    sound = rows.filter(pl.col(DEFECT).is_null())
    return Part(sound, omitted_by(of_games.drop_nulls(), "game_id"), unreadable(name, strays))


class _Games:
    def __init__(self, schedule: Schedule, team_column: str, opponent_column: str) -> None:
        self._season = schedule.season
        self._team_column, self._opponent_column = team_column, opponent_column
        # A game whose own row is malformed is named already, and its rows are no strays.
        malformed = {held.unit for held in schedule.unreadable}
        games: list[Fixture] = [*schedule.games, *(game for game in schedule.sightings if game.game_id in malformed)]
        self._by_id = {game.game_id: game for game in games}
        self._by_week_and_team: dict[tuple[int | None, str | None], list[Fixture]] = defaultdict(list)
        for game in games:
            for team in (game.away_team, game.home_team):
                self._by_week_and_team[game.week, team].append(game)
        self._last_week = max((game.week for game in games), default=0)
        self._under_way = not all(game.played for game in schedule.games)

    def place(self, claim: _Claim) -> _Placing:
        team = self._code(claim.team)
        identity = parts_of_id(claim.game_id)
        named = self._by_id.get(identity.game_id) if identity else None
        that_week = self._by_week_and_team.get((claim.week, team or self._code(claim.home_team)), [])
        fitting = [game for game in that_week if not self._misfit(claim, game)]
        likely = fitting or that_week
        if game := named or (likely[0] if len(likely) == 1 else None):
            defect = self._misfit(claim, game)
            return _Placing(game.game_id, team, defect, rival=fitting[0].game_id if defect and fitting else None)
        week = identity.week if identity else claim.week
        label = identity.game_id if identity else f"week {claim.week or '?'}, {claim.team or '?'}"
        said = f"game_id {claim.game_id or ''!a}, week '{claim.week or ''}', {self._team_column} '{claim.team or ''}'"
        defect = f"the schedule has no one game for {said}"
        return _Placing(team=team, defect=defect, stray=None if self._is_not_drawn_yet(week) else label)

    def _code(self, team: str | None) -> str | None:
        return team and schedule_code(team, self._season)

    def _is_not_drawn_yet(self, week: int | None) -> bool:
        """A round of the playoffs enters the schedule when the one before has its scores, and stats may be newer."""
        is_playoffs = week is not None and game_type_of(self._season, week) not in ("REG", None)
        return is_playoffs and self._under_way and (week or 0) > self._last_week

    def _misfit(self, claim: _Claim, game: Fixture) -> str | None:
        team, opponent = self._code(claim.team), self._code(claim.opponent)
        sides = (game.away_team, game.home_team)
        season_type = "REG" if game.game_type == "REG" else "POST"
        if claim.week not in (None, game.week):
            return f"week is '{claim.week}', and {game.game_id} is of week {game.week}"
        if claim.season_type and claim.season_type.upper() not in (season_type, game.game_type):
            return f"season_type is {claim.season_type!a}, and that of {game.game_id} is {season_type}"
        if team and team not in sides:
            return f"{self._team_column} is '{claim.team}', which does not play in {game.game_id}"
        if opponent and (opponent not in sides or opponent == team):
            return f"{self._opponent_column} is '{claim.opponent}', which is not the opponent in {game.game_id}"
        if self._code(claim.home_team) not in (None, game.home_team):
            return f"home_team is '{claim.home_team}', which is not at home in {game.game_id}"
        return None
