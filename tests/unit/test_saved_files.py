"""A folder as people save it gives the clean one's units, or a message that names the file and the cause."""

import csv
import gzip
import io
from datetime import date

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridwire_core.feeds.failures import FeedError
from gridwire_core.files import columns, delimited, kinds
from gridwire_core.files.dates import read_days
from gridwire_local.simulator import nflverse
from gridwire_nfl.nflverse.schedule import read_schedule
from tests.support.assembly import sent_from
from tests.support.data import DATA, needs_real_data
from tests.support.runs import units_of
from tests.support.saving import SAVERS, written


def saved(tables, folder, save):
    folder.mkdir()
    for _, name, body in tables.files():
        header, *rows = csv.reader(io.StringIO((gzip.decompress(body) if name.endswith(".gz") else body).decode()))
        (folder / name.removesuffix(".gz")).write_bytes(save(header, rows))
    return folder


@pytest.fixture
def clean(tables, tmp_path):
    tables.rows["player_stats"][0]["player_display_name"] = 'Zoë "Z" O\'Test, Jr.'
    return units_of(tables.save(tmp_path / "clean"))


@pytest.mark.parametrize("save", SAVERS)
def test_a_saved_folder_gives_the_same_units(tables, clean, tmp_path, monkeypatch, save):
    monkeypatch.setattr(delimited, "_BLOCK_BYTES", 8000)
    monkeypatch.setattr(columns, "BATCH_CELLS", 6000)

    assert units_of(saved(tables, tmp_path / "saved", save)) == clean


def test_files_as_upstream_writes_them_never_take_the_slow_path(tables, tmp_path, monkeypatch):
    left_over = []
    tables.rows["players"][0]["display_name"] = 'Two\n"lines"'
    monkeypatch.setattr(delimited, "_loose_rows", lambda lines, *_: left_over.append(list(lines)) or ())

    units_of(tables.save(tmp_path))

    assert left_over == [[]] * 6


def test_stray_quotation_marks_join_no_rows(tables, clean, tmp_path):
    for row in tables.rows["players"]:
        row["reach"] = "INCHES"
    path = tables.save(tmp_path / "saved") / "players/players.csv"
    path.write_bytes(path.read_bytes().replace(b"INCHES", b'74"'))

    assert units_of(tmp_path / "saved") == clean


def test_parquet_gives_the_same_units(tables, clean, tmp_path):
    for _, name, body in tables.files():
        pl.read_csv(body, infer_schema_length=None).write_parquet(tmp_path / f"{name.partition('.')[0]}.parquet")

    assert units_of(tmp_path) == clean


def test_the_layout_without_game_ids_gives_the_same_units(tables, clean, tmp_path):
    for row in tables.rows["player_stats"] + tables.rows["team_stats"]:
        del row["game_id"]

    assert units_of(tables.save(tmp_path / "older")) == clean


def with_days(tables, form, *days, weekdays=False):
    """The three weeks are played on these days of September 2025."""
    for row in tables.rows["schedule"]:
        day = date(2025, 9, days[row["week"] - 1])
        row.update(gameday=form.format(day), weekday=f"{day:%A}" if weekdays else None)


def days_in(folder):
    sent = sent_from(folder)
    assert (sent.failure, sent.unreadable) == (None, {})
    return sorted({game.gameday for game in sent.sightings.values()})


@pytest.mark.parametrize(
    "form",
    [
        *("{0.month}/{0.day}/{0.year}", "{:%d/%m/%Y}", "{:%d.%m.%y}", "{:%m/%d/%y}", "{:%Y/%m/%d}", "{:%Y%m%d}"),
        *("{0.day} {0:%b %Y}", "{:%d-%b-%y}", "{:%A, %B %d, %Y}", "{:%Y-%m-%dT00:00:00Z}", "{:%m/%d/%Y 12:00:00 AM}"),
    ],
)
@pytest.mark.parametrize(("days", "weekdays"), [((4, 7, 21), False), ((4, 7, 11), True)], ids=["a 21st", "weekdays"])
def test_local_dates_are_settled_by_other_dates_or_by_weekdays(tables, tmp_path, form, days, weekdays):
    with_days(tables, form, *days, weekdays=weekdays)

    assert days_in(tables.save(tmp_path)) == [date(2025, 9, day) for day in days]


