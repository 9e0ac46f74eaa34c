"""What is worked out from ESPN's finals, against nflverse's files."""

from functools import cache

import polars as pl
import pytest

from gridwire_local.simulator.cutback import Rewinder
from gridwire_nfl.espn.credits import CONVERSIONS, FUMBLES_LOST
from gridwire_nfl.espn.summary import decode_summary
from gridwire_nfl.field_goals import FIELD_GOAL_STATS
from tests.support.data import DATA, ESPN, RELEASE, capture, needs_real_data

pytestmark = needs_real_data


@cache
def finals():
    summaries = [decode_summary(capture(path)) for path in sorted(ESPN.glob("summary/final/**/*.json.gz"))]
    return {summary.state.game_id: summary for summary in summaries}


@cache
def official_lines():
    files = [RELEASE / f"stats_player/stats_player_week_{season}.csv.gz" for season in (2024, 2025)]
    tables = [pl.read_csv(path, infer_schema_length=None).filter(pl.col("game_id").is_in(finals())) for path in files]
    return {(row["game_id"], row["player_id"]): row for table in tables for row in table.iter_rows(named=True)}


@cache
def live_lines():
    players = pl.read_csv(RELEASE / "players/players.csv.gz", columns=["espn_id", "gsis_id"], infer_schema=False)
    ids = {f"espn:{espn_id}": gsis_id for espn_id, gsis_id in players.iter_rows()}
    return {(at, ids.get(line.player_id)): line for at, game in finals().items() for line in game.players}


def differing(stat):
    shared = sorted(live_lines().keys() & official_lines().keys())
    assert len(shared) > 4000
    pairs = {key: (getattr(live_lines()[key], stat), official_lines()[key][stat]) for key in shared}
    wrong = {(key[0], live_lines()[key].name): pair for key, pair in pairs.items() if pair[0] != pytest.approx(pair[1])}
    print(f"{stat}: {len(shared) - len(wrong)} of {len(shared)} lines agree, in {len(finals())} games")
    return wrong


@pytest.mark.parametrize(
    "stat",
    [
        *("fantasy_points", "fantasy_points_ppr", "special_teams_tds", *FUMBLES_LOST, *CONVERSIONS, *FIELD_GOAL_STATS),
        *("pat_missed", "pat_blocked", "def_tds", "fumble_recovery_tds", "fumble_recovery_opp", "def_safeties"),
    ],
)
def test_live_finals_score_as_the_official_ones_do(stat):
    assert differing(stat) == {}


def test_forced_and_own_fumbles_differ_only_in_one_game_or_are_unknown():
    wrong = differing("def_fumbles_forced") | differing("fumble_recovery_own")

    assert {key for key, (live, _) in wrong.items() if live is not None} == {
        ("2025_03_GB_CLE", "Devin Bush"),
        ("2025_03_GB_CLE", "Josh Jacobs"),
    }
    assert len(wrong) < 30


def test_only_a_player_with_no_id_to_go_by_misses_his_points():
    missed = [row for key, row in official_lines().items() if row["fantasy_points"] and key not in live_lines()]

    assert {(row["game_id"], row["player_display_name"], row["fantasy_points"]) for row in missed} == {
        # A two-point catch is all that these two did, so no part of the summary has their ids.
        ("2024_22_KC_PHI", "Justin Watson", 2),
        ("2025_01_MIA_IND", "Julian Hill", 2),
        # He has a live line, but nflverse's register lacks his ESPN id.
        ("2025_03_KC_NYG", "Chris Manhertz", 0.7),
    }


@pytest.mark.parametrize(
    ("flag", "name"),
    [
        ("touchdown", "pbp_trimmed/pbp_2025.parquet"),
        ("interception", "pbp_trimmed/pbp_2025.parquet"),
        ("fumble_lost", "release/pbp/play_by_play_2025.csv.gz"),
    ],
)
def test_the_same_plays_are_flagged(flag, name):
    read = pl.read_parquet if name.endswith("parquet") else pl.read_csv
    table = read(DATA / "nflverse" / name, columns=["game_id", "play_id", flag]).filter(pl.col(flag) == 1)
    official = {(at, int(play_id)) for at, play_id, _ in table.iter_rows() if at in finals()}
    covered = {at for at in finals() if at.startswith("2025" if name.endswith("parquet") else ("2025_01", "2025_02"))}

    live = {(at, play.play_id) for at in covered for play in finals()[at].plays if getattr(play, flag)}

    print(f"{flag}: {len(live & official)} of {len(official)} plays, in {len(covered)} games")
    assert len(official) > 20
    assert live == official


def test_periods_and_overtime_are_nflverses():
    schedule = pl.read_csv(RELEASE / "schedules/games.csv", columns=["game_id", "overtime"])
    columns = ["game_id", "qtr", "total_away_score", "total_home_score"]
    plays = pl.read_csv(RELEASE / "pbp/play_by_play_2025.csv.gz", columns=columns)
    running = plays.group_by("game_id", "qtr").max().sort("game_id", "qtr").partition_by("game_id", as_dict=True)
    overtime = dict(schedule.iter_rows())

    assert {at: game.state.overtime for at, game in finals().items()} == {at: overtime[at] == 1 for at in finals()}
    assert len(running) == 32
    for (at,), quarters in running.items():
        for side in ("away", "home"):
            live = pl.Series(getattr(finals()[at].state, f"{side}_periods"))
            assert live.cum_sum().to_list() == quarters[f"total_{side}_score"].to_list(), at


def test_no_real_summary_is_taken_for_one_that_lags():
    live = [decode_summary(capture(path)) for path in ESPN.glob("summary/live/regular/*.json.gz")]

    assert [game.state.game_id for game in [*finals().values(), *live] if game.lags_its_score] == []


def test_no_rewound_summary_is_taken_for_one_that_lags():
    rewinders = {path.name: Rewinder(capture(path)) for path in ESPN.glob("summary/final/**/*.json.gz")}

    assert [at for at, one in rewinders.items() if decode_summary(one.summary(one.length - 1)).lags_its_score] == []
