"""Paging, ETags, retries, errors and the key, against a server that misbehaves."""

import json
import logging
import pickle
import socket
import traceback
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime, timedelta, timezone
from email.utils import format_datetime

import httpx
import pytest

from gridwire_client import (
    BadAnswer,
    BadRequest,
    Forbidden,
    Gridwire,
    GridwireError,
    GridwireWarning,
    NotFound,
    RateLimited,
    Unauthorized,
    Unavailable,
)
from gridwire_client.cache import Cache, Kept
from gridwire_client.calls import Call
from gridwire_local.stack.processes import HOST
from tests.client.scripted import HANG_UP, Reply, ok, page, problem, scripted

KEY = "gw_not-a-real-key"
PLAYER = {"player_id": "99-1", "name": "A", "ids": {}}
WRITES = [Call("POST", "/v1/things", body={"name": "one"}), Call("DELETE", "/v1/things/1")]


def players(count):
    return [{"player_id": f"99-{number}", "name": "A", "ids": {}} for number in range(count)]


@pytest.fixture
def nowhere():
    """The address of a port that is ours, and refuses connections."""
    with socket.socket() as held:
        held.bind((HOST, 0))
        yield f"http://{HOST}:{held.getsockname()[1]}"


def test_a_limit_spans_pages_and_asks_for_no_more_than_it_needs(server, connect):
    server.will(page(players(1000), "a"), page(players(200), "b"))

    rows = connect().players(team=iter(["KC"]), limit=1200)

    assert (len(rows), rows.next) == (1200, "b")
    assert [asked.query for asked in server.asked] == [
        {"team": ["KC"], "limit": ["1000"]},
        {"team": ["KC"], "limit": ["200"], "cursor": ["a"]},
    ]


def test_a_page_that_fails_is_retried_alone_and_half_a_list_is_never_given(server, connect):
    server.will(page(players(2), "a"), HANG_UP, page(players(1)), page(players(2), "a"), problem(503), problem(503))
    nfl = connect(retries=1)

    assert len(nfl.players()) == 3
    assert server.values_of("cursor") == [None, "a", "a"]
    with pytest.raises(Unavailable):
        nfl.players()


def test_pages_that_go_round_are_an_error(server, connect):
    server.will(page(players(1), "a"), page(players(1), "b"), page(players(1), "a"))

    with pytest.raises(BadAnswer, match="circle"):
        connect().players()


def test_a_warning_is_given_once_however_many_pages_repeat_it(server, connect):
    server.will(page([], "a", ["Odd."], Gridwire_Warnings='["Odd."]'), page([], None, ["Odd.", "Odder."]))

    with pytest.warns(GridwireWarning) as caught:
        rows = connect().players()

    assert [str(one.message) for one in caught] == rows.warnings == ["Odd.", "Odder."]


def test_a_single_object_warns_from_the_callers_line(server):
    server.will(ok(PLAYER, Gridwire_Warnings='["Odd."]'), ok(PLAYER, Gridwire_Warnings="not JSON"))

    with Gridwire(server.url) as nfl, pytest.warns(GridwireWarning) as caught:
        assert nfl.player("99-1") == nfl.player("99-1")

    assert [(str(one.message), one.filename) for one in caught] == [("Odd.", __file__), ("not JSON", __file__)]


def test_arguments_are_sent_as_the_gateway_reads_them(server, connect):
    server.will(page([]), page([]), ok(PLAYER))
    nfl = connect(f"{server.url}/behind/a/proxy/")

    nfl.games(date=date(2025, 9, 7), known_at=datetime(2025, 9, 7, 13, tzinfo=timezone(timedelta(hours=2))))
    nfl.fantasy(player_id=("99-1", "DAL"), live=True, limit=5)
    nfl.player("a b?c#d")

    day, roster, odd = server.asked
    assert (day.query["date"], day.query["known_at"]) == (["2025-09-07"], ["2025-09-07T13:00:00+02:00"])
    assert roster.query == {"player_id": ["99-1", "DAL"], "live": ["true"], "limit": ["5"]}
    assert (odd.path, odd.query) == ("/behind/a/proxy/v1/players/a%20b%3Fc%23d", {})


def test_what_would_ask_for_something_else_is_never_sent(server, connect):
    nfl = connect()

    for odd in ("", ".", "..", "x/plays", None):
        with pytest.raises(ValueError, match="not an id"):
            nfl.game(odd)
    with pytest.raises(ValueError, match="player_id is empty"):
        nfl.fantasy(player_id=[])
    with pytest.raises(ValueError, match="limit"):
        nfl.games(limit=0)
    assert server.asked == []


