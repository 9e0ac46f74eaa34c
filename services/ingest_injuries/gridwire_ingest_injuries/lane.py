"""From a season's certified file to its units."""

from collections.abc import Sequence

from gridwire_core.releases.assembly import Assembly, SeasonFiles
from gridwire_core.releases.sources import Certified
from gridwire_nfl.nflverse.datasets import FIRST_INJURY_SEASON, wanted
from gridwire_nfl.nflverse.injuries import read_injuries
from gridwire_schemas import topics
from gridwire_schemas.base import Lane
from gridwire_schemas.injuries import report_key
from gridwire_schemas.releases import Dataset
from gridwire_schemas.units import InjuryUnit


class InjuriesLane:
    name: Lane = "injuries"
    topic = topics.INGEST_INJURIES
    first_season = FIRST_INJURY_SEASON
    mapping_version = 2
    wanted = staticmethod(wanted)
    # Not the schedule, so that this lane works while the games lane's files do not. The publisher adds the game ids.
    datasets: Sequence[Dataset] = ("injuries",)
    switched_off: Sequence[Dataset] = ()

    def observe(self, season: int, first: Certified) -> None:
        """An injury file says nothing of which games exist."""

    def assemble(self, season: int, files: SeasonFiles, assembly: Assembly) -> None:
        file = files["injuries"]
        reports, unreadable = read_injuries(file.path, file.name, season)
        assembly.unreadable += unreadable
        for report in reports:
            assembly.add(report_key(season, report.week, report.team), InjuryUnit, report.model_dump_json().encode())
