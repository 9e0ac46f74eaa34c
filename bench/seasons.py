"""Whole seasons at their real size: 2025's real schedule and lines, with 32 real games' plays repeated to fill it."""

import gzip
from itertools import cycle
from pathlib import Path

import polars as pl

from bench.bench import Bench
from gridwire_nfl.play_agreement import SCRIMMAGE_PLAYS

LAST_SEASON = 2025


def full_seasons(bench: Bench, count: int) -> Path:
    """A flat folder. Earlier seasons are 2025 under other years. It has no players file, as the peers load none."""
    folder, release = bench.files / f"{count}-seasons", bench.data / "nflverse/release"
    if (folder / "games.csv").exists():
        return folder
    folder.mkdir(parents=True, exist_ok=True)
    schedule = _text(release / "schedules/games.csv")
    games, seasons = schedule.filter(season=str(LAST_SEASON)), range(LAST_SEASON - count + 1, LAST_SEASON + 1)
    teams = _text(release / "stats_team/stats_team_week_2025.csv.gz")
    players = _text(release / "stats_player/stats_player_week_2025.csv.gz")
    plays = _plays(_text(release / "pbp/play_by_play_2025.csv.gz"), games)
    tables = {
        "stats_player_week": players,
        "stats_team_week": teams,
        "play_by_play": _with_yards_of(teams, _with_players_of(players, plays)),
    }
    for season in seasons:
        for stem, table in tables.items():
            body = _moved(table, season).write_csv().encode()
            (folder / f"{stem}_{season}.csv.gz").write_bytes(gzip.compress(body, 4))
    others = schedule.filter(~pl.col("season").cast(int).is_in(seasons))
    pl.concat([others, *(_moved(games, season) for season in seasons)]).write_csv(folder / "games.csv")
    return folder


def _text(path: Path) -> pl.DataFrame:
    return pl.read_csv(path, infer_schema=False)


def _moved(table: pl.DataFrame, season: int) -> pl.DataFrame:
    table = table.with_columns(pl.col("game_id").str.replace("^2025", str(season)), season=pl.lit(str(season)))
    if "gameday" not in table.columns:
        return table
    return table.with_columns(pl.col("gameday").str.to_date().dt.offset_by(f"{season - LAST_SEASON}y").cast(str))


def _plays(real: pl.DataFrame, games: pl.DataFrame) -> pl.DataFrame:
    """Each game borrows a real one's plays, with its own teams and its own final score."""
    borrowed = []
    for game, plays in zip(games.iter_rows(named=True), cycle(real.partition_by("game_id")), strict=False):
        teams = {plays[f"{side}_team"][0]: game[f"{side}_team"] for side in ("home", "away")}
        scores = [
            (pl.col(column).cast(int) * int(game[f"{side}_score"]) // pl.col(column).cast(int).last()).fill_null(
                int(game[f"{side}_score"])
            )
            for side, column in (("home", "total_home_score"), ("away", "total_away_score"))
        ]
        sides = pl.col("posteam", "defteam", "home_team", "away_team").replace(teams)
        place = {"game_id": game["game_id"], "week": game["week"]}
        place["season_type"] = "REG" if game["game_type"] == "REG" else "POST"
        borrowed.append(plays.with_columns(*scores, sides, **{name: pl.lit(text) for name, text in place.items()}))
    return pl.concat(borrowed)


def _with_players_of(lines: pl.DataFrame, plays: pl.DataFrame) -> pl.DataFrame:
    """Gives each team's passes, runs, targets and kicks to its real leader in them, or the game would fail a check."""
    for role, stat in (("passer", "attempts"), ("rusher", "carries"), ("receiver", "targets"), ("kicker", "fg_att")):
        leader, column = pl.col("player_id").sort_by(pl.col(stat).cast(int)).last(), f"{role}_player_id"
        leaders = lines.group_by("game_id", posteam="team").agg(leader=leader)
        named = pl.when(pl.col(column).is_not_null()).then("leader").alias(column)
        plays = plays.join(leaders, ("game_id", "posteam"), "left", maintain_order="left")
        plays = plays.with_columns(named).drop("leader")
    return plays


def _with_yards_of(teams: pl.DataFrame, plays: pl.DataFrame) -> pl.DataFrame:
    """Spreads over each team's snaps what they lack of its real yards, or the game would fail its checks."""
    passing, rushing, sacked = (
        pl.col(name).cast(int) for name in ("passing_yards", "rushing_yards", "sack_yards_lost")
    )
    real = teams.select("game_id", posteam="team", real_yards=passing + rushing - sacked.abs())
    side = ("game_id", "posteam")
    is_snap = pl.col("play_type").is_in(SCRIMMAGE_PLAYS) & pl.col("down").is_not_null()
    yards = pl.col("yards_gained").cast(int)
    lacking = pl.col("real_yards") - yards.filter(is_snap).sum().over(side)
    snaps, nth = is_snap.sum().over(side), is_snap.cum_sum().over(side)
    share = lacking * nth // snaps - lacking * (nth - 1) // snaps
    spread = pl.when(is_snap).then(yards + share).otherwise(yards).cast(str)
    return plays.join(real, side, "left", maintain_order="left").with_columns(yards_gained=spread).drop("real_yards")