def test_an_unchanged_answer_is_revalidated_and_a_changed_one_replaces_it(server, connect):
    changed = PLAYER | {"name": "B"}
    server.will(ok(PLAYER, ETag='"1"'), Reply(304), ok(changed, ETag='"2"'), Reply(304), problem(404))
    nfl = connect()

    assert [nfl.player("99-1").name for _ in range(4)] == ["A", "A", "B", "B"]
    with pytest.raises(NotFound):
        nfl.player("99-1")
    assert [asked.headers["If-None-Match"] for asked in server.asked] == [None, '"1"', '"1"', '"2"', '"2"']


def test_changing_a_result_does_not_change_the_next(server, connect):
    server.will(page(players(2), ETag='"1"'), Reply(304))
    nfl = connect()

    nfl.players().clear()

    assert len(nfl.players()) == 2


@pytest.mark.parametrize(("options", "headers"), [({"cache_bytes": 0}, {}), ({}, {"Cache_Control": "no-store"})])
def test_some_answers_are_not_kept(server, connect, options, headers):
    server.will(ok(PLAYER, ETag='"1"', **headers), ok(PLAYER))
    nfl = connect(**options)

    assert nfl.player("99-1") == nfl.player("99-1")
    assert server.asked[1].headers["If-None-Match"] is None


def test_the_cache_drops_the_least_recently_used_and_nothing_for_one_too_large():
    cache, answer = Cache(25_000), Kept('"1"', bytes(10_000))
    for url in "aab":
        cache.put(url, answer)
    cache.get("a")

    cache.put("c", answer)
    cache.put("d", Kept('"1"', bytes(25_000)))

    assert [url for url in "abcd" if cache.get(url)] == ["a", "c"]


def test_the_cache_is_bounded_for_empty_answers_from_many_threads():
    cache, urls = Cache(10_000), [str(number) for number in range(2000)]

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda url: cache.put(url, Kept("", b"")), urls))

    assert 0 < sum(cache.get(url) is not None for url in urls) < 50


@pytest.mark.parametrize(
    ("status", "kind"), [(401, Unauthorized), (403, Forbidden), (404, NotFound), (410, BadRequest), (422, BadRequest)]
)
def test_a_refusal_is_typed_and_never_retried(server, connect, status, kind):
    server.will(problem(status, "This is why.", Retry_After=1))

    with pytest.raises(kind, match="This is why") as caught:
        connect().teams()

    copy = pickle.loads(pickle.dumps(caught.value))
    assert (copy.status, copy.detail, len(server.asked)) == (status, "This is why.", 1)


@pytest.mark.parametrize(
    "reply", [Reply(200, b"<html>"), Reply(200), ok({"items": 1}), Reply(304), Reply(200, b"\xff")]
)
def test_what_is_no_gateway_is_a_bad_answer(server, connect, reply):
    server.will(reply)

    with pytest.raises(BadAnswer):
        connect().teams()


def test_a_read_outlasts_an_outage_with_waits_that_double(server, connect, waits):
    not_gzip = Reply(200, b"plain", {"Content-Encoding": "gzip"})
    server.will(HANG_UP, Reply(502, b"<html>"), Reply(200, b'{"player', cut_short=True), not_gzip, ok(PLAYER))

    assert connect(retries=4).player("99-1").name == "A"
    assert [most / 2 <= wait <= most for wait, most in zip(waits, (0.5, 1, 2, 4), strict=True)] == [True] * 4


def test_retries_run_out(server, connect):
    server.will(*[Reply(502, b"<html>")] * 5)

    with pytest.raises(Unavailable, match="502 Bad Gateway"):
        connect().teams()
    assert len(server.asked) == 4


def test_an_answer_that_stalls_is_given_up(server, connect):
    server.will(Reply(200, b"{", stays_open=True))

    with pytest.raises(Unavailable, match="No whole answer"):
        connect(timeout=0.05, retries=0).teams()


def test_retry_after_is_honoured_up_to_max_wait(server, connect, waits):
    server.will(problem(429, Retry_After=7), problem(503, Retry_After=10), problem(429, Retry_After=11))

    with pytest.raises(RateLimited) as caught:
        connect(max_wait=10).teams()

    assert (waits, caught.value.retry_after) == ([7, 10], 11)


def test_retry_after_may_be_a_date_or_nonsense(server, connect, waits):
    tomorrow, yesterday = (format_datetime(datetime.now(UTC) + timedelta(days=days), True) for days in (1, -1))
    odd = ["soon", "-5", "nan", "inf", "1.2.3", yesterday]
    server.will(*(problem(429, Retry_After=text) for text in [*odd, tomorrow]))

    with pytest.raises(RateLimited) as caught:
        connect(retries=10).teams()

    assert [0 < wait <= 16 for wait in waits] == [True] * len(odd)
    assert caught.value.retry_after == pytest.approx(86_400, rel=0.1)


