"""Reading the table lanes' files."""

import csv
import io
from datetime import UTC, datetime, timedelta

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridwire_core.feeds.failures import ChangedLayout, NotFound
from gridwire_core.packing import unpacked
from gridwire_local.simulator.nflverse import as_csv
from gridwire_local.simulator.team_tables import team_tables
from gridwire_nfl.datasets import TABLE_DATASETS
from tests.support.saving import SAVERS

FILES = {name: file for lane in TABLE_DATASETS for name, file in lane.files.items()}


def read(folder, dataset, body, season=2025, name="file.csv"):
    (folder / name).write_bytes(body)
    return FILES[dataset].read(folder / name, name, season)


def rows_in(unit):
    return list(csv.DictReader(io.StringIO(unpacked(unit.rows).decode()), list(unit.rows.filled)))


@pytest.mark.parametrize("dataset", ["rosters", "snap_counts", "depth_charts", "ngs_passing", "ftn_charting"])
def test_a_file_gives_the_same_units_however_it_was_saved_or_sorted(league, tmp_path, dataset):
    rows = team_tables(league, league.matches).rows[dataset]
    clean, parquet = read(tmp_path, dataset, as_csv(rows)), io.BytesIO()
    pl.read_csv(as_csv(rows), try_parse_dates=True).write_parquet(parquet)

    assert (len(clean[0]) > 2, clean[1]) == (True, [])
    assert read(tmp_path, dataset, as_csv(rows[::-1] + rows[:9])) == clean
    assert read(tmp_path, dataset, parquet.getvalue(), name="file.parquet") == clean
    header, *cells = csv.reader(io.StringIO(as_csv(rows).decode()))
    for save in SAVERS:
        assert read(tmp_path, dataset, save(header, cells)) == clean, save.__name__


@pytest.mark.parametrize(
    ("dataset", "error"), [("rosters", ChangedLayout), ("depth_charts", ChangedLayout), ("ngs_passing", NotFound)]
)
def test_another_seasons_file_loads_nothing(league, tmp_path, dataset, error):
    with pytest.raises(error, match=r"202[56]"):
        read(tmp_path, dataset, as_csv(team_tables(league, league.matches).rows[dataset]), season=2026)


@given(
    charts=st.lists(st.lists(st.sampled_from(["A", "B", "C", None]), min_size=1, max_size=3), min_size=1, max_size=6)
)
def test_any_days_depth_chart_can_be_had_from_the_changes(tmp_path_factory, charts):
    times = [datetime(2025, 9, 1, tzinfo=UTC) + timedelta(days=number) for number in range(len(charts))]
    rows = [
        {"dt": f"{time:%Y-%m-%dT%H:%M:%SZ}", "team": "GB", "gsis_id": player, "pos_slot": 1, "pos_rank": rank}
        for time, chart in zip(times, charts, strict=True)
        for rank, player in enumerate(chart)
    ]

    (unit,) = read(tmp_path_factory.mktemp("charts"), "depth_charts", as_csv(rows))[0].values()

    slots = sorted(rows_in(unit), key=lambda slot: slot["pos_rank"])
    spans = [(datetime.fromisoformat(s["dt"]), datetime.fromisoformat(s["until"] or "2099-01-01T00Z")) for s in slots]
    for time, chart in zip(times, charts, strict=True):
        standing = [slot for slot, (start, end) in zip(slots, spans, strict=True) if start <= time < end]
        assert [slot["gsis_id"] or None for slot in standing] == chart
    assert len(slots) == sum(
        before[rank : rank + 1] != [player]
        for before, chart in zip([[], *charts], charts, strict=False)
        for rank, player in enumerate(chart)
    )


@pytest.mark.parametrize("damage", [lambda day: day[:3], lambda day: [day[0] | {"pos_rank": None}, *day[1:]]])
def test_a_days_chart_that_lacks_rows_ends_no_slot(league, tmp_path, damage):
    rows = [row for row in team_tables(league, []).rows["depth_charts"] if row["team"] == "GB"]
    new_day = [row | {"dt": "2025-10-01T07:00:00Z"} for row in rows if row["dt"] == rows[0]["dt"]]

    units, held = read(tmp_path, "depth_charts", as_csv(rows + damage(new_day)))

    assert (units, [one.unit for one in held]) == (
        read(tmp_path, "depth_charts", as_csv(rows))[0],
        ["file.csv/GB, 2025-10-01 07:00"],
    )
