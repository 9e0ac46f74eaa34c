"""The NFL's table datasets, each declared once."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from gridwire_core.files.tables import Layout
from gridwire_core.releases.datasets import TableDataset, TableFile, Units
from gridwire_nfl.league import NFL
from gridwire_nfl.nflverse import depth_charts, injuries, tables
from gridwire_nfl.nflverse.assets import wanted
from gridwire_nfl.relations.tables import NEXT_GEN

_dataset = partial(TableDataset, league=NFL, wanted=wanted, mapping_version=1)


def _file(layout: Layout, read: Callable[[Path, str, int], Units]) -> TableFile:
    return TableFile(lambda _season: layout, read)


INJURIES = _dataset(
    name="injuries",
    first_season=2009,
    mapping_version=3,
    files={"injuries": _file(injuries.LAYOUT, injuries.read_injuries)},
)
TABLE_DATASETS = (
    _dataset(name="rosters", first_season=2002, files={"rosters": _file(tables.ROSTER_LAYOUT, tables.read_rosters)}),
    _dataset(
        name="snap_counts",
        first_season=2012,
        files={"snap_counts": _file(tables.SNAP_LAYOUT, tables.read_snap_counts)},
    ),
    _dataset(
        name="depth_charts",
        first_season=2001,
        files={"depth_charts": TableFile(depth_charts.chart_layout, depth_charts.read_depth_charts)},
    ),
    _dataset(
        name="next_gen",
        first_season=2016,
        files={one.name: _file(tables.next_gen_layout(one), partial(tables.read_next_gen, one)) for one in NEXT_GEN},
    ),
    _dataset(
        name="charting",
        first_season=2022,
        files={"ftn_charting": _file(tables.CHARTING_LAYOUT, tables.read_charting)},
    ),
)
