"""The manual's recipes, worked out again from nflverse's files. Each is given under its heading."""

import polars as pl

from tests.support.data import DATA, RELEASE, REVISIONS

col = pl.col
MORE = DATA / "nflverse/more"


def _read(path):
    return pl.read_csv(path, infer_schema_length=None)


def from_the_files():
    plays = _read(RELEASE / "pbp/play_by_play_2025.csv.gz")
    lines = _read(RELEASE / "stats_player/stats_player_week_2025.csv.gz").filter(season_type="REG")
    teams = _read(RELEASE / "stats_team/stats_team_week_2025.csv.gz").select("game_id", "team", of_team="targets")
    games = _read(RELEASE / "schedules/games.csv").filter(season=2025)
    snaps = _read(MORE / "snap_counts/snap_counts_2025.csv.gz").filter(game_type="REG")
    charted = _read(MORE / "ftn_charting/ftn_charting_2025.csv.gz")
    early = _read(REVISIONS / "schedules/games@2025-09-04.csv").filter(week=1)

    from_scrimmage = col("play_type").is_in(["run", "pass"])
    indoors, wind = col("roof").is_in(["dome", "closed"]), col("wind")
    weather = pl.when(indoors).then(pl.lit("indoors")).when(wind >= 15).then(pl.lit("windy"))
    weather = weather.when(wind < 15).then(pl.lit("calm")).otherwise(pl.lit("unknown"))
    return {
        "EPA per play": plays.filter((col("pass") + col("rush") > 0) & col("epa").is_not_null())
        .group_by("posteam")
        .agg(pl.len(), col("epa", "success").mean()),
        "Completion percentage over expected": plays.drop_nulls("cpoe")
        .group_by("passer_player_id")
        .agg(pl.len(), col("cpoe").mean())
        .filter(col("len") >= 30),
        "Target share": lines.drop_nulls("player_id")
        .join(teams, on=["game_id", "team"])
        .group_by("player_id")
        .agg(col("targets").sum(), share=col("targets").sum() / col("of_team").sum())
        .filter(col("targets") >= 50),
        "Snap share": snaps.with_columns(plays=col("offense_snaps").sum().over("game_id", "team") / 11)
        .filter(col("position").is_in(["RB", "HB", "WR", "TE"]))
        .group_by("pfr_player_id")
        .agg(col("offense_snaps").sum(), share=col("offense_snaps").sum() / col("plays").sum())
        .filter(col("offense_snaps") >= 300),
        "Red-zone use, without tries": plays.filter(col("yardline_100") <= 20, from_scrimmage, two_point_attempt=0)
        .group_by(who=pl.coalesce("receiver_player_id", "rusher_player_id"))
        .agg(col("rusher_player_id", "receiver_player_id").count())
        .drop_nulls("who"),
        "Fourth downs": plays.filter(from_scrimmage | col("play_type").is_in(["punt", "field_goal"]), down=4)
        .group_by("posteam")
        .agg(pl.len(), from_scrimmage.mean(), col("fourth_down_converted").sum()),
        "Rest": games.filter(game_type="REG")
        .group_by((col("home_rest") - col("away_rest")).sign())
        .agg(pl.len(), col("result").mean(), against=(col("result") - col("spread_line")).mean()),
        "Weather": games.group_by(weather).agg(
            pl.len(), col("total").mean(), over=(col("total") - col("total_line")).mean()
        ),
        "Play action": plays.filter(qb_dropback=1)
        .join(charted, left_on=["game_id", "play_id"], right_on=["nflverse_game_id", "nflverse_play_id"])
        .group_by("is_play_action")
        .agg(pl.len(), col("epa").mean()),
        "A backtest without leakage": early.select("game_id", "spread_line")
        .join(games.select("game_id", "result"), on="game_id")
        .with_columns(col("result") - col("spread_line")),
    }
