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
    incidental={"latest_team": TEAM, "rookie_season": COUNT, "last_season": COUNT, "birth_date": DAY},
    dates={"birth_date": DateHints("rookie_season")},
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
