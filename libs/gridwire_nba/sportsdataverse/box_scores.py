"""Player and team lines, each given to its game by the schedule's ids."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from gridwire_core.files.kinds import COUNT, DIGITS, FLAG, INTEGER, NUMBER, TEXT
from gridwire_core.files.omissions import Omitted, detail, omitted_by, unreadable
from gridwire_core.files.tables import DEFECT, Layout, marked, of_season, read_table, shown
from gridwire_nba.bounds import PERCENTAGES, PLAYER_BOUNDS, TEAM_BOUNDS
from gridwire_nba.sportsdataverse.schedule import Schedule
from gridwire_schemas.nba import NbaPlayerLine, NbaTeamLine
from gridwire_schemas.releases import Held

# Over twice what two teams dress.
MOST_ROWS_OF_A_GAME = 80

_PLACE = {"game_id": DIGITS, "season": COUNT, "team_id": INTEGER}
_ABOUT_A_TEAM = (
    *("uid", "slug", "location", "name", "abbreviation", "display_name", "short_display_name", "color"),
    *("alternate_color", "logo", "score"),
)
_IN_THE_SCHEDULE = (
    *("season_type", "game_date", "game_date_time", "team_winner"),
    *(f"{whose}_{column}" for whose in ("team", "opponent_team") for column in _ABOUT_A_TEAM),
)
PLAYER_LAYOUT = Layout(
    required={**_PLACE, "athlete_id": DIGITS, "points": COUNT},
    optional={
        **{stat: COUNT for stat in PLAYER_BOUNDS if stat not in ("points", "minutes", "plus_minus")},
        "minutes": NUMBER,
        "did_not_play": FLAG,
        "opponent_team_id": INTEGER,
        "home_away": TEXT,
    },
    incidental={
        **dict.fromkeys(("athlete_display_name", "athlete_position_abbreviation"), TEXT),
        **dict.fromkeys(("starter", "ejected"), FLAG),
        "plus_minus": COUNT,
    },
    unkept=(
        *_IN_THE_SCHEDULE,
        *("athlete_jersey", "athlete_short_name", "athlete_headshot_href", "athlete_position_name"),
        # Both are wrong for players who started.
        *("reason", "active"),
    ),
)
_BASKETS = ("field_goals_made", "three_point_field_goals_made", "free_throws_made")
TEAM_LAYOUT = Layout(
    required={**_PLACE, **dict.fromkeys(_BASKETS, COUNT)},
    optional={
        **{stat: COUNT for stat in TEAM_BOUNDS if stat not in (*_BASKETS, *PERCENTAGES)},
        "opponent_team_id": INTEGER,
        "team_home_away": TEXT,
    },
    incidental=dict.fromkeys(sorted(PERCENTAGES), NUMBER),
    unkept=_IN_THE_SCHEDULE,
)


@dataclass(frozen=True)
class Lines:
    """What one file holds of a season's results."""

    rows: dict[str, list[dict[str, Any]]]
    """Those that can be read, by game, under their model's fields."""
    left_out: dict[str, Omitted]
    """The others, by game."""
    unreadable: list[Held]
    """What is wrong with the file, and is no one game's."""


def read_player_lines(path: Path, name: str, schedule: Schedule) -> Lines:
    table = read_table(path, name, PLAYER_LAYOUT)
    rows = of_season(table.rows, name, schedule.season).with_columns(
        player_id="athlete_id", name="athlete_display_name", position="athlete_position_abbreviation"
    )
    figures = pl.col(list(PLAYER_BOUNDS))
    has_figures = pl.any_horizontal(figures.fill_null(0) != 0)
    # Zeros would count as a game for one who sat it out.
    rows = rows.with_columns(pl.when(has_figures | ~pl.col("did_not_play").fill_null(False)).then(figures).name.keep())
    # A row with neither an id nor a figure says nothing, so nothing is lost with it.
    rows = rows.filter(has_figures | pl.any_horizontal(pl.col("athlete_id", DEFECT).is_not_null()))
    rows = marked(rows, pl.col("athlete_id").is_null(), "athlete_id is blank")
    rows = _placed(rows, "athlete_id", "home_away", schedule)
    described = detail(name, "athlete_id", "name", "team_id")
    return _sifted(rows.sort("player_id"), name, described, list(NbaPlayerLine.model_fields), table.ignored)


def read_team_lines(path: Path, name: str, schedule: Schedule) -> Lines:
    table = read_table(path, name, TEAM_LAYOUT)
    rows = _placed(of_season(table.rows, name, schedule.season), "team_id", "team_home_away", schedule)
    return _sifted(rows.sort("team"), name, detail(name, "team_id"), list(NbaTeamLine.model_fields), table.ignored)


def _placed(rows: pl.DataFrame, key: str, side: str, schedule: Schedule) -> pl.DataFrame:
    """Gives each row its team's code, and marks those that do not fit their game."""
    # A game whose own row is malformed is named already, and its rows are no strays.
    rows = rows.filter(~pl.col("game_id").is_in(schedule.malformed).fill_null(False))
    rows = rows.join(_sides(schedule), on=["game_id", "team_id"], how="left", maintain_order="left")
    rows = rows.with_columns(_is_scheduled=pl.col("game_id").is_in(list(schedule.team_codes)).fill_null(False))
    rows = marked(rows, pl.col("game_id").is_null(), "game_id is blank")
    rows = marked(rows, ~pl.col("_is_scheduled"), pl.format("the schedule has no game {}", "game_id"))
    rows = marked(rows, pl.col("team").is_null(), "team_id names neither of the game's teams")
    rows = marked(rows, pl.col("opponent_team_id") != pl.col("_opponent"), "opponent_team_id is not the opponent's")
    complaint = pl.format(f"{side} is '{{}}', and the schedule says {{}}", shown(side), "_side")
    rows = marked(rows, pl.col(side).str.to_lowercase() != pl.col("_side"), complaint)
    # Even equal rows are both left out, since one of them may have been written over someone else's.
    rows = marked(rows, pl.struct("game_id", key).is_duplicated(), f"this {key} has more than one row")
    return marked(rows, pl.len().over("game_id") > MOST_ROWS_OF_A_GAME, f"the game has over {MOST_ROWS_OF_A_GAME} rows")


def _sides(schedule: Schedule) -> pl.DataFrame:
    sides = []
    for game_id, codes in schedule.team_codes.items():
        away, home = codes
        sides += [(game_id, away, codes[away], home, "away"), (game_id, home, codes[home], away, "home")]
    columns = {"game_id": pl.String, "team_id": pl.Int32, "team": pl.String, "_opponent": pl.Int32, "_side": pl.String}
    return pl.DataFrame(sides, columns, orient="row")


def _sifted(rows: pl.DataFrame, name: str, described: pl.Expr, fields: list[str], ignored: list[Held]) -> Lines:
    by_game = defaultdict(list)
    for row in rows.filter(pl.col(DEFECT).is_null()).select("game_id", *fields).iter_rows(named=True):
        by_game[row.pop("game_id")].append(row)
    faulty = rows.filter(pl.col(DEFECT).is_not_null())
    faulty = faulty.select(described, "_is_scheduled", pl.col("game_id").fill_null("no game_id"))
    faulty = faulty.sort("game_id", "detail")
    strays = omitted_by(faulty.filter(~pl.col("_is_scheduled")), "game_id")
    left_out = omitted_by(faulty.filter("_is_scheduled"), "game_id")
    return Lines(dict(by_game), left_out, ignored + unreadable(name, strays))