@pytest.mark.parametrize("call", WRITES)
def test_a_write_that_may_have_happened_is_not_sent_again(server, connect, call):
    server.will(HANG_UP, problem(503, "No mail server is set.", Retry_After=1))
    nfl = connect()

    with pytest.raises(Unavailable, match="may have been carried out"):
        nfl._body(call)
    with pytest.raises(Unavailable, match="No mail server"):
        nfl._body(call)
    assert len(server.asked) == 2


def test_a_write_that_had_no_effect_is_sent_again(server, connect, waits, nowhere):
    server.will(problem(429, Retry_After=2), Reply(204))

    connect()._body(WRITES[0])
    with pytest.raises(Unavailable, match=f"Could not connect to {nowhere}"):
        connect(nowhere)._body(WRITES[0])

    assert [json.loads(asked.body) for asked in server.asked] == [{"name": "one"}] * 2
    assert len(waits) == 1 + 3


def test_scoring_is_a_post_that_is_retried_and_never_cached(server, connect):
    server.will(HANG_UP, page([], ETag='"1"'), page([]))
    nfl = connect()

    nfl.score_fantasy({"preset": "ppr"})
    nfl.score_fantasy({"preset": "standard"})

    sent = [(json.loads(asked.body)["preset"], asked.headers["If-None-Match"]) for asked in server.asked]
    assert sent == [("ppr", None), ("ppr", None), ("standard", None)]


def test_the_key_follows_no_redirect(server, connect):
    with scripted() as elsewhere:
        server.will(*[Reply(307, headers={"Location": f"{elsewhere.url}/v1/teams"})] * 4)
        with httpx.Client(follow_redirects=True, trust_env=False) as eager:
            for nfl in (connect(key=f"{KEY}\n"), Gridwire(server.url, key=KEY, http=eager)):
                with pytest.raises(BadAnswer, match=elsewhere.url):
                    nfl.teams()
                with pytest.raises(BadAnswer, match=elsewhere.url):
                    list(nfl.changes())

    assert [asked.headers["Authorization"] for asked in server.asked] == [f"Bearer {KEY}"] * 4
    assert elsewhere.asked == []


def test_a_proxy_is_not_shown_the_key_of_a_gateway_on_this_machine(server, connect, monkeypatch):
    server.will(page([]))
    with scripted() as proxy:
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("http_proxy", proxy.url)
        connect(key=KEY).teams()

    assert (len(server.asked), proxy.asked) == (1, [])


def test_the_key_is_in_no_repr_error_or_log(server, connect, caplog):
    caplog.set_level(logging.DEBUG)
    server.will(problem(401, f"{KEY} is not a key."), ok({"items": KEY}), HANG_UP)
    nfl, shown = connect(key=KEY, retries=0), []

    for _ in range(3):
        with pytest.raises(GridwireError) as caught:
            nfl.teams()
        shown += [*traceback.format_exception(caught.value), repr(vars(caught.value))]

    assert "[key] is not a key." in "".join(shown)
    assert KEY not in "".join([*shown, repr(nfl), caplog.text])


@pytest.mark.parametrize(
    "options",
    [
        {"key": f"{KEY}\nX: y"},
        {"key": f"{KEY}é"},
        {"key": " "},
        {"url": KEY},
        {"url": f"http://me:{KEY}@{HOST}"},
        {"url": f"http://{HOST}/?key={KEY}"},
        {"url": f"http://{HOST}:{KEY}"},
        {"retries": -1},
        {"max_wait": 0},
    ],
)
def test_bad_options_are_refused_without_being_quoted(options):
    with pytest.raises(ValueError, match=r"key|address|retries") as caught:
        Gridwire(**options)

    assert KEY not in "".join(traceback.format_exception(caught.value))


def test_closing_leaves_a_callers_own_http_client_open(server):
    server.will(page([]))
    with httpx.Client(headers={"X-Mine": "yes"}, trust_env=False) as mine:
        with Gridwire(server.url, key=KEY, http=mine) as nfl:
            nfl.teams()

        assert (mine.is_closed, "Authorization" in mine.headers) == (False, False)
    assert server.asked[0].headers["X-Mine"] == "yes"


def test_a_newer_gateways_fields_and_names_are_kept(server, connect):
    lane = {"lane": "weather", "state": "resting", "alarm": False, "since": "2025-09-07T00:00:00Z", "mood": "calm"}
    server.will(ok({"state": "splendid", "games": {"new": 1}, "incomplete": [], "lanes": [lane], "tables": [], "x": 1}))

    health = connect().health()

    assert (health.state, health.games, health.model_extra) == ("splendid", {"new": 1}, {"x": 1})
    assert health.lanes.to_polars().columns == ["lane", "state", "alarm", "since"]
