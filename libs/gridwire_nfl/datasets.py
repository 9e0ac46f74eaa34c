"""The NFL's table datasets, each declared once."""

from gridwire_core.releases.datasets import TableDataset
from gridwire_nfl.league import NFL
from gridwire_nfl.nflverse.assets import wanted
from gridwire_nfl.nflverse.injuries import read_injuries
from gridwire_schemas import topics
from gridwire_schemas.injuries import report_key
from gridwire_schemas.units import InjuryUnit

INJURIES = TableDataset[InjuryUnit](
    name="injuries",
    league=NFL,
    topic=topics.INGEST_INJURIES,
    first_season=2009,
    mapping_version=2,
    dataset="injuries",
    wanted=wanted,
    read=read_injuries,
    unit_name=lambda report: report_key(report.season, report.week, report.team),
)
TABLE_DATASETS = (INJURIES,)
