"""A folder as people save it gives the clean one's units, or a message that names the file and the cause."""

import csv
import gzip
import io
import re

import polars as pl
import pytest

from gridwire_feeds.failures import FeedError, TooLarge
from gridwire_feeds.nflverse import files
from gridwire_simulator import nflverse
from tests.support.runs import units_of


def written(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return text.getvalue().encode()


def from_r(header, rows):
    def cell(text):
        return "NA" if not text else text if re.fullmatch(r"-?[\d.]+", text) else '"' + text.replace('"', '""') + '"'

    lines = [['""', *map(cell, header)], *([f'"{number}"', *map(cell, row)] for number, row in enumerate(rows, 1))]
    return "".join(",".join(line) + "\n" for line in lines).encode()


def from_pandas(header, rows):
    floated = ([number, *(re.sub(r"^(-?\d+)$", r"\1.0", text) for text in row)] for number, row in enumerate(rows))
    return written([["", *header], *floated])


def from_excel(header, rows):
    return b"\xef\xbb\xbf" + written([header, *rows, [""] * len(header), ["  "]], lineterminator="\r\n")


def reordered(header, rows):
    return written(row[::-1] for row in (header, *rows))


def with_a_new_column(header, rows):
    return written([[*header[:2], "new", *header[2:]], *([*row[:2], 'a,\n"b"', *row[2:]] for row in rows)])


def without_a_last_line_break(header, rows):
    return written([header, *rows]).rstrip()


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


@pytest.mark.parametrize(
    "save", [from_r, from_pandas, from_excel, reordered, with_a_new_column, without_a_last_line_break]
)
def test_a_saved_folder_gives_the_same_units(tables, clean, tmp_path, monkeypatch, save):
    monkeypatch.setattr(files, "_BLOCK_BYTES", 8000)

    assert units_of(saved(tables, tmp_path / "saved", save)) == clean


def test_parquet_gives_the_same_units(tables, clean, tmp_path):
    for _, name, body in tables.files():
        pl.read_csv(body, infer_schema_length=None).write_parquet(tmp_path / f"{name.partition('.')[0]}.parquet")

    assert units_of(tmp_path) == clean


def test_the_layout_without_game_ids_gives_the_same_units(tables, clean, tmp_path):
    for row in tables.rows["player_stats"] + tables.rows["team_stats"]:
        del row["game_id"]

    assert units_of(tables.save(tmp_path / "older")) == clean


def with_local_dates(header, rows):
    return re.sub(rb"(\d{4})-(\d\d)-(\d\d)", rb"\2/\3/\1", written([header, *rows]))


@pytest.mark.parametrize(
    ("save", "cause"),
    [
        (lambda header, rows: written([header, *rows], delimiter=";"), "comma-separated header"),
        (lambda header, rows: written([header, *rows]).decode().encode("utf-16"), "not UTF-8"),
        (lambda header, rows: written([header, *rows])[:-9], "cut short"),
        (lambda header, rows: written([header, [*rows[0], "extra"], *rows[1:]]), "line 2 has"),
        (lambda header, rows: written([*row, row[0]] for row in (header, *rows)), "more than one column named"),
        (lambda header, rows: b"", "is empty"),
        (lambda header, rows: written([header, *rows], lineterminator="\r"), "has CR line ends"),
        (with_local_dates, "gameday is '09/07/2025', not a date written YYYY-MM-DD"),
    ],
    ids=["semicolons", "utf-16", "cut", "long row", "repeated column", "empty", "CR", "dates"],
)
def test_an_ambiguous_file_is_refused_by_name_and_cause(tables, tmp_path, save, cause):
    with pytest.raises(FeedError, match=f"^games.csv.*{cause}"):
        units_of(saved(tables, tmp_path / "saved", save))


def test_a_file_that_unpacks_past_the_limit_is_refused(tables, tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_UNPACKED_BYTES", 30_000)

    with pytest.raises(TooLarge, match=r"play_by_play_2025\.csv\.gz unpacks to more than 30,000 bytes"):
        units_of(tables.save(tmp_path))


def test_a_file_of_another_season_is_refused(tables, tmp_path):
    (tables.save(tmp_path) / "stats_team/stats_team_week_2025.csv").write_bytes(
        nflverse.as_csv([row | {"season": 2024} for row in tables.rows["team_stats"]])
    )

    with pytest.raises(FeedError, match="holds rows of the 2024 season"):
        units_of(tmp_path)
