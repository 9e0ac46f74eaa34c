"""What the games lane makes of sound files, and of spoiled ones."""

import csv
import gzip
import io
from datetime import UTC, datetime, timedelta
from itertools import count

import polars as pl
import pytest

from gridwire_local.simulator import nba
from gridwire_local.simulator.feeds import Reply
from gridwire_nba.league import NBA
from gridwire_schemas.games import Status
from gridwire_schemas.releases import Reason
from tests.nba.support import failed, official, sent_by
from tests.support.saving import SAVERS


@pytest.fixture
def send(tables, tmp_path):
    numbers = count()
    return lambda **more: sent_by("games", nba_folder=tables.save(tmp_path / str(next(numbers))), **more)


@pytest.fixture
def row(tables, match):
    return tables.of("schedule", match.game_id)[0]


@pytest.mark.parametrize("seed", range(3))
async def test_simulated_results_pass_every_check(seed, tmp_path):
    league = nba.League(seed, teams=10)
    for at, match in enumerate(league.matches):
        match.overtimes = at % 3
    sent = await sent_by("games", nba_folder=nba.tables(league, league.matches).save(tmp_path))
    assert (sent.unreadable, sent.opening.unknown_columns) == ({}, [])
    for match in league.matches:
        unit = sent.units[match.game_id]
        assert (failed(unit), NBA.warnings(official(unit))) == (set(), [])
        assert (unit.schedule.home_score, unit.schedule.overtime) == (match.score(match.home), match.overtimes > 0)


@pytest.mark.parametrize(
    ("token", "completed", "status"),
    [
        ("STATUS_IN_PROGRESS", False, Status.SCHEDULED),
        ("STATUS_FINAL", False, Status.SCHEDULED),
        ("STATUS_FINAL", None, Status.SCHEDULED),
        ("STATUS_FORFEIT", True, Status.SCHEDULED),
        ("STATUS_POSTPONED", True, Status.POSTPONED),
        ("STATUS_CANCELED", False, Status.CANCELED),
    ],
)
async def test_a_score_and_a_box_are_no_result_without_a_final(send, row, match, token, completed, status):
    row |= {"status_type_name": token, "status_type_completed": completed}
    sent = await send()
    unit = sent.units[match.game_id]
    assert (unit.schedule.status, unit.schedule.played, unit.players, unit.teams) == (status, False, [], [])
    assert (sent.sightings[match.game_id].status, sent.sightings[match.game_id].home_score) == (status, None)
    assert bool(sent.unreadable) == (token in ("STATUS_FINAL", "STATUS_FORFEIT"))


@pytest.mark.parametrize(
    ("change", "said", "is_sighted"),
    [
        ({"home_score": None}, "no score", True),
        ({"home_score": 0, "away_score": 0}, "no score", True),
        ({"home_score": "many"}, "home_score is 'many'", True),
        ({"home_score": 900}, "home_score", True),
        ({"season": 2019}, "season is '2019'", True),
        ({"date": "2019-01-01T00:00Z"}, "not in the 2026 season", False),
        ({"date": None}, "date is blank", False),
        ({"season_type": 9}, "not known", False),
        ({"home_id": 1, "away_id": 1}, "against itself", False),
        ({"home_id": -1}, "undecided", False),
    ],
)
async def test_a_bad_row_of_the_schedule_costs_its_game_alone(send, row, match, change, said, is_sighted):
    row |= change
    sent = await send()
    assert list(sent.unreadable) == [match.game_id]
    assert said in sent.unreadable[match.game_id]
    assert (len(sent.units), match.game_id in sent.sightings) == (5, is_sighted)


async def test_a_game_listed_with_two_scores_is_contested_and_not_sent(send, tables, row, match):
    tables.rows["schedule"].append(dict(row))
    assert match.game_id in (await send()).units
    tables.rows["schedule"].append(row | {"home_score": row["home_score"] + 1})
    sent = await send()
    assert sent.sightings[match.game_id].contested
    assert match.game_id not in sent.units


async def test_a_game_without_teams_or_a_time_waits_for_them(send, tables):
    *_, untimed, undecided = tables.rows["schedule"]
    undecided |= {"home_id": -2, "home_abbreviation": "TBD"}
    untimed["time_valid"] = False
    sent = await send()
    assert undecided["game_id"] not in {*sent.units, *sent.sightings, *sent.unreadable}
    assert sent.units[untimed["game_id"]].schedule.kickoff is None


@pytest.mark.parametrize(
    ("change", "game_type"),
    [
        ({"type_abbreviation": "CC"}, "CUP"),
        ({"notes_headline": "Emirates NBA Cup - Championship"}, "CUP"),
        ({"notes_headline": "NBA Cup - Semifinals"}, "REG"),
        ({"type_abbreviation": "ALLSTAR"}, "ALLSTAR"),
        ({"home_id": 130579, "away_id": 130580}, "ALLSTAR"),
        ({"season_type": 5}, "PLAYIN"),
        ({"season_type": 1, "away_id": 111124}, "PRE"),
    ],
)
async def test_games_that_do_not_count_are_told_from_the_regular_season(send, row, match, change, game_type):
    row |= change
    assert (await send()).units[match.game_id].schedule.game_type == game_type


@pytest.mark.parametrize(("game_type", "clashes"), [("ALLSTAR", False), ("REG", True)])
async def test_only_all_stars_meet_twice_in_a_day(league, match, tmp_path, game_type, clashes):
    match.game_type = game_type
    again = league.add(match.home, match.away, match.tip_off + timedelta(hours=1), game_type)
    sent = await sent_by("games", nba_folder=nba.tables(league, []).save(tmp_path))
    first, second = (NBA.identity(sent.units[one.game_id].schedule) for one in (match, again))
    assert first.clashes_with(second) is clashes


