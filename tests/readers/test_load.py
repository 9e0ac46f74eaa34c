"""The gateway under more than it can take, and compression."""

import asyncio
import json
from collections import Counter
from contextlib import asynccontextmanager

import pytest
from starlette.datastructures import Headers

from gridwire_core.metrics import GATEWAY_REFUSALS
from gridwire_core.open_files import room_for_connections
from gridwire_gateway import admission, compression, games
from gridwire_gateway.priority import Priority
from gridwire_local.stack.supervisor import service_process
from gridwire_schemas import topics
from tests.support.waiting import eventually

STREAM = {"Accept": "text/event-stream"}
PLAIN = {"Accept-Encoding": "identity"}


def refusals(limit):
    return GATEWAY_REFUSALS.labels(limit)._value.get()


@asynccontextmanager
async def locked(world, table):
    """Whatever reads the table waits, holding its connection."""
    async with world.connection() as connection, connection.transaction():
        await connection.execute(f"lock table {table}")
        yield


async def test_lists_that_hold_every_connection_keep_no_poll_waiting_and_the_surplus_is_refused(
    world, tables, league, monkeypatch
):
    monkeypatch.setattr("gridwire_gateway.service.DATABASE_SECONDS", 60)
    monkeypatch.setattr(admission, "_LONGEST_WAIT_SECONDS", 60)
    await world.start("publisher", "gateway", gateway_max_waiting=4)
    await world.release(tables)
    before, admitted = refusals("waiting"), admission._AT_WORK + 4

    async with locked(world, "nfl.teams"):
        asked = [asyncio.create_task(world.http.get("/v1/teams")) for _ in range(admitted + 5)]
        await eventually(lambda: sum(task.done() for task in asked) == 5)
        assert (await world.game(league.week(1)[0].game_id))["status"] == "final"
        page = await world.http.get("/standings")
    answers = await asyncio.gather(*asked)

    assert Counter(answer.status_code for answer in answers) == {200: admitted, 503: 5}
    refused = next(answer for answer in answers if answer.status_code == 503)
    assert (refused.headers["content-type"], refused.headers["retry-after"]) == ("application/problem+json", "5")
    assert (page.status_code, "Too many requests are waiting" in page.text) == (503, True)
    assert refusals("waiting") - before == 6
    await world.get("/v1/teams")


async def test_a_request_whose_turn_does_not_come_is_refused(world, monkeypatch):
    monkeypatch.setattr("gridwire_gateway.service.DATABASE_SECONDS", 60)
    monkeypatch.setattr(admission, "_AT_WORK", 1)
    monkeypatch.setattr(admission, "_LONGEST_WAIT_SECONDS", 0.1)
    await world.start("gateway")

    async with locked(world, "nfl.teams"):
        asked = [asyncio.create_task(world.http.get("/v1/teams")) for _ in range(2)]
        await asyncio.wait(asked, return_when=asyncio.FIRST_COMPLETED)

    assert sorted(answer.status_code for answer in await asyncio.gather(*asked)) == [200, 503]


async def test_a_stream_past_the_limit_is_refused_until_another_ends(world):
    await world.start("gateway", gateway_max_streams=1)

    async def status():
        async with world.http.stream("GET", "/v1/changes", headers=STREAM) as response:
            return response.status_code

    async def let_in():
        return await status() == 200

    async with world.http.stream("GET", "/v1/changes", headers=STREAM) as first:
        assert (first.status_code, "content-encoding" in first.headers, await status()) == (200, False, 503)
        await world.get("/v1/changes")
    await eventually(let_in)


