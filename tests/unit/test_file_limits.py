"""A file past a limit is a typed failure, however small it is on disk."""

import gzip
import sys

import polars as pl
import pytest

from gridwire_core.files import delimited, parquet
from gridwire_ingest_games.lane import GamesLane
from gridwire_local.simulator.nflverse import as_csv
from gridwire_nfl.nflverse.assets import MAX_GAMES
from gridwire_schemas.releases import Held
from tests.support.assembly import sent_from


def failure_with(tables, folder, name, body):
    """With this in place of the plays."""
    (tables.save(folder) / "pbp/play_by_play_2025.csv.gz").unlink()
    (folder / "pbp" / name).write_bytes(body)
    return str(sent_from(folder).failure)


def test_nine_thousand_malformed_schedule_rows_are_too_many(tables, tmp_path):
    row = tables.rows["schedule"][0]
    tables.rows["schedule"] += [row | {"game_id": f"2025_{number}"} for number in range(9000)]

    sent = sent_from(tables.save(tmp_path))

    assert str(sent.failure) == "too_large: games.csv has 9,006 rows for the 2025 season, and the limit is 600"


def test_the_most_malformed_rows_that_are_allowed_fit_one_opening(tables, tmp_path):
    row, room = tables.rows["schedule"][0], MAX_GAMES - len(tables.rows["schedule"])
    tables.rows["schedule"] += [row | {"game_id": f"{n:040}", "week": "\U0001f3c8" * 99} for n in range(room // 2)]
    tables.rows["schedule"] += [row | {"game_id": f"{n:039}", "game_type": "X" * 40} for n in range(room // 2)]

    sent = sent_from(tables.save(tmp_path))

    assert (sent.failure, len(sent.unreadable)) == (None, room)


def test_rows_of_thousands_of_games_that_do_not_exist_are_counted(tables, tmp_path):
    line = tables.rows["team_stats"][0]
    tables.rows["team_stats"] += [line | {"game_id": f"{year}_09_AA_BB", "week": 9} for year in range(3000, 6000)]

    sent = sent_from(tables.save(tmp_path))

    assert (sent.failure, len(sent.unreadable)) == (None, 20)
    assert sent.unreadable["stats_team_week_2025.csv"].endswith("and 2,981 more rows")


def test_thousands_of_injury_reports_are_too_many(tables, tmp_path):
    row, letters = tables.rows["injuries"][0], "ABCDEFGHIJ"
    teams = [f"X{first}{second}" for first in letters for second in letters]
    tables.rows["injuries"] = [
        row | {"team": team, "week": week, "gsis_id": f"00-{week}"} for team in teams for week in range(1, 19)
    ]

    assert "too_large: injuries_2025.csv has 1,800 reports" in str(
        sent_from(tables.save(tmp_path), lane="injuries").failure
    )


def exploding_parquet(tables, path, dtype):
    plays = (
        pl.read_csv(as_csv(tables.rows["plays"]), infer_schema=False).head(1).with_columns(desc=pl.lit("x" * 20_000))
    )
    plays.with_columns(pl.col("desc").cast(dtype))[[0] * 100_000].write_parquet(path)
    return path.read_bytes()


@pytest.mark.parametrize("dtype", [pl.String, pl.Categorical])
def test_a_parquet_dictionary_that_stands_for_gigabytes_is_too_large(tables, tmp_path, dtype):
    body = exploding_parquet(tables, tmp_path / "made", dtype)

    failure = failure_with(tables, tmp_path, "play_by_play_2025.parquet", body)

    assert len(body) < 200_000
    assert failure.startswith("too_large: play_by_play_2025.parquet has more than 167,772,160 bytes")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the ceiling")
def test_a_parquet_page_that_unpacks_past_the_ceiling_ends_only_its_own_process(tables, tmp_path, monkeypatch):
    monkeypatch.setattr(parquet, "_MEMORY_BYTES", 200 * 2**20)
    pl.DataFrame({"desc": ["x" * 200_000_000]}).write_parquet(tmp_path / "made", statistics=False)

    failure = failure_with(tables, tmp_path, "play_by_play_2025.parquet", (tmp_path / "made").read_bytes())

    assert failure.startswith("too_large: play_by_play_2025.parquet takes more than")


def test_parquet_that_outlasts_its_time_is_too_large(tables, tmp_path, monkeypatch):
    monkeypatch.setattr(parquet, "_SECONDS", 0)

    assert failure_with(tables, tmp_path, "play_by_play_2025.parquet", b"PAR1").startswith("too_large")


def test_parquet_whose_floats_have_rounded_its_ids_is_refused(tables, tmp_path):
    rows = pl.DataFrame(tables.rows["plays"], infer_schema_length=None)
    rows.with_columns(old_game_id=pl.lit(2025090401, pl.Float32)).write_parquet(tmp_path / "made")

    failure = failure_with(tables, tmp_path, "play_by_play_2025.parquet", (tmp_path / "made").read_bytes())

    assert "old_game_id is saved as 32-bit floats" in failure


def test_damaged_parquet_is_corrupt(tables, tmp_path):
    failure = failure_with(tables, tmp_path, "play_by_play_2025.parquet", b"PAR1" + b"\xff" * 99 + b"PAR1")

    assert failure.startswith("corrupt: play_by_play_2025.parquet is damaged")


@pytest.mark.parametrize(
    ("filler", "times", "cause"),
    [
        (b"\n", 300_000, "more than 100,000 lines"),
        (b"x", 9_000_000, "a row of more than 2,097,152 bytes"),
        (b'"\n",', 9_000_000, "more than 100,000 lines"),
        (b'"' + b"x" * 1000 + b'\n",', 9000, "a row of more than 2,097,152 bytes"),
        (None, 170, "more than 167,772,160 bytes in the columns that are read"),
    ],
    ids=["blank lines", "one line", "one row of many lines", "one row of long lines", "long texts"],
)
def test_a_small_gzip_that_stands_for_too_much_is_refused(tables, tmp_path, filler, times, cause):
    header, row = as_csv([tables.rows["plays"][0] | {"desc": "x" * 1_000_000}]).splitlines(keepends=True)
    body = gzip.compress(header) + gzip.compress((filler or row) * times, 1)

    failure = failure_with(tables, tmp_path, "play_by_play_2025.csv.gz", body)

    assert failure.startswith("too_large: play_by_play_2025.csv.gz has ")
    assert cause in failure


def test_a_file_that_unpacks_past_the_limit_is_refused(tables, tmp_path, monkeypatch):
    monkeypatch.setattr(delimited, "MAX_UNPACKED_BYTES", 30_000)

    failure = sent_from(tables.save(tmp_path)).failure

    assert str(failure) == "too_large: play_by_play_2025.csv.gz unpacks to more than 30,000 bytes"


@pytest.mark.parametrize("step", ["observe", "assemble"])
@pytest.mark.parametrize("error", [OverflowError, pl.exceptions.PanicException])
def test_a_reader_that_breaks_fails_the_run_and_not_the_lane(tables, tmp_path, monkeypatch, step, error):
    def broken(*_):
        raise error("unforeseen")

    monkeypatch.setattr(GamesLane, step, broken)

    assert str(sent_from(tables.save(tmp_path)).failure).endswith(f"could not be read: {error.__name__}: unforeseen")


def test_an_opening_too_large_for_an_event_fails_the_run(tables, tmp_path, monkeypatch):
    held = Held(unit="unit", reason="x" * 1_000_000)
    monkeypatch.setattr(GamesLane, "assemble", lambda _lane, _season, _files, made: made.unreadable.append(held))

    assert sent_from(tables.save(tmp_path)).failure.reason == "too_large"
