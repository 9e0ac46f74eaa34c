"""The live feed: its failures, and what it makes of answers that lie."""

from contextlib import suppress
from copy import deepcopy
from datetime import UTC, date, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridwire_core.feeds import failures
from gridwire_core.feeds.transport import MAX_JSON_BYTES, open_transport
from gridwire_local.simulator import nba
from gridwire_local.simulator.feeds import Reply
from gridwire_local.simulator.gameday import GameDay
from gridwire_local.simulator.nba import espn
from gridwire_nba.espn.injuries import decode_injuries
from gridwire_nba.espn.scoreboard import decode_board, decode_event
from gridwire_nba.espn.summary import decode_box
from gridwire_nba.feeds import FEEDS
from gridwire_nba.seasons import gameday_of
from gridwire_schemas.games import Status
from tests.nba.support import box_of, failed, sent_by, settings_with

DAY = date(2025, 11, 3)


@pytest.fixture
async def feed(served):
    its_settings = settings_with(**served.settings)
    async with open_transport(its_settings) as transport:
        yield FEEDS.live(transport, its_settings)


async def test_a_day_is_read_and_witnessed_in_one_request(feed, served, upstream, league, match):
    for one in league.matches:
        served.show(one, 30 if one is match else None)
    board = await feed.board(DAY)
    assert [state.status for state in await feed.witnessed(DAY, board)] == [Status.IN_PROGRESS, Status.SCHEDULED]
    ((path, headers),) = upstream.requests
    assert (path, headers["user-agent"].split("/")[0]) == ("/nba/espn/scoreboard?dates=20251103", "Gridwire")
    assert board.states[1].home_score is None
    box = await feed.box(board.states[0])
    assert (box.state, box.lags_its_score, len(box.parts.players)) == (board.states[0], False, 20)
    assert (box.state.situation.period, box.state.situation.clock) == (3, "6:00")
    assert (await feed.board(date(2025, 7, 4))).states == []


@pytest.mark.parametrize(
    ("reply", "failure"),
    [
        (Reply(500), failures.Unreachable),
        (Reply(200, b"{", {"Content-Length": "99"}), failures.Unreachable),
        (Reply(403), failures.Refused),
        (Reply(404), failures.NotFound),
        (Reply(429, headers={"Retry-After": "30"}), failures.RateLimited),
        (Reply(200, b"<html>"), failures.Corrupt),
        (Reply(200, b'{"events": [{"id"'), failures.Corrupt),
        (Reply(200, b"{}", {"Content-Encoding": "gzip"}), failures.Corrupt),
        (Reply(200, b"[]"), failures.ChangedLayout),
        (Reply(200, b'{"code": 400}'), failures.ChangedLayout),
        (Reply(200, b" " * (MAX_JSON_BYTES + 1)), failures.TooLarge),
    ],
)
async def test_every_failure_is_typed(feed, served, match, reply, failure):
    state = decode_event(served.show(match, 10)["header"])
    served.faults["espn"] = reply
    with pytest.raises(failure):
        await feed.board(DAY)
    with pytest.raises(failure):
        await feed.box(state)
    assert (await sent_by("injuries", **served.settings)).failure.reason == failure.reason


def _competition(summary):
    return summary["header"]["competitions"][0]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda game: game["status"]["type"].update(completed=False),
        lambda game: game["status"]["type"].pop("completed"),
        lambda game: game["status"]["type"].update(name="STATUS_FORFEIT"),
        lambda game: game["status"].update(period=3),
        lambda game: game["competitors"][0].update(score=game["competitors"][1]["score"]),
        lambda game: game["competitors"][0].update(score="0"),
        lambda game: game["competitors"][0].update(score="1000"),
        lambda game: game["competitors"][0].pop("score"),
    ],
)
def test_a_final_that_cannot_be_is_unknown(match, spoil):
    summary = espn.summary(match, match.length)
    assert decode_event(summary["header"]).status is Status.FINAL
    spoil(_competition(summary))
    assert decode_event(summary["header"]).status is Status.UNKNOWN


def test_a_board_has_each_real_game_once_and_names_the_rest(league):
    league.matches[1].game_type = "PRE"
    sound, preseason, undecided, broken, twice, _ = (espn.summary(match, 5)["header"] for match in league.matches)
    undecided["competitions"][0]["competitors"][0]["team"] = {"id": "-1", "abbreviation": "TBD"}
    broken["competitions"][0]["date"] = "1999-01-01T00:00Z"
    again = espn.summary(league.matches[4], 48)["header"]
    board = decode_board({"events": [sound, sound, preseason, undecided, broken, twice, again, 7]})
    assert [state.game_id for state in board.states] == [sound["id"]]
    assert {held.unit for held in board.unreadable} == {broken["id"], twice["id"], "no id"}
    with pytest.raises(failures.ChangedLayout):
        decode_board({"events": [broken, 7]})
    with pytest.raises(failures.TooLarge):
        decode_board({"events": [sound] * 101})


