"""The change feed, against a server that cuts it, refuses it and sends what is new."""

import json
from itertools import islice

import pytest

from gridwire_client import (
    BadAnswer,
    Change,
    CursorExpired,
    Forbidden,
    GridwireWarning,
    Unauthorized,
    Unavailable,
    gateway,
)
from gridwire_client.models import LiveClosed
from tests.client.scripted import HANG_UP, Reply, ok, problem, stream

CLOSED = {"game_id": "2025_01_A_B", "version": 2, "reason": "official"}


def change(number, kind="gridwire.live.closed", data=CLOSED):
    about = {"topic": "live", "key": "k", "id": f"id-{number}", "time": "2025-09-07T00:00:00Z"}
    return {"cursor": str(number), "type": kind, "data": data, **about}


def frame(number, **options):
    return f"id: {number}\ndata: {json.dumps(change(number, **options))}\n\n"


def opening(position):
    return f"retry: 2000\nid: {position}\n\n"


def cursors(feed, count):
    return [one.cursor for one in islice(feed, count)]


def test_a_stream_that_is_cut_anywhere_loses_and_repeats_nothing(server, connect):
    nfl, whole = connect(), frame(2)

    for length in (0, 4, 6, 40, len(whole) - 2, len(whole) - 1):
        server.asked.clear()
        server.will(stream(opening(0), frame(1), whole[:length], cut_short=length % 4 == 0), stream(whole))

        assert cursors(nfl.changes(), 2) == ["1", "2"]
        assert server.values_of("cursor") == [None, "1"]


def test_now_is_asked_once_and_a_quiet_stream_keeps_its_place(server, connect):
    server.will(stream(opening(7)), stream(opening(7), "id: 9\n\n"), stream(opening(9), frame(10)))

    assert cursors(connect().changes("now"), 1) == ["10"]
    assert server.values_of("cursor") == ["now", "7", "9"]


def test_every_connection_has_the_filters_and_the_key_and_warns_once(server, connect):
    server.will(*(stream(frame(number), Gridwire_Warnings='["Ignored."]') for number in (1, 2)))
    filters = {"topic": iter(["moments", "games"]), "live": True, "team": "DAL", "game_id": "g", "player_id": "p"}

    with pytest.warns(GridwireWarning, match="Ignored") as caught:
        cursors(connect(key="k").changes("0", **filters), 2)

    asked = {"topic": ["moments", "games"], "live": ["true"], "team": ["DAL"], "game_id": ["g"], "player_id": ["p"]}
    assert [one.query for one in server.asked] == [asked | {"cursor": [cursor]} for cursor in "01"]
    assert ([one.headers["Authorization"] for one in server.asked], len(caught)) == (["Bearer k"] * 2, 1)


def test_a_feed_that_has_worked_outlasts_any_outage_with_bounded_waits(server, connect, waits, caplog):
    outage = [*[HANG_UP, problem(503), Reply(502)] * 4, problem(429, Retry_After=45), problem(503, Retry_After=9999)]
    server.will(stream(opening(0)), *outage, stream(frame(1)), stream(frame(2)))

    assert cursors(connect().changes(), 2) == ["1", "2"]
    first, *growing, limited, closed, recovered = waits
    assert (1 <= first <= 2, 15 <= max(growing) <= 30, limited, closed, recovered <= 2) == (True, True, 45, 60, True)
    assert caplog.text.count("The change feed resumes from") == len(waits)


def test_a_feed_that_never_connects_gives_up(server, connect):
    server.will(*[HANG_UP] * 9)
    feed = connect().changes()

    for tries in (4, 8):
        with pytest.raises(Unavailable):
            list(feed)
        assert len(server.asked) == tries


def test_a_silent_stream_is_replaced(server, connect, monkeypatch):
    monkeypatch.setattr(gateway, "_SILENT_STREAM_SECONDS", 0.1)
    # A busy machine can make a prompt reply look silent too.
    server.will(stream(opening(0), stays_open=True), *[stream(frame(1))] * 20)

    assert cursors(connect(retries=20).changes("0"), 1) == ["1"]
    assert server.left.wait(60)


@pytest.mark.parametrize(
    ("ending", "kind", "detail"),
    [
        (problem(401, "Revoked."), Unauthorized, "Revoked."),
        (problem(403, "Disabled."), Forbidden, "Disabled."),
        (problem(410, "Too old."), CursorExpired, "Too old."),
        (stream('id: 8\nevent: expired\ndata: {"detail": "Too old."}\n\n'), CursorExpired, "Too old."),
        (stream('event: revoked\ndata: {"detail": "Rotated."}\n\n'), Unauthorized, "Rotated."),
        (stream("event: revoked\n\n"), Unauthorized, "revoked"),
        (stream("id: 8\ndata: {broken\n\n"), BadAnswer, "JSON"),
        (ok({}), BadAnswer, "not a stream"),
    ],
)
def test_what_waiting_cannot_mend_ends_the_feed_where_it_was(server, connect, ending, kind, detail):
    server.will(stream(frame(1), cut_short=True), ending, stream(frame(9)))
    feed, seen = connect().changes(), []

    with pytest.raises(kind, match=detail):
        seen.extend(one.cursor for one in feed)

    assert (seen, feed.cursor, len(server.asked)) == (["1"], "1", 2)


def test_leaving_a_loop_closes_its_connection_and_the_next_goes_on_from_there(server, connect):
    server.will(stream(frame(1), frame(2), "id: 5\n\n", stays_open=True), stream(frame(2)))
    feed = connect().changes()

    assert cursors(feed, 1) == ["1"]
    assert server.left.wait(60)
    assert (cursors(feed, 1), server.values_of("cursor")) == (["2"], [None, "1"])


def test_what_is_new_or_odd_is_given_as_it_came(server, connect):
    newer = frame(1, data=CLOSED | {"reason": "snow", "inches": 9})
    unknown = frame(2, kind="gridwire.weather", data=CLOSED)
    server.will(stream(": a comment\n\n", "event: hello\ndata: hi\n\n", newer, unknown, frame(3, data={"version": []})))

    with pytest.warns(GridwireWarning, match="not a LiveClosed"):
        changes = list(islice(connect().changes(), 3))

    assert [one.data for one in changes] == [
        LiveClosed(**CLOSED | {"reason": "snow", "inches": 9}),
        CLOSED,
        {"version": []},
    ]
    assert [Change.model_validate_json(one.model_dump_json()) for one in changes[:2]] == changes[:2]


def test_catching_up_reads_pages_and_ends_at_the_feeds_end(server, connect):
    first = ok({"items": [change(1), change(2)], "next": "2", "cursor": "2"})
    last = ok({"items": [change(2), change(3)], "next": None, "cursor": "8"})
    server.will(first, problem(503), ok({"items": [], "next": "4", "cursor": "4"}), last)
    feed = connect().changes(follow=False)

    assert (cursors(feed, 1), feed.cursor) == (["1"], "1")
    assert (cursors(feed, 9), feed.cursor) == (["2", "3"], "8")
    assert server.values_of("cursor") == [None, "1", "1", "4"]


def test_pages_that_do_not_advance_are_an_error(server, connect):
    server.will(*[ok({"items": [change(1)], "next": "1", "cursor": "1"})] * 3)
    seen = []

    with pytest.raises(BadAnswer, match="does not advance"):
        seen.extend(connect().changes(follow=False))
    assert len(seen) == 1
