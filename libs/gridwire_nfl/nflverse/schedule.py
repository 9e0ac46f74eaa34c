"""The schedule: every season in one file, with no status column."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from datetime import date, datetime, time
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import polars as pl
from pydantic import ValidationError

from gridwire_core.feeds.failures import NotFound, TooLarge
from gridwire_core.files.kinds import (
    CLOCK,
    COUNT,
    DAY,
    DIGITS,
    FLAG,
    IDENTIFIER,
    INTEGER,
    NAMES_SOMEBODY,
    NUMBER,
    TEAM,
    TEXT,
    Kind,
    Reader,
)
from gridwire_core.files.tables import DEFECT, NONSENSE, DateHints, Layout, read_table
from gridwire_nfl.nflverse.assets import MAX_GAMES
from gridwire_nfl.nflverse.game_ids import IdParts, own_codes, parts_of_id
from gridwire_nfl.weeks import game_type_of
from gridwire_schemas.envelope import describe
from gridwire_schemas.games import LEAGUE_ZONE, Details, Status
from gridwire_schemas.observations import Sighting
from gridwire_schemas.releases import Held
from gridwire_schemas.units import ScheduleRow


def _only(kind: Kind, expected: str, holds: Reader) -> Kind:
    """Zero is a common placeholder, and is no id, name or price."""
    return replace(kind, expected=expected, read=lambda text: pl.when(holds(kind.read(text))).then(kind.read(text)))


_ID = _only(DIGITS, "an id of digits", lambda digits: digits.str.contains("[1-9]"))
_NAME = _only(TEXT, "a name or an id", lambda text: text.str.contains(NAMES_SOMEBODY))
_PRICE = _only(INTEGER, "American odds, of 100 or more either way", lambda odds: ~odds.is_between(-99, 99))
_DETAILS = {
    **{name: INTEGER if field.annotation == int | None else _NAME for name, field in Details.model_fields.items()},
    **dict.fromkeys(("old_game_id", "gsis", "pff", "ftn"), _ID),
    **dict.fromkeys(("away_spread_odds", "home_spread_odds", "under_odds", "over_odds"), _PRICE),
}
LAYOUT = Layout(
    required={
        **dict.fromkeys(("game_id", "game_type"), IDENTIFIER),
        **dict.fromkeys(("away_team", "home_team"), TEAM),
        **dict.fromkeys(("season", "week", "away_score", "home_score"), COUNT),
        "gameday": DAY,
    },
    optional={},
    incidental={
        **dict.fromkeys(("location", "weekday"), TEXT),
        "stadium": _NAME,
        **dict.fromkeys(("spread_line", "total_line"), NUMBER),
        **dict.fromkeys(("away_moneyline", "home_moneyline"), _PRICE),
        "gametime": CLOCK,
        "overtime": FLAG,
        "espn": _ID,
        **_DETAILS,
    },
    dates={"gameday": DateHints("season", "weekday")},
    # They follow from the scores.
    unkept=("result", "total"),
)
_BETTING_LINES = ("spread_line", "total_line", "home_moneyline", "away_moneyline")
_IS_NEUTRAL = {"neutral": True, "home": False}

# Most games may rightly share a value in these, but not all. In the others, not even four in five.
_OFTEN_ALIKE = frozenset(
    {"location", "roof", "surface", "div_game", "away_rest", "home_rest"}
    | {"away_spread_odds", "home_spread_odds", "under_odds", "over_odds"}
)
_MOST_ALIKE, _ENOUGH_TO_TELL = 0.8, 12
_FIELD_OF = {"gametime": "kickoff", "location": "neutral_site", "espn": "espn_id"}

_Row = dict[str, Any]


@dataclass(frozen=True)
class Schedule:
    season: int
    sightings: list[Sighting]
    """One for every game that a row names, whatever else is wrong with the row."""
    games: list[ScheduleRow]
    unreadable: list[Held]


def read_schedule(path: Path, name: str, season: int) -> Schedule:
    table = read_table(path, name, LAYOUT)
    rows = _rows_of(table.rows, name, season)
    revocable = {played: _revocable(table.rows, rows, played) for played in (False, True)}
    grounds, fillers = _home_grounds(rows), _fillers(rows)
    default_day = _default_day(rows)
    rows_with_id = Counter(row["game_id"] for row in rows)
    problems: dict[str, str] = {}
    by_matchup: dict[str, list[ScheduleRow]] = defaultdict(list)
    for row in rows:
        problem = row[DEFECT] or _contradiction(row)
        if not problem and row["gameday"] == default_day:
            problem = f"{default_day} is the day of most of the season"
        if not problem and rows_with_id[row["game_id"]] > 1:
            problem = "this game is listed twice"
        if not problem:
            try:
                unknown = _unknown(row, revocable[row["played"]], fillers)
                game = ScheduleRow(**row | _stadium(row, grounds) | {"unknown": unknown})
                by_matchup[game.matchup].append(game)
            except ValidationError as error:
                problem = describe(error)
        if problem:
            problems.setdefault(ascii(row["game_id"] or f"{name}/no game_id")[1:-1][:40], problem)
    games = []
    for rivals in by_matchup.values():
        if winner := _current(rivals):
            games.append(winner)
        else:
            problems |= {game.game_id: "this game is listed twice" for game in rivals}
    unreadable = [Held(unit=unit, reason=f"malformed: {name}: {problem}") for unit, problem in problems.items()]
    return Schedule(season, _sightings(rows, season), games, table.ignored + unreadable)


def _rows_of(table: pl.DataFrame, name: str, season: int) -> list[_Row]:
    """The season's rows, and those that are no season's, with the model's fields and the season's own codes."""
    year = pl.col("game_id").str.extract("^([0-9]{4})_").cast(pl.Int16)
    table = table.with_columns(_year=year)
    its_own = (pl.col("season") == season) | (pl.col("_year") == season)
    if not table.select(its_own.any()).item():
        raise NotFound(f"{name} has no games of the {season} season")
    table = table.filter(its_own | (pl.col("season").is_null() & pl.col("_year").is_null())).unique(maintain_order=True)
    if table.height > MAX_GAMES:
        raise TooLarge(f"{name} has {table.height:,} rows for the {season} season, and the limit is {MAX_GAMES:,}")
    table = table.with_columns(
        own_codes("away_team", season), own_codes("home_team", season), pl.col("game_type").str.to_uppercase()
    )
    rows = [row | _derived(row) for row in table.iter_rows(named=True)]
    # Rows that differ only in how they spell a team are one row.
    return list({tuple(row.values()): row for row in rows}.values())


def _derived(row: _Row) -> _Row:
    identity = parts_of_id(row["game_id"])
    return {
        "identity": identity,
        "game_id": identity.game_id if identity else row["game_id"],
        "espn_id": row["espn"],
        "kickoff": _kickoff(row["gameday"], row["gametime"]),
        "location": _IS_NEUTRAL.get((row["location"] or "").lower()),
        "neutral_site": _IS_NEUTRAL.get((row["location"] or "").lower(), False),
        "played": row["home_score"] is not None and row["away_score"] is not None,
    }


def _kickoff(day: date | None, clock: str | None) -> datetime | None:
    """Times are US Eastern wherever the game is played."""
    # Night games of 2000-2005 say 09:00, which no game has ever started at.
    if day is None or clock is None or clock >= "24" or (clock == "09:00" and day.year <= 2006):
        return None
    return datetime.combine(day, time.fromisoformat(clock), ZoneInfo(LEAGUE_ZONE))


def _contradiction(row: _Row) -> str | None:
    if blank := [column for column in LAYOUT.required if row[column] is None and not column.endswith("_score")]:
        return f"{blank[0]} is blank"
    if row["identity"] != IdParts(row["season"], row["week"], row["away_team"], row["home_team"]):
        return "the id disagrees with the row's season, week or teams"
    if row["away_team"] == row["home_team"]:
        return "a team is scheduled against itself"
    if row["game_type"] != game_type_of(row["season"], row["week"]):
        return f"game_type is {row['game_type']!a}, which week {row['week']} is not"
    if (row["home_score"] is None) != (row["away_score"] is None):
        return "only one team has a score"
    if not _is_in_season(row["gameday"], row["season"]):
        return f"{row['gameday']} is not in the {row['season']} season"
    return None


def _is_in_season(day: date | None, season: int) -> bool:
    return day is not None and day.year - season in (0, 1)


def _revocable(table: pl.DataFrame, rows: list[_Row], played: bool) -> set[str]:
    """The columns in which a blank takes a value back, as upstream does with the surface of a game abroad.

    Before a game, those that the file has for any game. After it, the details that most of the season's results have.
    """
    if not played:
        return {column for column in (*_BETTING_LINES, *_DETAILS) if table[column].count()}
    results = [row for row in rows if row["played"]]
    return {column for column in _DETAILS if sum(row[column] is not None for row in results) > len(results) / 2}


def _fillers(rows: list[_Row]) -> dict[str, object]:
    """The columns that have one value where a season has many, as when upstream fills in a default."""
    fillers = {}
    # Weeks can pass without overtime, and the plays are its witness.
    for column in LAYOUT.incidental.keys() - {"weekday", "overtime"}:
        values = Counter(row[column] for row in rows if row[column] is not None)
        if values.total() >= _ENOUGH_TO_TELL:
            ((value, count),) = values.most_common(1)
            if count >= values.total() * (1 if column in _OFTEN_ALIKE else _MOST_ALIKE):
                fillers[column] = value
    return fillers


def _default_day(rows: list[_Row]) -> date | None:
    """A day that stands in for the real ones, as a file's build date might. A bad row has no say in it."""
    rows = [row for row in rows if not (row[DEFECT] or _contradiction(row))]
    if len(rows) < _ENOUGH_TO_TELL:
        return None
    days: Counter[date | None] = Counter(row["gameday"] for row in rows)
    ((day, count),) = days.most_common(1)
    weeks = {row["week"] for row in rows if row["gameday"] == day}
    return day if len(weeks) > 1 and count >= len(rows) * _MOST_ALIKE else None


