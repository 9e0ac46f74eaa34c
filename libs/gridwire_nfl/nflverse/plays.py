"""Plays: the few columns that a game's event carries, and all 372 for `nfl.pbp`."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

import polars as pl

from gridwire_core.files.kinds import (
    CLOCK,
    COUNT,
    FIGURE,
    FLAG,
    IDENTIFIER,
    INTEGER,
    NAMES_SOMEBODY,
    ORDINAL,
    PROSE,
    TEAM,
    TEXT,
    kinds_of,
    rounded,
)
from gridwire_core.files.limits import Limits
from gridwire_core.files.omissions import detail
from gridwire_core.files.packed_rows import packed_groups
from gridwire_core.files.tables import DEFECT, DateHints, Layout, marked, of_season, read_table
from gridwire_nfl.nflverse.drives import drives_of, with_drive_numbers
from gridwire_nfl.nflverse.placement import Part, sifted, with_games
from gridwire_nfl.nflverse.schedule import Schedule
from gridwire_nfl.relations.pbp import PBP, PLAY_FIELDS
from gridwire_nfl.teams import schedule_code
from gridwire_schemas.games import Play
from gridwire_schemas.units import PackedRows

_CORE = Layout(
    required={
        **dict.fromkeys(("qtr", "fixed_drive", "total_home_score", "total_away_score"), COUNT),
        "game_id": IDENTIFIER,
        "play_id": INTEGER,
        "desc": PROSE,
        "posteam": TEAM,
    },
    optional={
        **dict.fromkeys(("season", "week", "down", "ydstogo", "yardline_100", "yards_gained"), COUNT),
        **dict.fromkeys(("season_type", "passer_player_id", "rusher_player_id", "receiver_player_id"), IDENTIFIER),
        **dict.fromkeys(("play_type", "fixed_drive_result", "drive_start_yard_line", "drive_end_transition"), TEXT),
        **dict.fromkeys(("sp", "touchdown", "first_down", "penalty", "interception", "fumble_lost"), FLAG),
        **dict.fromkeys(("defteam", "home_team"), TEAM),
    },
    incidental={
        **dict.fromkeys(("epa", "home_wp"), FIGURE),
        **dict.fromkeys(("td_player_id", "kicker_player_id"), IDENTIFIER),
        "order_sequence": ORDINAL,
        **dict.fromkeys(("time", "drive_time_of_possession"), CLOCK),
        **dict.fromkeys(("drive", "drive_play_count", "ydsnet"), COUNT),
    },
)
_SCORER = (
    pl.when(pl.col("touchdown"))
    .then("td_player_id")
    .when(pl.col("sp") & pl.col("play_type").is_in(["field_goal", "extra_point"]))
    .then("kicker_player_id")
)
_PLAYER_IDS = [column for column in _CORE.columns if column.endswith("_player_id")]
_NAMES_A_TEAM = re.compile("posteam|defteam|side_of_field|.*_team")
_OTHERS = {column: kind for column, kind in kinds_of(PBP.columns).items() if column not in _CORE.columns}
CORE_LAYOUT = replace(_CORE, unkept=_OTHERS)
WHOLE_LAYOUT = replace(
    _CORE, carried=_OTHERS, dates={"game_date": DateHints("season")}, limits=Limits(100_000, 160 * 2**20)
)


@dataclass(frozen=True)
class Plays:
    part: Part
    drives: pl.DataFrame
    pbp: dict[str, PackedRows]
    """By game. Empty unless the layout is the whole one."""


def read_plays(path: Path, name: str, schedule: Schedule, layout: Layout) -> Plays:
    table = read_table(path, name, layout)
    # The other columns stand aside, so that no sorting or filtering copies them.
    present = set(table.rows.columns)
    others = table.rows.select(column for column in layout.carried if column in present)
    rows = table.rows.drop(others.columns).with_row_index("_row")
    rows = rows.with_columns(
        pl.when(pl.col(column).str.contains(NAMES_SOMEBODY)).then(column) for column in _PLAYER_IDS
    )
    rows = with_games(of_season(rows, name, schedule.season), schedule, "posteam", "defteam")
    rows = marked(rows, pl.col("play_id").is_null(), "play_id is blank")
    is_first = pl.struct("game_id", "play_id", pl.col(DEFECT).is_null()).is_first_distinct()
    part = sifted(marked(rows, ~is_first, "an earlier row has this play_id"), name, detail(name, "play_id"))
    pbp = _packed(part.rows, others, schedule.season) if layout.carried else {}
    # Never by play id, which steps back after timeouts. Older seasons lack the sequence, and keep the file's order.
    sequenced = pl.col("order_sequence").is_not_null().all().over("game_id")
    rows = part.rows.sort("game_id", pl.when(sequenced).then("order_sequence"), maintain_order=True).with_columns(
        sequence=pl.int_range(1, pl.len() + 1, dtype=pl.Int32).over("game_id"),
        ydstogo=pl.when(pl.col("down").is_not_null()).then("ydstogo"),
        epa=rounded(pl.col("epa")),
        home_wp=rounded(pl.col("home_wp")),
        scorer_player_id=_SCORER,
    )
    rows = with_drive_numbers(rows.rename(PLAY_FIELDS))
    plays = Part(rows.select("game_id", *Play.model_fields), part.left_out, table.ignored + part.unreadable)
    return Plays(plays, drives_of(rows), pbp)


def _packed(sound: pl.DataFrame, others: pl.DataFrame, season: int) -> dict[str, PackedRows]:
    """With upstream's own values, but for teams, which have the season's code as in every other table."""
    core = sound.with_columns(
        pl.col(pl.Boolean).cast(pl.Int8),
        season=pl.lit(season, pl.Int16),
        week=pl.col("game_id").str.slice(5, 2).cast(pl.Int16),
        drive_time_of_possession=pl.col("drive_time_of_possession").str.strip_prefix("0"),
    ).select(list(_CORE.columns))
    if others.width:
        core = core.hstack(others if others.height == sound.height else others[sound["_row"]])
    teams = [column for column in core.columns if _NAMES_A_TEAM.fullmatch(column)]
    core = core.with_columns(_in_own_codes(core[column], season) for column in teams)
    return {game_id: rows for (game_id,), rows in packed_groups(core, PBP.scope)}


def _in_own_codes(teams: pl.Series, season: int) -> pl.Series:
    codes = {code: schedule_code(code.upper(), season) for code in teams.drop_nulls().unique()}
    return teams if all(code == own for code, own in codes.items()) else teams.cast(pl.String).replace(codes)
