"""The key of a run's records, which keeps them in order. Lanes that share a topic name themselves in it."""

from gridwire_core.clock import parse_seasons
from gridwire_schemas.base import TABLE_LANES


def run_key(lane: str, season: int) -> str:
    return f"{lane}/{season}" if lane in TABLE_LANES else str(season)


def lane_of(key: str) -> str:
    return key.rpartition("/")[0]


def season_of(key: str) -> int:
    (season,) = parse_seasons(key.rpartition("/")[2])
    return season
