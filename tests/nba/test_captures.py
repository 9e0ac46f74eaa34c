"""The decoders and checks on real responses and on the real season of 2023-24."""

import asyncio
from collections import Counter

import pytest

from gridwire_nba.espn.scoreboard import decode_board
from gridwire_nba.league import NBA
from gridwire_nba.teams import TEAMS
from gridwire_schemas.games import Status
from gridwire_schemas.leagues import Scored
from tests.nba.support import ESPN, RELEASE, box_of, failed, live, official, sent_by
from tests.support.data import capture, needs_real_data

pytestmark = needs_real_data


@pytest.fixture(scope="module")
def season():
    return asyncio.run(sent_by("games", 2024, nba_folder=RELEASE))


def test_every_real_result_passes_every_check(season):
    assert (season.unreadable, season.opening.unknown_columns) == ({}, [])
    results = [unit for unit in season.units.values() if unit.schedule.played]
    kinds = Counter(unit.schedule.game_type for unit in results)
    assert kinds == {"REG": 1230, "POST": 82, "PLAYIN": 6, "CUP": 1, "ALLSTAR": 1}
    assert Counter(game.status for game in season.sightings.values()) == {Status.FINAL: 1320, Status.POSTPONED: 2}
    assert sum(unit.schedule.overtime for unit in results) == 62
    for unit in results:
        game = official(unit)
        assert (failed(unit), NBA.warnings(game), sum(game.home.periods)) == (set(), [], game.home.score)


@pytest.mark.parametrize(
    ("name", "statuses"),
    [("20240115", ["final"] * 11), ("20241201", ["final"] * 10), ("20260301", ["scheduled"] * 11), ("no_games", [])],
)
def test_every_scoreboard_is_read_whole(name, statuses):
    board = decode_board(capture(ESPN / f"scoreboard_{name}.json.gz"))
    assert ([state.status for state in board.states], board.unreadable) == (statuses, [])
    for state in board.states:
        assert (f"{state.gameday:%Y%m%d}", sum(state.home_periods) or None) == (name, state.home_score)


def test_the_scoreboard_and_the_schedule_tell_the_same_games(season):
    fields = Scored.model_fields.keys() - {"status"}
    for state in decode_board(capture(ESPN / "scoreboard_20240115.json.gz")).states:
        assert state.model_dump(include=fields) == season.units[state.game_id].schedule.model_dump(include=fields)


def test_a_final_summary_is_complete_and_hands_over_to_its_files(season):
    summary = capture(ESPN / "summary_401585607_final.json.gz")
    game, result = live(summary), official(season.units["401585607"])
    assert not box_of(summary).lags_its_score
    assert (NBA.failed_checks(game, False, []), NBA.warnings(game), NBA.divergences(game, result)) == ([], [], [])
    assert NBA.happenings(game) == NBA.happenings(result)
    sampled = {"player_id", "team", "minutes", "points", "rebounds", "assists", "three_point_field_goals_made"}
    assert [one.model_dump(include=sampled) for one in game.players] == [
        one.model_dump(include=sampled) for one in result.players
    ]
    assert None not in vars(game.home.stats).values()
    assert {line.plus_minus > 0 for line in game.players if not line.did_not_play} == {True, False}


def test_a_live_header_can_lead_its_box():
    box = box_of(capture(ESPN / "summary_401705066_live.json.gz"))
    assert (box.state.status, box.state.home_score, box.lags_its_score) == (Status.IN_PROGRESS, 87, True)
    assert (box.state.situation.period, box.state.situation.clock) == (4, "8:10")
    assert sum(line.points or 0 for line in box.parts.players if line.team == "MIN") == 85


def test_a_game_to_come_has_no_score_and_no_lines():
    box = box_of(capture(ESPN / "summary_401812480_scheduled.json.gz"))
    assert (box.state.game_type, box.state.home_score, box.parts.teams, box.parts.players) == ("PRE", None, [], [])


async def test_real_injuries_are_facts_without_prose():
    sent = await sent_by("injuries", nba_folder=ESPN)
    entries = [entry for unit in sent.units.values() for entry in unit.players]
    assert (set(sent.units), len(entries), sent.unreadable) == (set(TEAMS), 127, {})
    assert {entry.status for entry in entries} == {"Out", "Day-To-Day"}
    assert max(len(str(value)) for entry in entries for value in vars(entry).values()) < 40
    assert sum(not unit.players for unit in sent.units.values()) == 4
