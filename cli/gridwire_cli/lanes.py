"""The official lanes, by name."""

from gridwire_core.releases.assembly import OfficialLane
from gridwire_core.settings import Settings
from gridwire_ingest_games.lane import GamesLane
from gridwire_nfl.datasets import INJURIES, TABLE_DATASETS


def official_lanes(settings: Settings) -> dict[str, OfficialLane]:
    lanes: list[OfficialLane] = [GamesLane.of(settings), INJURIES, *TABLE_DATASETS]
    return {lane.name: lane for lane in lanes}
