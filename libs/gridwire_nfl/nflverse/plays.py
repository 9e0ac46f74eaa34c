"""Plays, from a tenth of the file's 372 columns."""

from pathlib import Path

import polars as pl

from gridwire_core.files.kinds import CLOCK, COUNT, FLAG, IDENTIFIER, INTEGER, NUMBER, ORDINAL, PROSE, TEAM, TEXT
from gridwire_core.files.omissions import detail
from gridwire_core.files.tables import DEFECT, Layout, marked, of_season, read_table
from gridwire_nfl.nflverse.drives import drives_of, with_drive_numbers
from gridwire_nfl.nflverse.placement import Part, sifted, with_games
from gridwire_nfl.nflverse.schedule import Schedule
from gridwire_schemas.games import Play

LAYOUT = Layout(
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
        **dict.fromkeys(("epa", "home_wp"), NUMBER),
        "order_sequence": ORDINAL,
        **dict.fromkeys(("time", "drive_time_of_possession"), CLOCK),
        **dict.fromkeys(("drive", "drive_play_count", "ydsnet"), COUNT),
    },
)


def read_plays(path: Path, name: str, schedule: Schedule) -> tuple[Part, pl.DataFrame]:
    """The plays, and the drives of those that can be read."""
    table = read_table(path, name, LAYOUT)
    rows = with_games(of_season(table.rows, name, schedule.season), schedule, "posteam", "defteam")
    rows = marked(rows, pl.col("play_id").is_null(), "play_id is blank")
    is_first = pl.struct("game_id", "play_id", pl.col(DEFECT).is_null()).is_first_distinct()
    part = sifted(marked(rows, ~is_first, "an earlier row has this play_id"), name, detail(name, "play_id"))
    # Never by play id, which steps back after timeouts. Older seasons lack the sequence, and keep the file's order.
    sequenced = pl.col("order_sequence").is_not_null().all().over("game_id")
    rows = part.rows.sort("game_id", pl.when(sequenced).then("order_sequence"), maintain_order=True).with_columns(
        sequence=pl.int_range(1, pl.len() + 1, dtype=pl.Int32).over("game_id"),
        ydstogo=pl.when(pl.col("down").is_not_null()).then("ydstogo"),
    )
    rows = with_drive_numbers(rows.rename({"desc": "description", "time": "clock", "sp": "scoring"}))
    plays = Part(rows.select("game_id", *Play.model_fields), part.left_out, table.ignored + part.unreadable)
    return plays, drives_of(rows)