@pytest.mark.parametrize(("hard", "statuses"), [(1024, {200: 568, 503: 532}), (2048, {200: 1100})])
async def test_1100_idle_streams_at_1024_open_files_are_held_or_clearly_refused(world, tmp_path, hard, statuses):
    watched = service_process("gateway", tmp_path, world.values)
    gateway, port = watched.child, world.values["gateway_port"]
    gateway.command = ["sh", "-c", f'ulimit -Sn 1024 && ulimit -Hn {hard} && exec "$@"', "sh", *gateway.command]
    room_for_connections()  # This process needs as many files.
    writers = []

    async def open_stream():
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        writers.append(writer)
        writer.write(b"GET /v1/changes HTTP/1.1\r\nHost: test\r\nAccept: text/event-stream\r\n\r\n")
        head = await reader.readuntil(b"\r\n\r\n")
        if (status := int(head.split()[1])) == 503:
            assert (b"retry-after: 5" in head, "streams" in json.loads(await reader.read())["detail"]) == (True, True)
        return status

    gateway.start()
    try:
        await asyncio.to_thread(watched.wait_until_ready)
        assert Counter(await asyncio.gather(*(open_stream() for _ in range(1100)))) == statuses
        await world.get("/v1/games")
        metrics = (await world.http.get(f"http://127.0.0.1:{watched.ops_port}/metrics")).text
    finally:
        gateway.kill()
        for writer in writers:
            writer.close()

    refused, logged = statuses.get(503, 0), gateway.log.read_text()
    assert f'{{limit="streams"}} {refused}.0' in metrics
    assert "streams.limit_lowered" in logged
    assert (0 < logged.count("request.refused") < 10) == bool(refused)


async def test_other_work_lets_a_poll_in_and_is_not_starved_by_one():
    priority, done = Priority(), []

    async def work():
        done.extend([number async for number in priority.paced(range(3))])

    with priority.poll():
        working = asyncio.create_task(work())
        for _ in range(3):
            await asyncio.sleep(0)
        assert done == []
        await working
    assert done == [0, 1, 2]


@pytest.mark.parametrize(
    ("header", "accepted"),
    [("br, GZIP;q=0.5", True), ("*", True), ("", False), ("gzip; q=0.0, *", False), ("identity, br", False)],
)
def test_gzip_is_used_only_where_it_is_accepted(header, accepted):
    assert compression.accepts_gzip(Headers({"accept-encoding": header})) == accepted


async def test_a_compressed_answer_has_the_same_content_and_a_tag_of_its_own(season, league):
    game = f"/v1/games/{league.week(1)[0].game_id}"
    await season.events(topics.INJURIES)
    for path in (game, "/v1/totals", "/v1/totals?format=csv", "/v1/changes", "/leaders", "/static/gridwire.css"):
        plain, packed = await season.http.get(path, headers=PLAIN), await season.http.get(path)
        plain_tag, packed_tag = plain.headers["etag"], packed.headers["etag"]

        assert (plain.headers.get("content-encoding"), packed.headers["content-encoding"]) == (None, "gzip"), path
        assert packed.content == plain.content
        assert int(packed.headers["content-length"]) == packed.num_bytes_downloaded < len(plain.content) / 2
        assert (await season.http.head(path)).headers["etag"] == packed_tag != plain_tag
        for held, coding, expected in (
            (packed_tag, {}, (304, packed_tag)),
            (plain_tag, {}, (304, plain_tag)),
            (plain_tag, PLAIN, (304, plain_tag)),
            (packed_tag, PLAIN, (200, plain_tag)),
        ):
            again = await season.http.get(path, headers={"If-None-Match": held, **coding})
            assert (again.status_code, again.headers["etag"]) == expected, path
            assert again.headers["vary"] == packed.headers["vary"]
        assert "Accept-Encoding" in plain.headers["vary"]


async def test_a_game_is_compressed_once_for_each_version(season, league, monkeypatch):
    made = []
    monkeypatch.setattr(games, "gzipped", lambda body: made.append(1) or compression.gzipped(body))

    answers = await asyncio.gather(*(season.http.get(f"/v1/games/{league.week(1)[0].game_id}") for _ in range(5)))

    assert ([answer.headers["content-encoding"] for answer in answers], len(made)) == (["gzip"] * 5, 1)