def test_one_stale_weekday_does_not_turn_its_date_round(tables, tmp_path):
    with_days(tables, "{:%m/%d/%Y}", 4, 7, 21, weekdays=True)
    tables.rows["schedule"][0]["weekday"] = f"{date(2025, 4, 9):%A}"

    assert days_in(tables.save(tmp_path)) == [date(2025, 9, day) for day in (4, 7, 21)]


def test_a_date_that_nothing_settles_is_refused_with_its_line_value_and_fix(tables, tmp_path):
    with_days(tables, "{:%m/%d/%Y}", 9, 10, 11)

    assert sent_from(tables.save(tmp_path)).failure.detail == (
        "games.csv, line 4: gameday is '09/10/2025', which could be 2025-09-10 or 2025-10-09. "
        "Write the dates as YYYY-MM-DD."
    )


@given(st.lists(st.dates(date(1950, 1, 1), date(2026, 12, 31)), min_size=1, max_size=4), st.booleans(), st.booleans())
def test_a_date_is_read_right_or_refused(days, day_first, weekdays):
    form = "{:%d/%m/%y}" if day_first else "{:%m/%d/%y}"
    rows = pl.DataFrame({"day": [form.format(day) for day in days], "weekday": [f"{day:%a}" for day in days]})
    weekday = pl.col("weekday") if weekdays else pl.lit(None, pl.String)
    try:
        read = read_days(rows.with_row_index(delimited.LINE), "file", "day", weekday, pl.lit(2026))
    except FeedError:
        assert all(day.day <= 12 for day in days)
    else:
        assert read.to_list() == days


@pytest.mark.parametrize(
    ("kind", "readings"),
    [
        (kinds.INTEGER, {"1,234": 1234, "1 234": 1234, "\u22127": -7, "(7)": -7, "7-": -7, "+7": 7, "7,0": 7}),
        (kinds.INTEGER, {"1.000": None, "1.234": None, "7,5": None, "\uff17": 7, "1000.0": 1000}),
        (kinds.NUMBER, {"8,5": 8.5, "-1,234": -1.234, "1e308": 1e308, "inf": None}),
        (kinds.CLOCK, {"8:20 PM": "20:20", "12:05:00 am": "00:05", "9:30": "09:30", "20:20:00": "20:20", "20": None}),
        (kinds.DIGITS, {"401772510.0": "401772510", "401,772,510": "401772510", "4.01773E+08": None}),
    ],
)
def test_values_are_read_as_people_write_them_and_never_guessed(kind, readings):
    respelt = pl.DataFrame({"text": list(readings)}).select(kind.respelt(pl.col("text")))

    assert respelt.select(kind.read(pl.first())).to_series().to_list() == list(readings.values())


@pytest.mark.parametrize(
    ("save", "cause"),
    [
        (lambda header, rows: written(rows), "A header must name them"),
        (lambda header, rows: written([header, *rows]).decode().encode("utf-16"), "not UTF-8"),
        (lambda header, rows: written([header, *rows]).rpartition(b",")[0], "cut short"),
        (lambda header, rows: written([header, [*rows[0], "extra"], *rows[1:]]), "line 2: it has"),
        (lambda header, rows: written([header, rows[0], [*rows[1], ""], *rows[2:]]), "line 3: it has"),
        (lambda header, rows: written([header, *rows]).replace(b",Home", b',"Home', 1), "damaged"),
        (lambda header, rows: written([*row, row[0].upper()] for row in (header, *rows)), "more than one column named"),
        (lambda header, rows: b"", "is empty"),
    ],
    ids=["no header", "utf-16", "cut", "long row", "one row ends blank", "open quote", "repeated column", "empty"],
)
def test_an_ambiguous_file_is_refused_by_name_and_cause(tables, tmp_path, save, cause):
    with pytest.raises(FeedError, match=f"^games.csv.*{cause}"):
        units_of(saved(tables, tmp_path / "saved", save))


@needs_real_data
def test_every_saved_schedule_gives_the_rows_of_the_clean_one():
    read = {path.parent.name: read_schedule(path, path.name, 2025) for path in DATA.glob("saved/*/games.csv")}

    assert (len(read), len(read["clean"].games)) == (11, 20)
    assert [form for form, schedule in read.items() if schedule != read["clean"]] == []


def test_a_file_of_another_season_is_refused(tables, tmp_path):
    (tables.save(tmp_path) / "stats_team/stats_team_week_2025.csv").write_bytes(
        nflverse.as_csv([row | {"season": 2024} for row in tables.rows["team_stats"]])
    )

    with pytest.raises(FeedError, match="holds rows of the 2024 season"):
        units_of(tmp_path)