def _unknown(row: _Row, revocable: set[str], fillers: dict[str, object]) -> list[str]:
    """The fields that the row does not give, or not credibly."""
    given = {
        "kickoff": row["kickoff"] is not None,
        "neutral_site": row["location"] is not None,
        "stadium": row["stadium"] is not None,
        "espn_id": row["espn_id"] is not None,
        "overtime": row["overtime"] is not None or not row["played"],
    }
    for column in (*_BETTING_LINES, *_DETAILS):
        withdrawn = column in revocable and column not in (row[NONSENSE] or "").split()
        given[column] = row[column] is not None or withdrawn
    given |= {_FIELD_OF.get(column, column): False for column, filler in fillers.items() if row[column] == filler}
    return [field for field, is_given in given.items() if not is_given]


def _home_grounds(rows: list[_Row]) -> dict[str, str]:
    """Where each team plays most of its home games."""
    games = Counter((row["home_team"], row["stadium"]) for row in rows if row["stadium"] and not row["neutral_site"])
    return dict(ground for ground, _ in reversed(games.most_common()))


def _stadium(row: _Row, grounds: dict[str, str]) -> dict[str, str | None]:
    """Upstream may leave the home team's stadium on a game abroad.

    Only the Super Bowl, whose site is chosen before its teams, can be neutral and at home at once.
    """
    stadium: str | None = row["stadium"]
    left_over = row["neutral_site"] and row["game_type"] != "SB" and stadium == grounds.get(row["home_team"])
    return {"stadium": None, "left_over_stadium": stadium} if left_over else {"stadium": stadium}


