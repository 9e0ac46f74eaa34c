import asyncio
import json
import socket
from contextlib import asynccontextmanager
from datetime import timedelta

from gridwire_core.clock import utc_now
from gridwire_core.db.database import open_database
from gridwire_gateway import feed
from gridwire_local.simulator import espn, nflverse
from gridwire_publisher.retention import prune
from gridwire_schemas import topics
from tests.support.live import observe
from tests.support.waiting import eventually

ADD = """insert into relay.outbox (source, extras, topic, key, headers, value, summary)
    select 'nflverse', '{}', 'verdicts', $1 || n, '{}', '', json_build_object('padding', repeat('x', $3))
    from generate_series(1, $2) n"""


@asynccontextmanager
async def stream(world, headers=None, **parameters):
    """Gives a function that takes the next events."""
    headers = {"Accept": "text/event-stream", **(headers or {})}
    async with world.http.stream("GET", "/v1/changes", params=parameters, headers=headers) as response:
        lines = response.aiter_lines()

        async def take(count):
            events = []
            while len(events) < count:
                if (line := await anext(lines)).startswith("data: "):
                    events.append(json.loads(line.removeprefix("data: ")))
            return events

        yield take


async def test_pages_give_the_topics_events_in_order_and_live_ones_only_on_request(running, league, tables):
    await running.release(tables)
    await observe(running, espn.summary(league.week(2)[0], 10))
    await running.events(topics.LIVE)

    first = await running.get("/v1/changes", limit=4)
    rest = await running.get("/v1/changes", cursor=first["next"])
    live = await running.get("/v1/changes", cursor=first["next"], live=True)

    ids = [record.headers["ce_id"] for record in await running.records(topics.GAMES)]
    assert ([change["id"] for change in first["items"] + rest["items"]], rest["next"]) == (ids, None)
    assert [change["topic"] for change in live["items"]] == ["games", "games", "live"]
    assert (await running.get("/v1/changes", cursor=live["cursor"], live=True))["items"] == []


async def test_a_stream_resumes_across_a_restart_with_no_gap(running, league, tables):
    async with stream(running) as take:
        await running.release(tables)
        before = await take(4)
    await running.stop("gateway")
    await running.release(nflverse.tables(league, league.week(1) + league.week(2)))
    await running.start("gateway")

    async with stream(running, {"Last-Event-ID": before[-1]["cursor"]}) as take:
        after = await take(4)
        await running.release(nflverse.tables(league, league.matches))
        after += await take(2)

    assert before + after == (await running.get("/v1/changes"))["items"]


async def test_an_event_that_commits_late_is_not_skipped(running):
    async with stream(running) as take, running.connection() as slow:
        async with slow.transaction():
            await slow.execute(ADD, "slow", 1, 0)
            await running.sql(ADD, "quick", 1, 0)
            quick = await take(1)

        assert [change["key"] for change in quick + await take(1)] == ["quick1", "slow1"]


async def test_an_expired_cursor_is_told_so(running, tables):
    await running.release(tables)
    await running.events(topics.RECEIPTS)
    old, newest = (await running.get("/v1/changes", limit=1))["next"], (await running.get("/v1/changes"))["cursor"]
    async with open_database(running.settings(), running.values["publisher_database_url"]) as database:
        await prune(database, utc_now() + timedelta(days=15), 14)

    for accept in ("application/json", "text/event-stream"):
        for cursor in (old, int(newest) + 1):
            response = await running.http.get("/v1/changes", params={"cursor": cursor}, headers={"Accept": accept})
            assert (response.status_code, "expired" in response.json()["detail"]) == (410, True)
    assert (await running.get("/v1/changes", cursor=newest))["items"] == []


async def test_a_client_that_stops_reading_holds_up_no_other_and_misses_nothing(running, monkeypatch):
    monkeypatch.setattr(feed, "_RECENT_EVENTS", 50)
    monkeypatch.setattr(feed, "_EVENTS_AT_ONCE", 10)
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    connection.connect(("127.0.0.1", running.values["gateway_port"]))
    reader, writer = await asyncio.open_connection(sock=connection, limit=2**17)
    writer.write(b"GET /v1/changes HTTP/1.1\r\nHost: test\r\nAccept: text/event-stream\r\n\r\n")
    await reader.readuntil(b"retry:")

    async with stream(running) as take:
        await running.sql(ADD, "key", 400, 50_000)
        quick = [change["key"] for change in await take(400)]
    slow = []
    while len(slow) < 400:
        if (line := await reader.readline()).startswith(b"data: "):
            slow.append(json.loads(line[6:])["key"])
    writer.close()

    assert quick == slow == [f"key{number}" for number in range(1, 401)]
    await eventually(lambda: feed.FEED_CLIENTS._value.get() == 0)
