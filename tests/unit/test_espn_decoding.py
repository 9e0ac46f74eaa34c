import copy
import json
import random
from contextlib import suppress
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridwire_core.feeds.failures import ChangedLayout, FeedError
from gridwire_core.feeds.values import parse_body
from gridwire_live_status.poller import decode_events
from gridwire_local.simulator import espn
from gridwire_local.simulator.league import League
from gridwire_nfl.espn.odds import capture_odds, from_display_text, from_structured_fields
from gridwire_nfl.espn.scoreboard import decode_event
from gridwire_nfl.espn.summary import decode_summary
from gridwire_nfl.espn.summary_body import parse_summary
from tests.support.live import FINAL, competition


@cache
def match():
    return League(teams=2, weeks=1).matches[0]


def places(value):
    children = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, child in children:
        yield value, key
        yield from places(child)


NONSENSE = st.sampled_from([None, "", "x", "-", "\0", -1, 10**30, 1.5, float("inf"), True, [], [None], {}, {"id": 1}])


@settings(max_examples=400)
@given(st.sampled_from([None, 3]), st.randoms(use_true_random=False), NONSENSE)
def test_any_one_wrong_value_gives_a_game_or_a_typed_failure_and_never_a_final(plays, chance, nonsense):
    summary = espn.summary(match(), plays)
    event = copy.deepcopy(espn.scoreboard_event(summary))
    for document in (summary, event):
        holder, key = chance.choice(list(places(document)))
        holder[key] = nonsense

    for decode in (lambda: decode_summary(summary).state, lambda: decode_event(event)):
        with suppress(ChangedLayout):
            assert getattr(decode(), "status", None) != "final"
    for decode in (from_display_text, from_structured_fields):
        with suppress(ChangedLayout):
            assert (odds := capture_odds(event)) is None or abs(decode(odds).spread_line or 0) < 100


@pytest.mark.parametrize(
    ("kind", "week", "team", "expected"),
    [(1, 2, "GB", None), (3, 4, "AFC", None), (3, 1, "TBD", None), (3, 5, "LAR", (22, "SB", "LA"))],
    ids=["preseason", "pro bowl", "placeholder", "super bowl"],
)
def test_only_games_that_nflverse_will_list_count(kind, week, team, expected):
    summary = espn.summary(match())
    summary["header"] |= {"season": {"year": 2025, "type": kind}, "week": week}
    competition(summary)["competitors"][0]["team"]["abbreviation"] = team

    state = decode_event(espn.scoreboard_event(summary))

    assert (state and (state.week, state.game_type, state.home_team)) == expected


@given(st.integers(-60, 60).map(lambda halves: halves / 2))
def test_both_odds_decoders_give_the_spread_nflverses_sign(spread):
    favoured = copy.copy(match())
    favoured.spread_line = spread
    odds = capture_odds(espn.scoreboard_event(espn.summary(favoured)))

    assert from_display_text(odds).spread_line == from_structured_fields(odds).spread_line == spread


ABSURD = [None, "", "x", "\0", "9" * 40, "40000", "-7", "9/3", "1.5", -1, 99, 40000, 10**30, 1e308, float("nan"), True]
ABSURD += [[], [None], [[]], {}, {"id": {}}, "9999-12-31T23:59Z", "0001-01-01T00:00Z", "FUMBLES RECOVERED " * 200]


def integers(value):
    """Those that are stored in a smallint."""
    for holder, key in places(value):
        if type(holder[key]) is int and key != "play_id":
            yield holder[key]


@pytest.mark.parametrize("seed", range(4))
def test_a_mangled_summary_gives_values_that_can_be_stored_or_a_typed_failure(seed):
    chance, decoded = random.Random(seed), 0
    for _ in range(60):
        summary = espn.summary(match(), chance.choice([3, 40]))
        spots = list(places(summary[chance.choice(["header", "boxscore", "drives"])]))
        for holder, key in chance.sample(spots, chance.choice([1, 3, 20])):
            if isinstance(holder, list) and chance.random() < 0.5:
                holder.append(copy.deepcopy(holder[key]))
            else:
                holder[key] = copy.deepcopy(chance.choice(ABSURD))

        with suppress(ChangedLayout):
            game = decode_summary(summary)
            parts = [part.model_dump() for part in (game.state, *game.teams, *game.players, *game.plays) if part]
            assert all(abs(number) < 2**15 for number in integers(parts))
            assert len({line.player_id for line in game.players}) == len(game.players)
            assert game.lags_its_score in (True, False)
            decoded += 1

    assert decoded > 30


