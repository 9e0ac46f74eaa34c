"""The real files, read without a publisher."""

from collections import Counter
from pathlib import Path

import polars as pl
import pytest

from gridwire_nfl.espn.plays import decode_drives, listed_drives
from gridwire_nfl.nflverse.box_scores import read_player_lines, read_team_lines
from gridwire_nfl.nflverse.plays import WHOLE_LAYOUT, read_plays
from gridwire_nfl.nflverse.schedule import read_schedule
from gridwire_nfl.parts import Parts
from gridwire_publisher.rules.losses import keep_lost
from gridwire_schemas.units import GameUnit
from tests.support.assembly import sent_from
from tests.support.data import DATA, ESPN, RELEASE, REVISIONS, capture, needs_real_data

pytestmark = needs_real_data

SCHEDULE = RELEASE / "schedules/games.csv"


def read(reader, path, season=2025):
    return reader(path, path.name, read_schedule(SCHEDULE, SCHEDULE.name, season))


@pytest.fixture(scope="module")
def games():
    return {name: unit for name, unit in sent_from(RELEASE).units.items() if isinstance(unit, GameUnit)}


@pytest.mark.parametrize(("season", "count"), {2019: 267, 2022: 284, 2023: 285, 2024: 285, 2025: 285}.items())
def test_nothing_is_left_out_of_a_real_season(season, count):
    sent = sent_from(RELEASE, season)

    assert (sent.failure, sent.left_out, sent.unreadable) == (None, {}, {})
    assert sum(isinstance(unit, GameUnit) and len(unit.teams) == 2 for unit in sent.units.values()) == count


@pytest.mark.parametrize("season", [2009, 2015, 2019, 2022, 2023, 2024, 2025])
def test_nothing_is_left_out_of_real_injuries(season):
    sent = sent_from(RELEASE, season, "injuries")

    assert (sent.failure, sent.left_out, sent.unreadable, len(sent.units) > 500) == (None, {}, {}, True)


def test_nothing_is_left_out_of_an_earlier_revision():
    readers = {
        "stats_player": read_player_lines,
        "stats_team": read_team_lines,
        "pbp": lambda *given: read_plays(*given, WHOLE_LAYOUT).part,
    }
    paths = [path for tag in readers for path in (REVISIONS / tag).iterdir()]
    parts = [read(readers[path.parent.name], path, int(path.name.partition("@")[0][-4:])) for path in paths]
    team_lines = RELEASE / "stats_team/stats_team_week_2025.csv.gz"
    for path in (REVISIONS / "schedules").iterdir():
        schedule = read_schedule(path, path.name, 2025)
        assert (len(schedule.games), schedule.unreadable) == (272, [])
        parts.append(read_team_lines(team_lines, team_lines.name, schedule))

    assert [(part.left_out, part.unreadable) for part in parts] == [({}, [])] * 17


@pytest.mark.parametrize(
    "revision",
    [
        "pbp/play_by_play_2025@2025-09-08.csv.gz",
        "stats_player/stats_player_week_2025@2025-09-19.csv.gz",
        "stats_player/stats_player_week_2025@2025-12-27.csv.gz",
        "stats_team/stats_team_week_2025@2025-12-01.csv",
    ],
)
def test_no_real_correction_is_taken_for_a_loss(games, revision, tmp_path):
    stem = Path(revision).name.partition("@")[0]
    for path in RELEASE.glob("*/*"):
        if not path.name.startswith(stem):
            (tmp_path / path.name).symlink_to(path)
    (tmp_path / (stem + "".join(Path(revision).suffixes))).symlink_to(REVISIONS / revision)
    earlier = sent_from(tmp_path).units

    pairs = [(Parts.of(earlier[name]), Parts.of(unit)) for name, unit in games.items()]

    kept = [keep_lost(old, new, (), {}) for old, new in pairs if old != new]
    assert {(*one.rows_lost, *one.columns_lost) for one in kept} == {()}


