import copy
from contextlib import suppress
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridwire_feeds.espn.odds import capture_odds, from_display_text, from_structured_fields
from gridwire_feeds.espn.scoreboard import decode_event
from gridwire_feeds.espn.summary import decode_summary
from gridwire_feeds.failures import ChangedLayout
from gridwire_simulator import espn
from gridwire_simulator.league import League
from tests.support.live import competition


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