def decoded_by(parse, body):
    try:
        return decode_summary(parse(body, "the summary"))
    except FeedError as error:
        return str(error)


@pytest.mark.parametrize("seed", range(3))
def test_what_is_remembered_from_earlier_polls_changes_no_summary(seed):
    chance, summary, seen = random.Random(seed), espn.summary(match(), 40), set()
    for _ in range(80):
        edited = copy.deepcopy(summary)
        first, second, *_ = edited["drives"]["previous"]
        if chance.random() < 0.2:
            first["plays"].append(second["plays"].pop(0) if chance.random() < 0.5 else second["plays"][0])
        holder, key = chance.choice(list(places(chance.choice([edited, edited["drives"], first]))))
        holder[key] = chance.choice(ABSURD)
        body = json.dumps(edited).encode()

        polled = decoded_by(parse_summary, body)

        assert polled == decoded_by(parse_body, body)
        seen.add(repr(polled))

    assert len(seen) > 15


@pytest.mark.parametrize(
    "body",
    [b"", b"[]", b"{}", b'{"header": "\xff"}', b'{"drives": null}', b'{"header": ' + b"[" * 100_000],
    ids=range(6),
)
def test_a_polled_summary_that_is_none_fails_as_any_other(body):
    assert decoded_by(parse_summary, body) == decoded_by(parse_body, body)


def passing(summary, team=0):
    return summary["boxscore"]["players"][team]["statistics"][0]["athletes"]


@pytest.mark.parametrize("fault", ["40000", "-7", "1.5", "9/3", "too few", "twice", "both teams"])
def test_an_impossible_line_costs_only_itself(fault):
    summary = espn.summary(match(), FINAL)
    before, (passer,) = decode_summary(summary), passing(summary)
    if fault == "too few":
        passer["stats"].pop()
    elif fault == "twice":
        passing(summary).append(passer | {"stats": ["1/1", "5", "0", "0", "0-0"]})
    elif fault == "both teams":
        passing(summary, 1).append(passer)
    else:
        passer["stats"][{"40000": 1, "-7": 3, "1.5": 2, "9/3": 0}[fault]] = fault

    after = decode_summary(summary)

    assert after.players == [line for line in before.players if line.player_id != f"espn:{passer['athlete']['id']}"]
    assert after.state == before.state
    assert [play.description for play in after.plays] == [play.description for play in before.plays]
    assert f"espn:{passer['athlete']['id']}" not in {play.passer_player_id for play in after.plays}


def test_a_play_that_is_not_one_costs_only_itself():
    summary = espn.summary(match(), 20)
    plays = summary["drives"]["previous"][0]["plays"]
    plays[0]["start"] = 7
    plays += [None, {"id": []}, "text"]

    assert len(decode_summary(summary).plays) == 20


@pytest.mark.parametrize("fault", ["week 99", "week 19", "one team", "year 9999", "two tellings"])
def test_an_impossible_event_is_named_and_costs_no_other(fault):
    good, bad = (espn.scoreboard_event(espn.summary(one, 10)) for one in League(teams=4, weeks=1).matches)
    events, (home, away) = [good, bad], bad["competitions"][0]["competitors"]
    if fault == "one team":
        away["team"] = home["team"]
    elif fault == "year 9999":
        bad["competitions"][0]["date"] = "9999-12-30T12:00Z"
    elif fault == "two tellings":
        events.append(copy.deepcopy(bad))
        home["score"] = "55"
    else:
        bad["week"]["number"] = int(fault[5:])

    states, unreadable = decode_events(events)

    assert [state.espn_id for state in states] == [good["id"]]
    assert unreadable
