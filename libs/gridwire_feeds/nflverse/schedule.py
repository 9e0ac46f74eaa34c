"""The schedule: every season in one file, with no status column."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime, time
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import polars as pl
from pydantic import ValidationError

from gridwire_feeds.failures import NotFound
from gridwire_feeds.nflverse.tables import (
    CLOCK,
    COUNT,
    DAY,
    DEFECT,
    FLAG,
    IDENTIFIER,
    INTEGER,
    NUMBER,
    TEXT,
    Layout,
    read_table,
)
from gridwire_schemas.envelope import describe
from gridwire_schemas.games import LEAGUE_ZONE, Status
from gridwire_schemas.observations import Sighting
from gridwire_schemas.releases import Held
from gridwire_schemas.units import ScheduleRow

LAYOUT = Layout(
    required={
        **dict.fromkeys(("game_id", "game_type", "away_team", "home_team"), TEXT),
        **dict.fromkeys(("season", "week", "away_score", "home_score"), COUNT),
        "gameday": DAY,
    },
    optional={},
    incidental={
        **dict.fromkeys(("location", "stadium"), TEXT),
        **dict.fromkeys(("spread_line", "total_line"), NUMBER),
        **dict.fromkeys(("away_moneyline", "home_moneyline"), INTEGER),
        "gametime": CLOCK,
        "overtime": FLAG,
        "espn": IDENTIFIER,
    },
)


@dataclass(frozen=True)
class Schedule:
    sightings: list[Sighting]
    """Every row that names a game, whatever else is wrong with it."""
    games: list[ScheduleRow]
    unreadable: list[Held]


def read_schedule(path: Path, name: str, season: int) -> Schedule:
    in_season = (pl.col("season") == season) | pl.col("game_id").str.starts_with(f"{season}_")
    rows = read_table(path, name, LAYOUT).filter(in_season).unique(maintain_order=True).to_dicts()
    if not rows:
        raise NotFound(f"{name} has no games of the {season} season")
    sightings, unreadable = [], []
    by_matchup: dict[str, list[ScheduleRow]] = defaultdict(list)
    for row in rows:
        fields = row | _derived(row)
        try:
            played = row["home_score"] is not None and row["away_score"] is not None
            sightings.append(Sighting(**fields, status=Status.FINAL if played else Status.SCHEDULED))
            game = ScheduleRow(**fields)
            problem = row[DEFECT] or _contradiction(game)
        except ValidationError as error:
            problem = row[DEFECT] or f"{name}: {describe(error)}"
        if problem:
            unreadable.append(Held(unit=ascii(row["game_id"])[:40].strip("'"), reason=f"malformed: {problem}"))
        else:
            by_matchup[game.matchup].append(game)
    games = []
    for rivals in by_matchup.values():
        if winner := _current(rivals):
            games.append(winner)
        else:
            unreadable += [Held(unit=g.game_id, reason=f"malformed: {name} lists this game twice") for g in rivals]
    return Schedule(sightings, games, unreadable)


def _derived(row: dict[str, Any]) -> dict[str, Any]:
    return {
        "espn_id": row["espn"],
        "kickoff": _kickoff(row["gameday"], row["gametime"]),
        "neutral_site": row["location"] == "Neutral",
    }


def _kickoff(day: date | None, clock: str | None) -> datetime | None:
    """Times are US Eastern wherever the game is played."""
    # Night games of 2000-2005 say 09:00, which no game has ever started at.
    if day is None or clock is None or clock >= "24" or (clock == "09:00" and day.year <= 2006):
        return None
    return datetime.combine(day, time.fromisoformat(clock), ZoneInfo(LEAGUE_ZONE))


def _contradiction(game: ScheduleRow) -> str | None:
    if game.game_id != f"{game.season}_{game.week:02}_{game.away_team}_{game.home_team}":
        return "the id disagrees with the row's season, week or teams"
    if game.away_team == game.home_team:
        return "a team is scheduled against itself"
    if (game.home_score is None) != (game.away_score is None):
        return "only one team has a score"
    if game.gameday.year - game.season not in (0, 1):
        return f"{game.gameday} is not in the {game.season} season"
    return None


def _current(rivals: list[ScheduleRow]) -> ScheduleRow | None:
    """Upstream upserts by id, so a moved game's old row may linger. The played or the later one is the game."""
    played = [game for game in rivals if game.played]
    if len(played) > 1 or len({game.game_id for game in rivals}) < len(rivals):
        return None
    return max(played or rivals, key=lambda game: game.week)