@pytest.mark.parametrize(
    ("dataset", "change", "said"),
    [
        ("player_stats", {"points": "12.5"}, "points is '12.5'"),
        ("player_stats", {"athlete_id": None}, "athlete_id is blank"),
        ("player_stats", {"team_id": 29}, "neither"),
        ("player_stats", {"opponent_team_id": 29}, "opponent"),
        ("player_stats", {"home_away": "home"}, "the schedule says away"),
        ("player_stats", {"season": 2025}, "season is '2025'"),
        ("team_stats", {"assists": "x"}, "assists is 'x'"),
    ],
)
async def test_a_bad_line_is_left_out_and_holds_its_game_alone(send, tables, league, dataset, change, said):
    spoiled, other = league.day(1)
    tables.of(dataset, spoiled.game_id)[0].update(change)
    sent = await send()
    unit = sent.units[spoiled.game_id]
    (entry,) = unit.left_out
    assert said in entry.detail
    assert len(unit.players) + len(unit.teams) == 21
    assert "left_out" in failed(unit)
    assert failed(sent.units[other.game_id]) == set()


async def test_both_of_a_players_two_lines_are_left_out(send, tables, match):
    first, second, *_ = tables.of("player_stats", match.game_id)
    second["athlete_id"] = first["athlete_id"]
    assert len((await send()).units[match.game_id].left_out) == 2


async def test_lines_of_no_game_are_named_under_their_file(send, tables):
    line = tables.rows["player_stats"][0]
    tables.rows["player_stats"] += [line | {"game_id": "123"}, line | {"game_id": None}]
    assert set((await send()).unreadable) == {"player_box_2026.csv.gz/123", "player_box_2026.csv.gz/no game_id"}


async def test_one_who_sat_out_has_no_figures_and_needs_no_id(send, tables, match):
    away, home = (
        next(line for line in tables.of("player_stats", match.game_id) if line["athlete_id"] == club.reserve.player_id)
        for club in (match.away, match.home)
    )
    away |= {"points": 0, "minutes": 0}
    home["athlete_id"] = None
    unit = (await send()).units[match.game_id]
    (line,) = (line for line in unit.players if line.did_not_play)
    assert (line.points, line.minutes, failed(unit)) == (None, None, set())


async def test_a_lost_optional_column_is_null_and_a_required_one_fails_the_run(send, tables, match):
    for line in tables.rows["player_stats"]:
        del line["steals"]
        line["hustle"] = 1
    sent = await send()
    assert {line.steals for line in sent.units[match.game_id].players} == {None}
    assert sent.opening.unknown_columns == ["player_box_2026.csv.gz/hustle"]
    for line in tables.rows["player_stats"]:
        del line["points"]
    sent = await send()
    assert (sent.failure.reason, sent.units, len(sent.sightings)) == (Reason.CHANGED_LAYOUT, {}, 6)


async def test_another_seasons_file_fails_the_run(send, tables):
    for game in tables.rows["schedule"]:
        game["season"] = 2025
    assert (await send()).failure.reason == Reason.CHANGED_LAYOUT


async def test_stats_are_dated_by_their_file_or_else_by_their_last_game(send, match):
    as_of = datetime(2025, 12, 1, tzinfo=UTC)
    assert (await send(as_of=as_of)).opening.stats_built_at == as_of
    assert (await send()).opening.stats_built_at == match.tip_off


def _saved_again(tables, folder, saver):
    folder.mkdir()
    for _tag, name, body in tables.files():
        header, *rows = csv.reader(io.StringIO(gzip.decompress(body).decode()))
        saved = saver(header, rows)
        (folder / name.removesuffix(".gz")).write_bytes(saved if isinstance(saved, bytes) else saved.encode())
    return folder


@pytest.mark.parametrize("saver", SAVERS)
async def test_files_as_people_save_them_give_the_same_units(send, tables, tmp_path, saver):
    saved = await sent_by("games", nba_folder=_saved_again(tables, tmp_path / "saved", saver))
    assert (saved.failure, saved.units) == (None, (await send()).units)


async def test_parquet_with_nested_quarters_costs_no_result(send, tables, match, tmp_path):
    for _tag, name, body in tables.files():
        rows = pl.read_csv(gzip.decompress(body))
        if "schedule" in name:
            nested = pl.col("home_linescores", "away_linescores").str.replace_all("'", '"')
            rows = rows.with_columns(nested.str.json_decode(pl.List(pl.Struct({"value": pl.Float64}))))
        rows.write_parquet(tmp_path / name.replace(".csv.gz", ".parquet"))
    unit, expected = (
        (await sent_by("games", nba_folder=tmp_path)).units[match.game_id],
        (await send()).units[match.game_id],
    )
    assert (unit.players, unit.teams, failed(unit)) == (expected.players, expected.teams, set())
    assert (unit.schedule.home_score, unit.schedule.overtime) == (expected.schedule.home_score, False)


async def test_a_release_is_certified_by_its_digests(served, upstream, tables):
    served.release(tables)
    sent = await sent_by("games", **served.settings)
    assert ({asset.proof for asset in sent.opening.release.assets}, len(sent.units)) == ({"digest"}, 6)
    upstream.files["espn_nba_team_boxscores", "team_box_2026.csv.gz"].digest = "sha256:" + "0" * 64
    sent = await sent_by("games", **served.settings)
    assert (sent.failure.reason, sent.units) == (Reason.CORRUPT, {})
    served.faults["github"] = Reply(429)
    assert (await sent_by("games", **served.settings)).failure.reason == Reason.RATE_LIMITED
