"""The players and the teams. A row that cannot be read is left out, and what is stored of it stays."""

from pathlib import Path

import polars as pl

from gridwire_core.files.kinds import COUNT, DAY, DIGITS, IDENTIFIER, TEAM, TEXT
from gridwire_core.files.omissions import detail, omitted_by, unreadable
from gridwire_core.files.tables import DEFECT, DateHints, Layout, marked, read_table
from gridwire_nfl.teams import SPELLINGS
from gridwire_schemas.releases import Held
from gridwire_schemas.units import Player

PLAYER_LAYOUT = Layout(
    required={"gsis_id": IDENTIFIER, "display_name": TEXT, "espn_id": DIGITS},
    optional=dict.fromkeys(("position", "college_name", "headshot"), TEXT),
    incidental={
        **dict.fromkeys(("rookie_season", "last_season", "height", "weight"), COUNT),
        **dict.fromkeys(("draft_year", "draft_round", "draft_pick"), COUNT),
        **dict.fromkeys(("latest_team", "draft_team"), TEAM),
        **dict.fromkeys(("pff_id", "otc_id", "nfl_id"), DIGITS),
        "pfr_id": TEXT,
        "birth_date": DAY,
    },
    dates={"birth_date": DateHints("rookie_season")},
    unkept=(
        *("common_first_name", "first_name", "last_name", "short_name", "football_name", "suffix", "esb_id"),
        *("smart_id", "position_group", "ngs_position_group", "ngs_position", "college_conference", "jersey_number"),
        *("status", "ngs_status", "ngs_status_short_description", "years_of_experience", "pff_position", "pff_status"),
    ),
)
_PLAYER_COLUMNS = {
    "gsis_id": "player_id",
    "display_name": "name",
    "college_name": "college",
    "headshot": "headshot_url",
}
_TEAM_COLUMNS = {
    "team_abbr": "team",
    "team_name": "name",
    "team_nick": "nickname",
    "team_conf": "conference",
    "team_division": "division",
    "team_color": "color",
    "team_color2": "alternate_color",
}
TEAM_LAYOUT = Layout(
    required={"team_abbr": TEAM, "team_name": TEXT},
    optional={column: TEXT for column in _TEAM_COLUMNS if column != "team_abbr"},
    incidental={},
    unkept=(
        *("team_id", "team_color3", "team_color4", "team_logo_wikipedia", "team_logo_espn", "team_wordmark"),
        *("team_conference_logo", "team_league_logo", "team_logo_squared"),
    ),
)


def read_players(path: Path, name: str) -> tuple[pl.DataFrame, list[Held]]:
    table = read_table(path, name, PLAYER_LAYOUT)
    rows, omitted = _sound(table.rows, name, "gsis_id", "display_name")
    rows = rows.rename(_PLAYER_COLUMNS).with_columns(pl.col("latest_team").replace(SPELLINGS))
    return rows.select(*Player.model_fields), table.ignored + omitted


def read_teams(path: Path, name: str) -> tuple[pl.DataFrame, list[Held]]:
    rows = read_table(path, name, TEAM_LAYOUT).rows
    # Upstream has a row for LAR beside the one for LA, and both are kept.
    code, respelt = pl.col("team_abbr"), pl.col("team_abbr").replace(SPELLINGS)
    rows = rows.with_columns(pl.when(respelt.is_in(code.implode())).then(code).otherwise(respelt))
    rows, omitted = _sound(rows, name, "team_abbr", "team_name")
    return rows.rename(_TEAM_COLUMNS).select(*_TEAM_COLUMNS.values()), omitted


def _sound(rows: pl.DataFrame, name: str, key: str, title: str) -> tuple[pl.DataFrame, list[Held]]:
    for column in (key, title):
        rows = marked(rows, pl.col(column).is_null(), f"{column} is blank")
    faulty = rows.filter(pl.col(DEFECT).is_not_null()).select(detail(name, key), label=pl.lit("rows"))
    sound = rows.filter(pl.col(DEFECT).is_null()).unique(key, keep="last").sort(key)
    return sound, unreadable(name, omitted_by(faulty, "label"))
