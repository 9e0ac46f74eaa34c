"""Player and team lines, in the 114-column layout and the later ones."""

from pathlib import Path

import polars as pl

from gridwire_core.files.kinds import COUNT, FIGURE, IDENTIFIER, NAMES_SOMEBODY, NUMBER, TEAM, TEXT, Kind
from gridwire_core.files.omissions import detail
from gridwire_core.files.tables import DEFECT, Layout, marked, of_season, read_table
from gridwire_nfl.nflverse.placement import Part, sifted, with_games
from gridwire_nfl.nflverse.schedule import Schedule
from gridwire_nfl.parts import CHECKED_STATS, TACKLES
from gridwire_schemas.releases import Held
from gridwire_schemas.stats import Figures, PlayerFigures, PlayerLine, Stats, TeamLine

_STATS = {
    name: NUMBER if field.annotation == float | None else COUNT
    for name, field in Stats.model_fields.items()
    if name != "def_tackles_combined"
}
_REQUIRED = {"season": COUNT, "week": COUNT, "team": TEAM, **dict.fromkeys(CHECKED_STATS, COUNT)}
_OPTIONAL = {"game_id": IDENTIFIER, "season_type": IDENTIFIER, "opponent_team": TEAM, **_STATS}


def _figures(model: type[Figures]) -> dict[str, Kind]:
    return {name: FIGURE if field.annotation == float | None else TEXT for name, field in model.model_fields.items()}


PLAYER_LAYOUT = Layout(
    required={"player_id": IDENTIFIER, **_REQUIRED},
    optional={
        **_OPTIONAL,
        **dict.fromkeys(("fantasy_points", "fantasy_points_ppr"), NUMBER),
        **dict.fromkeys(("player_display_name", "player_name", "position"), TEXT),
    },
    incidental={**_figures(PlayerFigures), "position_group": TEXT, "headshot_url": TEXT},
)
TEAM_LAYOUT = Layout(required=_REQUIRED, optional={**_OPTIONAL, "timeouts": COUNT}, incidental=_figures(Figures))


def read_player_lines(path: Path, name: str, schedule: Schedule) -> Part:
    table = read_table(path, name, PLAYER_LAYOUT)
    rows = of_season(_without_pooled_rows(table.rows), name, schedule.season)
    # What has no letter is another column's value, such as an id.
    names = (pl.when(pl.col(name).str.contains(r"\p{L}")).then(name) for name in ("player_display_name", "player_name"))
    rows = rows.with_columns(name=pl.coalesce(names))
    rows = marked(rows, pl.col("player_id").is_null(), "player_id is blank")
    is_placeholder = ~pl.col("player_id").str.contains(NAMES_SOMEBODY) & pl.col("player_display_name").is_not_null()
    rows = marked(rows, is_placeholder, "player_id is zero")
    rows = marked(_checked(rows, "player_id", schedule), _in_two_games(), "this player_id is in two games of one week")
    part = sifted(rows, name, detail(name, "player_id", "name", "team"))
    return _sorted(part, "player_id", list(PlayerLine.model_fields), table.ignored)


def read_team_lines(path: Path, name: str, schedule: Schedule) -> Part:
    table = read_table(path, name, TEAM_LAYOUT)
    rows = of_season(table.rows, name, schedule.season)
    part = sifted(_checked(rows, "team", schedule), name, detail(name, "team"))
    return _sorted(part, "team", list(TeamLine.model_fields), table.ignored)


def _in_two_games() -> pl.Expr:
    """Two games that share a team are one game under two ids, which the publisher holds as such."""
    week = ("player_id", "week")
    return pl.all_horizontal(pl.col("game_id", "team", "opponent_team").drop_nulls().n_unique().over(week) > 1)


def _without_pooled_rows(rows: pl.DataFrame) -> pl.DataFrame:
    """Each week has one row that pools the uncredited penalties, tackles and safeties of all its games.

    It has no id, display name or position, and its short name is blank or "Team". Any second one is a player's.
    """
    blank = pl.all_horizontal(pl.col("player_id", "player_display_name", "position", DEFECT).is_null())
    nameless = blank & (pl.col("player_name").fill_null("Team") == "Team") & pl.col("week").is_not_null()
    candidates = rows.select("week", "penalties", nameless=nameless).with_row_index().filter("nameless")
    by_penalties = candidates.sort("penalties", descending=True, nulls_last=True, maintain_order=True)
    pooled = by_penalties.unique("week", keep="first")["index"]
    return rows.filter(~pl.int_range(pl.len(), dtype=pl.UInt32).is_in(pooled.implode()))


def _checked(rows: pl.DataFrame, key: str, schedule: Schedule) -> pl.DataFrame:
    rows = with_games(marked(rows, pl.col("team").is_null(), "team is blank"), schedule, "team", "opponent_team")
    # Even equal rows are both left out, since one of them may have been written over someone else's.
    rows = marked(rows, pl.struct("game_id", key).is_duplicated(), f"this {key} has more than one row")
    tackles = pl.sum_horizontal(pl.col(TACKLES).cast(pl.Int32), ignore_nulls=False)
    rows = marked(rows, tackles.abs() >= 2**15, pl.format("its tackles add up to {}", tackles))
    return rows.with_columns(def_tackles_combined=tackles)


def _sorted(part: Part, key: str, fields: list[str], ignored: list[Held]) -> Part:
    return Part(part.rows.select("game_id", *fields).sort("game_id", key), part.left_out, ignored + part.unreadable)
