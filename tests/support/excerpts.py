"""A few real games, as rows that a test can change."""

import copy
import csv
import gzip
from functools import cache

from gridwire_local.simulator.nflverse import Tables
from tests.support.data import RELEASE

_FILES = {
    "schedule": "schedules/games.csv",
    "player_stats": "stats_player/stats_player_week_2025.csv.gz",
    "team_stats": "stats_team/stats_team_week_2025.csv.gz",
    "plays": "pbp/play_by_play_2025.csv.gz",
}


def rows_of(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@cache
def _rows(dataset):
    return [row for row in rows_of(RELEASE / _FILES[dataset]) if row["game_id"].startswith("2025")]


def excerpt(*game_ids):
    """Each id may be the start of several."""
    rows = {name: [copy.copy(row) for row in _rows(name) if row["game_id"].startswith(game_ids)] for name in _FILES}
    return Tables(2025, rows)


def first_weeks():
    return excerpt("2025_01", "2025_02")