def test_another_games_summary_is_refused(league, match):
    state, other = decode_event(espn.summary(match, 5)["header"]), espn.summary(league.day(1)[1], 5)
    for summary in (other, espn.summary(match, 5) | {"boxscore": other["boxscore"]}):
        with pytest.raises(failures.ChangedLayout):
            decode_box(summary, state)


def test_a_box_takes_its_type_from_the_board(match):
    match.game_type = "CUP"
    summary = espn.summary(match, 5)
    state = decode_event(summary["header"])
    del _competition(summary)["type"]
    assert decode_box(summary, state).state.game_type == "CUP"


def test_columns_are_read_by_their_keys(match):
    summary = espn.summary(match, 40)
    expected = box_of(summary)
    (table,) = summary["boxscore"]["players"][0]["statistics"]
    table["keys"] = table["keys"][::-1]
    for row in table["athletes"]:
        row["stats"].reverse()
    assert box_of(summary) == expected


@pytest.mark.parametrize(
    ("spoil", "lines"),
    [
        (lambda rows: rows[0]["stats"].pop(0), 19),
        (lambda rows: rows[0]["athlete"].pop("id"), 19),
        (lambda rows: rows[0]["athlete"].update(id=rows[1]["athlete"]["id"]), 18),
        (lambda rows: rows[0].update(stats=["9999"] * len(rows[0]["stats"])), 20),
    ],
)
def test_a_bad_line_costs_itself_and_leaves_the_box_lagging(match, spoil, lines):
    summary = espn.summary(match, match.length)
    spoil(summary["boxscore"]["players"][0]["statistics"][0]["athletes"])
    box = box_of(summary)
    assert (len(box.parts.players), box.lags_its_score) == (lines, True)


def test_a_final_without_a_box_lags(match):
    assert box_of(espn.summary(match, match.length) | {"boxscore": {}}).lags_its_score


_JUNK = st.sampled_from([None, True, -1, 10**30, 1.5, "", "nan", "\0", "9" * 5000, "1-2-3", [], {}, [None], [{}]])
_MATCH = nba.League().matches[0]
_SUMMARY, _INJURIES = espn.summary(_MATCH, 30), espn.injuries(dict.fromkeys(_MATCH.away.roster, "Out"))


def _with_junk(document, data):
    holder = document = deepcopy(document)
    while True:
        key = data.draw(st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder))))
        if not (isinstance(holder[key], dict | list) and holder[key]) or data.draw(st.integers(0, 7)) == 7:
            holder[key] = data.draw(_JUNK)
            return document
        holder = holder[key]


@settings(max_examples=120)
@given(st.data())
def test_junk_anywhere_is_a_typed_failure_or_harmless(data):
    summary = _with_junk(_SUMMARY, data)
    assert Status.FINAL not in [state.status for state in decode_board({"events": [summary["header"]]}).states]
    with suppress(failures.ChangedLayout):
        box = decode_box(summary, decode_event(_SUMMARY["header"]))
        assert all((line.points or 0) <= 150 for line in box.parts.players)
    with suppress(failures.ChangedLayout):
        for unit in decode_injuries(_with_junk(_INJURIES, data)).units:
            assert unit.team != _MATCH.away.code or len(unit.players) + len(unit.left_out) in (0, 1, 10)


async def test_the_demos_day_plays_through_beside_the_nfls(feed, upstream):
    now = datetime.now(UTC)
    GameDay(upstream, now, teams=6)
    football = upstream.answer("/espn/scoreboard"), upstream.answer("/github/releases/tags/schedules")
    day = nba.NbaDay(upstream, now, teams=6)
    today, season = gameday_of(day.today[0].tip_off), day.league.season
    assert {state.status for state in (await feed.board(today)).states} == {Status.SCHEDULED}
    assert len((await feed.board(today - timedelta(days=1))).states) == 3
    day.advance(1.3)
    states = (await feed.board(today)).states
    assert [(state.status, state.overtime) for state in states] == [
        (Status.FINAL, True),
        (Status.FINAL, False),
        (Status.POSTPONED, None),
    ]
    day.advance(1.4)
    before = (await sent_by("games", season, **day.settings)).units
    assert (len(day.advance(2)), day.over) == (1, True)
    after = (await sent_by("games", season, **day.settings)).units
    assert [game_id for game_id in after if after[game_id] != before[game_id]] == [day.corrected_game.game_id]
    assert [failed(unit) for unit in after.values() if unit.schedule.played] == [set()] * 11
    assert after[day.makeup.game_id].schedule.status is Status.SCHEDULED
    assert (await sent_by("injuries", **day.settings)).units[day.injured.team].players[0].status == "Out"
    assert football == (upstream.answer("/espn/scoreboard"), upstream.answer("/github/releases/tags/schedules"))
