"""What the decoders make of odd and broken responses."""

from contextlib import suppress
from copy import deepcopy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridwire_core.feeds.failures import ChangedLayout
from gridwire_local.simulator.feeds import Feeds
from gridwire_local.simulator.mlb import MlbLeague
from gridwire_mlb import espn
from gridwire_mlb.league import MLB
from gridwire_mlb.statsapi.feed import read_feed
from gridwire_mlb.statsapi.schedule import contested, each_once, read_schedule
from gridwire_mlb.status import parse_status
from gridwire_mlb.teams import team_code
from gridwire_schemas.games import Status
from tests.mlb.support import DAY, HOUR, START, box, game_of, plays, stats

JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=8)
    | st.sampled_from(["F", "9999-12-31"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=3,
)


@pytest.fixture
def mlb():
    return MlbLeague(Feeds("unserved"))


def states(document):
    return [game.state for game in each_once(read_schedule(document)[0])]


@given(st.text(max_size=2) | st.sampled_from("FfODCTUQRXW") | JSON)
def test_only_the_code_f_ends_a_game(code):
    status = {"codedGameState": code, "abstractGameState": "Final", "detailedState": "Final"}
    assert (parse_status(status) is Status.FINAL) == (code == "F")


@pytest.mark.parametrize("other", [{"statusCode": "DR"}, {"abstractGameState": "Live"}, {"statusCode": None}])
def test_a_final_that_contradicts_itself_is_unknown(other):
    assert parse_status({"codedGameState": "F"} | other) is Status.UNKNOWN


@pytest.mark.parametrize(
    ("typed", "code"), [("chw", "CWS"), ("OAK", "ATH"), ("A's", "ATH"), (" red sox", "BOS"), ("NY", None), ("", None)]
)
def test_a_team_is_found_as_people_type_it(typed, code):
    assert team_code(typed) == code


def places(value):
    """Every place in a document, with only the first item of each list or collection of players."""
    if isinstance(value, dict | list):
        keys = list(value) if isinstance(value, dict) else [0][: len(value)]
        for key in keys[:1] if keys and str(keys[0]).startswith("ID") else keys:
            yield value, key
            yield from places(value[key])


def sample():
    mlb = MlbLeague(Feeds("unserved"))
    first, second = mlb.add(START), mlb.add(START, "SF", "LAD")
    first.finish()
    second.finish()
    return mlb.feed(first), mlb.schedule(), mlb.scoreboard(first.gameday)


FEED, SCHEDULE, SCOREBOARD = sample()


def spoilt(document, data):
    document = deepcopy(document)
    everywhere = list(places(document))
    holder, key = everywhere[data.draw(st.integers(0, len(everywhere) - 1))]
    holder[key] = data.draw(JSON)
    return document


@settings(max_examples=300)
@given(st.data())
def test_a_spoilt_feed_is_refused_or_fails_a_check_or_has_the_true_score(data):
    with suppress(ChangedLayout):
        game, true = game_of(spoilt(FEED, data)), game_of(FEED)
        if game.status is Status.FINAL and not MLB.failed_checks(game, True, ()):
            assert (game.away.score, game.home.score) == (true.away.score, true.home.score)


@settings(max_examples=200)
@given(st.data())
def test_a_spoilt_row_of_the_schedule_costs_no_other(data):
    row, other = SCHEDULE["dates"][0]["games"]
    document = {"dates": [SCHEDULE["dates"][0] | {"games": [*spoilt([row], data), other]}]}
    assert states(SCHEDULE)[1] in states(document)


@given(st.data())
def test_a_spoilt_event_of_espns_costs_no_other(data):
    event, other = SCOREBOARD["events"]
    games = states(SCHEDULE)
    witnessed = espn.witnessed({"events": [*spoilt([event], data), other]}, games[0].gameday, games)
    assert games[1].game_id in [one.game_id for one in witnessed]


@pytest.mark.parametrize("document", [{}, {"dates": {}}, {"dates": [{"date": "soon", "games": []}]}])
def test_a_schedule_of_another_shape_is_a_changed_layout(document):
    with pytest.raises(ChangedLayout):
        read_schedule(document)


def test_a_blank_stat_is_null_and_an_unreadable_one_costs_its_line():
    document = deepcopy(FEED)
    del stats(document)["doubles"]
    stats(document, side="home")["hits"] = "many"
    feed = read_feed(document)
    assert (feed.parts.batting[0].doubles, len(feed.parts.batting)) == (None, 17)
    assert [row.part for row in feed.left_out] == ["batting"]


def test_a_play_that_repeats_a_number_is_left_out():
    document = deepcopy(FEED)
    plays(document).insert(3, plays(document)[2])
    feed = read_feed(document)
    assert (feed.parts.plays, len(feed.left_out)) == (read_feed(FEED).parts.plays, 1)


def test_a_player_who_appears_for_both_teams_has_two_lines():
    document = deepcopy(FEED)
    traded, home = box(document)["batters"][0], box(document, "home")
    home["players"][f"ID{traded}"] = home["players"].pop(f"ID{home['batters'][0]}")
    home["batters"][0] = traded
    game = game_of(document)
    assert [line.line_id for line in game.batting if line.player_id == str(traded)] == [
        f"NYY-{traded}",
        f"BOS-{traded}",
    ]
    assert MLB.failed_checks(game, True, ()) == []


def test_a_postponed_game_stays_on_its_day_until_its_makeup_is_seen(mlb):
    game = mlb.add(START)
    game.postpone(START + 30 * DAY, number=2)
    (alone,), (both,) = states(mlb.schedule(last=START.date())), states(mlb.schedule())
    assert (alone.status, alone.gameday, alone.game_number) == (Status.POSTPONED, START.date(), 1)
    assert (both.status, both.gameday, both.game_number, both.kickoff) == (Status.SCHEDULED, game.gameday, 2, None)


def test_a_game_that_was_brought_forward_is_not_postponed(mlb):
    game = mlb.add(START)
    game.postpone(START - DAY)
    assert [state.status for state in states(mlb.schedule())] == [Status.SCHEDULED]
    assert states(mlb.schedule(first=START.date())) == []


def test_a_game_that_is_final_twice_with_two_scores_is_contested(mlb):
    game = mlb.add(START)
    game.suspend(20, START + DAY)
    game.finish()
    assert contested(read_schedule(mlb.schedule())[0]) == set()
    game.alter_row = lambda row: "resumedFrom" in row and row["teams"]["away"].update(score=40)
    assert contested(read_schedule(mlb.schedule())[0]) == {game.game_id}


@pytest.mark.parametrize(
    "undecide", [lambda row: row.update(ifNecessary="Y"), lambda row: row["teams"]["away"]["team"].update(id=4612)]
)
def test_a_postseason_game_that_may_never_be_played_is_not_expected(mlb, undecide):
    mlb.add(START, game_type="W").alter_row = undecide
    assert read_schedule(mlb.schedule()) == ([], [])


def doubleheader(mlb, apart):
    games = mlb.add(START), mlb.add(START + apart, number=2)
    for game in games:
        game.finish()
    assert games[0].score != games[1].score
    return games


def witnessed(mlb):
    found = espn.witnessed(mlb.scoreboard(START.date()), START.date(), states(mlb.schedule(last=START.date())))
    return {one.game_id: (one.away_score, one.home_score) for one in found}


def test_a_doubleheader_is_matched_by_start_whatever_espns_order(mlb):
    games = doubleheader(mlb, 4 * HOUR)
    mlb.games = dict(reversed(mlb.games.items()))
    assert witnessed(mlb) == {game.game_id: game.score for game in games}


@pytest.mark.parametrize(
    "doubt",
    [
        lambda event: event.update(date="2025-06-10T17:10Z"),
        lambda event: event.update(date="2025-06-10T13:00Z"),
        lambda event: event.update(date="2025-06-11T17:10Z"),
        lambda event: event.pop("status"),
    ],
)
def test_a_doubleheader_in_doubt_has_no_witness(mlb, doubt):
    doubleheader(mlb, 4 * HOUR)[1].alter_event = doubt
    assert witnessed(mlb) == {}


def test_a_resumed_game_has_no_witness(mlb):
    mlb.add(START).suspend(20, START + DAY)
    assert witnessed(mlb) == {}
