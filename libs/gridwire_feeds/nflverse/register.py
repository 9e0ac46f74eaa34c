"""The players and the teams. A row that cannot be read is left out, since no game depends on it."""

from pathlib import Path

import polars as pl

from gridwire_feeds.nflverse.tables import COUNT, DAY, IDENTIFIER, TEXT, Layout, read_table
from gridwire_schemas.units import Player

PLAYER_LAYOUT = Layout(
    required={"gsis_id": TEXT, "display_name": TEXT, "espn_id": IDENTIFIER},
    optional={},
    incidental={
        **dict.fromkeys(("position", "latest_team", "college_name", "headshot"), TEXT),
        **dict.fromkeys(("rookie_season", "last_season"), COUNT),
        "birth_date": DAY,
    },
)
_TEAM_COLUMNS = {
    "team_abbr": "team",
    "team_name": "name",
    "team_nick": "nickname",
    "team_conf": "conference",
    "team_division": "division",
    "team_color": "color",
    "team_color2": "alternate_color",
}
TEAM_LAYOUT = Layout({"team_abbr": TEXT, "team_name": TEXT}, optional=dict.fromkeys(_TEAM_COLUMNS, TEXT), incidental={})


def read_players(path: Path, name: str) -> pl.DataFrame:
    names = {"gsis_id": "player_id", "display_name": "name", "college_name": "college", "headshot": "headshot_url"}
    table = read_table(path, name, PLAYER_LAYOUT).rename(names).drop_nulls("player_id")
    return table.unique("player_id", keep="last").sort("player_id").select(*Player.model_fields)


def read_teams(path: Path, name: str) -> pl.DataFrame:
    table = (
        read_table(path, name, TEAM_LAYOUT).rename(_TEAM_COLUMNS).filter(pl.col("team").str.contains("^[A-Z]{2,3}$"))
    )
    return table.unique("team", keep="last").sort("team").select(*_TEAM_COLUMNS.values())
