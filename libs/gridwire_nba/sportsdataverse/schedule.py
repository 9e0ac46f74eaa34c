"""A season's schedule, which has each game's status, score and quarters."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from gridwire_core.feeds.failures import Corrupt, NotFound, TooLarge
from gridwire_core.files.kinds import COUNT, DIGITS, FLAG, INSTANT, INTEGER, PROSE, TEXT
from gridwire_core.files.omissions import Omitted, unreadable
from gridwire_core.files.tables import DEFECT, Layout, Table, of_season, read_table
from gridwire_nba.fixtures import game_type_of, numbered, require_possible, went_to_overtime
from gridwire_nba.seasons import gameday_of
from gridwire_nba.status import parse_status
from gridwire_nba.teams import provider_code
from gridwire_schemas.envelope import describe
from gridwire_schemas.games import CALLED_OFF, Status
from gridwire_schemas.leagues import LeagueFixture, LeagueRow, LeagueSighting
from gridwire_schemas.releases import Held

# Over twice what a season has, and few enough for a run to list within one event.
MAX_GAMES = 3000
_SIDES = ("away", "home")
_MOST_PERIODS = 20


def _of_both(*columns: str) -> list[str]:
    return [f"{side}_{column}" for side in _SIDES for column in columns]


LAYOUT = Layout(
    required={
        "game_id": DIGITS,
        "date": INSTANT,
        "status_type_completed": FLAG,
        **dict.fromkeys(("status_type_name", "type_abbreviation"), TEXT),
        **dict.fromkeys(("season", "season_type", *_of_both("score")), COUNT),
        # An undecided side's is negative.
        **dict.fromkeys(_of_both("id"), INTEGER),
    },
    optional={},
    incidental={
        **dict.fromkeys(("venue_full_name", "notes_headline", *_of_both("abbreviation", "display_name")), TEXT),
        **dict.fromkeys(("time_valid", "neutral_site"), FLAG),
        **dict.fromkeys(_of_both("linescores"), PROSE),
        "status_period": COUNT,
    },
    unkept=(
        *("id", "uid", "attendance", "conference_competition", "play_by_play_available", "recent", "start_date"),
        *("broadcast", "broadcast_market", "broadcast_name", "highlights", "notes_type", "type_id", "venue_id"),
        *("venue_address_city", "venue_address_state", "venue_indoor", "status_clock", "status_display_clock"),
        *("status_type_id", "status_type_state", "status_type_description", "status_type_detail"),
        *("status_type_short_detail", "status_type_alt_detail", "format_regulation_periods", "game_json"),
        *("game_json_url", "game_date_time", "game_date", "PBP", "team_box", "player_box"),
        *_of_both("uid", "location", "name", "short_display_name", "color", "alternate_color", "is_active"),
        *_of_both("venue_id", "logo", "winner", "records"),
    ),
)
_WITHOUT_QUARTERS = replace(
    LAYOUT, incidental={name: kind for name, kind in LAYOUT.incidental.items() if not name.endswith("_linescores")}
)
_QUARTER = re.compile(r"""\bvalue['"]?\s*[:=]\s*([^\s,}]*)""")
_POINTS = re.compile(r"([0-9]{1,2})(\.0)?")

_Row = dict[str, Any]


@dataclass(frozen=True)
class Schedule:
    season: int
    sightings: list[LeagueSighting]
    """One for every game that a row places, whatever else is wrong with the row."""
    games: list[LeagueRow]
    team_codes: dict[str, dict[int, str]]
    """For each of the games, its teams by their ids, the away team first."""
    malformed: frozenset[str]
    unreadable: list[Held]


def read_schedule(path: Path, name: str, season: int) -> Schedule:
    table = _table(path, name)
    rows = of_season(table.rows, name, season).unique(maintain_order=True)
    if rows.is_empty():
        raise NotFound(f"{name} has no games of the {season} season")
    if rows.height > MAX_GAMES:
        raise TooLarge(f"{name} has {rows.height:,} rows, and the limit is {MAX_GAMES:,}")
    by_id: dict[str | None, list[_Row]] = defaultdict(list)
    for row in rows.iter_rows(named=True):
        by_id[row["game_id"]].append(row)
    notes = list(table.ignored)
    if nameless := by_id.pop(None, []):
        detail = f"{name}: {nameless[0][DEFECT] or 'game_id is blank'}"
        notes += unreadable(name, {"no game_id": Omitted([detail], len(nameless))})
    sightings, games, team_codes, problems, strange = [], [], {}, {}, {}
    for game_id, its_rows in by_id.items():
        row = its_rows[0]
        try:
            if (fixture := _fixture(row, season)) is None:
                continue
            sightings.append(_sighting(fixture, its_rows))
            if len(its_rows) > 1:
                raise ValueError("this game is listed twice")
            games.append(_game(fixture, row))
        except ValueError as error:
            problem = describe(error) if isinstance(error, ValidationError) else str(error)
            problems[str(game_id)] = row[DEFECT] or problem
            continue
        team_codes[fixture.game_id] = {row["away_id"]: fixture.away_team, row["home_id"]: fixture.home_team}
        if _status(row) is Status.UNKNOWN:
            said = f"{row['status_type_name']!a}, with completed {row['status_type_completed']}"
            strange[fixture.game_id] = Omitted([f"{name}: the status {said}, is taken for no result"], 1)
    notes += [Held(unit=game_id, reason=f"malformed: {name}: {problem}") for game_id, problem in problems.items()]
    notes += unreadable(name, strange)
    return Schedule(season, numbered(sightings), numbered(games), team_codes, frozenset(problems), notes)


def quarters_in(cell: str | None) -> list[int]:
    """From a list of objects as Python or JSON writes it, or from `25|30|22|28`. Empty unless all can be read."""
    values = _QUARTER.findall(cell or "") or (cell or "").split("|")
    found = [_POINTS.fullmatch(value.strip()) for value in values]
    points = [int(match[1]) for match in found if match]
    return points if len(points) == len(values) <= _MOST_PERIODS else []


def _table(path: Path, name: str) -> Table:
    try:
        return read_table(path, name, LAYOUT)
    except Corrupt:
        if not name.endswith(".parquet"):
            raise
        # Parquet may nest the quarters, and only flat columns can be read. A file that is damaged fails again.
        return read_table(path, name, _WITHOUT_QUARTERS)


def _status(row: _Row) -> Status:
    return parse_status(row["status_type_name"], row["status_type_completed"])


def _fixture(row: _Row, season: int) -> LeagueFixture | None:
    """None while a side is undecided."""
    if blank := [column for column in ("date", "away_id", "home_id") if row[column] is None]:
        raise ValueError(f"{blank[0]} is blank")
    away, home = (provider_code(str(row[f"{side}_id"]), row[f"{side}_abbreviation"]) for side in _SIDES)
    if away is None or home is None:
        if _status(row) is Status.FINAL:
            raise ValueError("it is final, and one of its teams is undecided")
        return None
    fixture = LeagueFixture(
        game_id=row["game_id"],
        espn_id=row["game_id"],
        season=season,
        game_type=game_type_of(row["season_type"], row["type_abbreviation"], row["notes_headline"], (away, home)),
        gameday=gameday_of(row["date"]),
        kickoff=None if row["time_valid"] is False else row["date"],
        neutral_site=bool(row["neutral_site"]),
        away_team=away,
        home_team=home,
    )
    require_possible(fixture)
    return fixture


def _result(row: _Row) -> tuple[int, int] | None:
    """A game that is not over has a score too: 0-0, or what it was when the file was built."""
    if _status(row) is Status.FINAL and row["away_score"] and row["home_score"]:
        return row["away_score"], row["home_score"]
    return None


def _status_until_played(row: _Row) -> Status:
    return status if (status := _status(row)) in CALLED_OFF else Status.SCHEDULED


def _sighting(fixture: LeagueFixture, rows: list[_Row]) -> LeagueSighting:
    results = [result for row in rows if (result := _result(row))]
    if not results:
        return LeagueSighting(**vars(fixture), status=_status_until_played(rows[-1]))
    away, home = results[-1]
    is_contested = len(set(results)) > 1
    return LeagueSighting(
        **vars(fixture), status=Status.FINAL, away_score=away, home_score=home, contested=is_contested
    )


def _game(fixture: LeagueFixture, row: _Row) -> LeagueRow:
    if row[DEFECT]:
        raise ValueError(row[DEFECT])
    result = _result(row)
    if result is None and _status(row) is Status.FINAL:
        raise ValueError("it is final, and a team has no score")
    given: dict[str, Any] = {
        "kickoff": fixture.kickoff,
        "neutral_site": row["neutral_site"],
        "stadium": row["venue_full_name"],
        "away_name": row["away_display_name"],
        "home_name": row["home_display_name"],
    }
    if result:
        away, home = (quarters_in(row.get(f"{side}_linescores")) for side in _SIDES)
        adds_up = len(away) == len(home) and (sum(away), sum(home)) == result
        given |= {
            "away_score": result[0],
            "home_score": result[1],
            "away_periods": away,
            "home_periods": home,
            "overtime": went_to_overtime(fixture.game_type, len(away) if adds_up else row["status_period"]),
        }
    known = {name: value for name, value in given.items() if value is not None}
    unknown = [name for name in given if name not in known]
    return LeagueRow.model_validate(vars(fixture) | known | {"status": _status_until_played(row), "unknown": unknown})