def _current(rivals: list[ScheduleRow]) -> ScheduleRow | None:
    """Upstream upserts by id, so a moved game's old row may linger. The played or the later one is the game."""
    played = [game for game in rivals if game.played]
    return max(played or rivals, key=lambda game: game.week) if len(played) <= 1 else None


def _sightings(rows: list[_Row], season: int) -> list[Sighting]:
    """Health knows a game by its id, so the id outweighs the columns. A game with no day is given its week's last."""
    last_days = dict(sorted((r["week"] or 0, r["gameday"]) for r in rows if _is_in_season(r["gameday"], season)))
    sightings: dict[str, Sighting] = {}
    scores: dict[str, set[tuple[int, int]]] = defaultdict(set)
    for row in rows:
        identity = row["identity"]
        if not identity and row["week"]:
            identity = parts_of_id(IdParts(row["season"], row["week"], row["away_team"], row["home_team"]).game_id)
        if not identity or identity.season != season or identity.away_team == identity.home_team:
            continue
        fields = row | identity._asdict() | {"game_id": identity.game_id}
        fields["game_type"] = game_type_of(season, identity.week)
        if not _is_in_season(row["gameday"], season):
            fields |= {"gameday": last_days.get(identity.week), "kickoff": None}
        if row["played"]:
            scores[identity.game_id].add((row["away_score"], row["home_score"]))
            fields["contested"] = len(scores[identity.game_id]) > 1
        if fields["game_type"] and fields["gameday"] and (row["played"] or identity.game_id not in sightings):
            sightings[identity.game_id] = Sighting(**fields, status=Status.FINAL if row["played"] else Status.SCHEDULED)
    return list(sightings.values())