def test_real_parquet_is_read():
    path = DATA / "nflverse/parquet_samples/play_by_play_2025_week1.parquet"
    whole = read(lambda *given: read_plays(*given, WHOLE_LAYOUT), path)
    plays, drives = whole.part, whole.drives

    assert (plays.rows.height, drives["game_id"].n_unique(), plays.left_out, plays.unreadable) == (2738, 16, {}, [])
    assert [len(rows.filled) for rows in whole.pbp.values()] == [372] * 16


def test_defenders_who_lose_their_ids_are_named_and_the_pooled_row_is_not(tmp_path):
    lines = pl.read_csv(RELEASE / "stats_player/stats_player_week_2025.csv.gz", infer_schema=False).filter(week="1")
    defends = (pl.col("game_id") == "2025_01_DAL_PHI") & pl.col("position_group").is_in(["DB", "DL", "LB"])
    lines.with_columns(pl.when(~defends.fill_null(False)).then("player_id")).write_csv(tmp_path / "lines.csv")

    left_out = read(read_player_lines, tmp_path / "lines.csv").left_out

    assert {name: omitted.count for name, omitted in left_out.items()} == {
        "2025_01_DAL_PHI": lines.filter(defends).height
    }


def test_only_the_seven_games_abroad_of_2025_lose_their_stadium():
    schedules = [read_schedule(SCHEDULE, SCHEDULE.name, season) for season in range(1999, 2027)]
    games = {game.game_id: game for schedule in schedules for game in schedule.games}

    assert (len(games), [held for schedule in schedules for held in schedule.unreadable]) == (7548, [])
    assert [name for name, game in games.items() if game.stadium is None] == [
        *("2025_01_KC_LAC", "2025_04_MIN_PIT", "2025_05_MIN_CLE", "2025_06_DEN_NYJ"),
        *("2025_07_LA_JAX", "2025_10_ATL_IND", "2025_11_WAS_MIA"),
    ]
    assert not any("stadium" in game.unknown for game in games.values())
    assert games["2020_21_KC_TB"].stadium == "Raymond James Stadium"


@pytest.mark.parametrize(
    ("game_id", "qtr", "clock", "yards", "end"),
    [("2025_02_NYG_DAL", 2, "01:36", 27, 53), ("2025_01_CIN_CLE", 4, "00:19", 28, 71)],
)
def test_a_drive_counts_its_last_play(games, game_id, qtr, clock, yards, end):
    drives = [drive for drive in games[game_id].drives if (drive.qtr, drive.clock) == (qtr, clock)]

    assert [(drive.yards, drive.end_yardline_100) for drive in drives] == [(yards, end)]


def espn_drives(game):
    (path,) = ESPN.glob(f"summary/final/2025/*/{game.espn_id}*")
    body = capture(path)
    sides = body["header"]["competitions"][0]["competitors"]
    codes = {side["id"]: getattr(game, f"{side['homeAway']}_team") for side in sides}
    listed = listed_drives(body)
    ends = [drive["end"]["yardLine"] for drive in listed]
    return zip(decode_drives(listed, game.espn_id, codes, game.home_team)[0], ends, strict=True)


def test_drives_equal_espns(games):
    seen = Counter()
    for unit in (unit for unit in games.values() if unit.plays):
        for ours, (theirs, yard_line) in zip(unit.drives, espn_drives(unit.schedule), strict=True):
            assert (ours.yards, ours.play_count, ours.result) == (theirs.yards, theirs.play_count, theirs.result)
            if ours.play_count == 0:
                # Only a kickoff. ESPN puts its start on a goal line, and gives a recovery to the kickers.
                assert (ours.start_yardline_100, theirs.start_yardline_100 in (0, 100)) == (None, True)
                seen["no snap" if ours.team == theirs.team else "the kickers'"] += 1
                continue
            assert (ours.team, ours.start_yardline_100) == (theirs.team, theirs.start_yardline_100)
            assert ours.end_yardline_100 == theirs.end_yardline_100
            their_end = 100 - yard_line if ours.team == unit.schedule.home_team else yard_line
            seen["equal" if ours.end_yardline_100 == their_end else "ESPN's end lacks the last play"] += 1

    assert seen == {"equal": 593, "ESPN's end lacks the last play": 71, "no snap": 5, "the kickers'": 1}
