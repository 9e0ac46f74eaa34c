"""A league's official lanes, by name."""

from gridwire_core.releases.feeds import Upstream
from gridwire_core.settings import Settings
from gridwire_ingest_games.lane import GamesLane
from gridwire_leagues.feeds import feeds_of
from gridwire_nfl.datasets import INJURIES, TABLE_DATASETS
from gridwire_schemas.base import NFL


def official_lanes(settings: Settings) -> dict[str, Upstream]:
    if settings.league != NFL:
        return dict(feeds_of(settings.league).official)
    return {lane.name: Upstream(lane) for lane in (GamesLane.of(settings), INJURIES, *TABLE_DATASETS)}
