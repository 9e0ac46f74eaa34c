"""From ESPN's response to a consumer, and the change feed's crowd."""

import asyncio
import math
import re
import time
from collections import defaultdict
from collections.abc import Callable
from urllib.parse import urlsplit

import httpx
import uvloop

from bench.bench import Bench, show
from bench.seasons import full_seasons
from bench.stack import Stack, refresh, running
from bench.sunday import Sunday
from gridwire_core.kafka.reader import read_topic
from gridwire_core.open_files import room_for_connections
from gridwire_local.simulator.server import Upstream
from gridwire_schemas import topics

POLL_SECONDS, POLLS, WARM_UP_POLLS = 2, 15, 5


async def _delays(stack: Stack, sunday: Sunday, done: Callable[[int], bool]) -> dict[str, list[float]]:
    delays, first = defaultdict(list), sunday.poll + 1
    async with read_topic(stack.settings, topics.LIVE) as reader:
        while not done(sunday.poll - first):
            value, now = (await reader.next()).value, time.time()
            espn_id, poll = (
                re.findall(rb'"espn_id":"(\d+)"', value[:200])[0],
                int(value.rpartition(b'"poll ')[2].split(b'"')[0]),
            )
            if poll >= first:
                delays["its summary"].append(1000 * (now - sunday.summary_at[espn_id.decode(), poll]))
                delays["the scoreboard"].append(1000 * (now - sunday.scoreboard_at[poll]))
                if espn_id.decode() in sunday.scorers[poll]:
                    delays["the scoreboard, for a score"].append(delays["the scoreboard"][-1])
    return delays


def percentile(values: list[float], share: float) -> float:
    return sorted(values)[math.ceil(share * len(values)) - 1]


def latency(bench: Bench) -> None:
    folder, figures = full_seasons(bench, 10), defaultdict(list)
    for _ in range(bench.rounds):
        with Upstream() as upstream:
            sunday = Sunday(bench.data, upstream)
            with running(**upstream.settings, live_lane="enabled", live_poll_seconds=POLL_SECONDS) as stack:  # type: ignore[arg-type]
                time.sleep(POLL_SECONDS * WARM_UP_POLLS)
                quiet = uvloop.run(_delays(stack, sunday, lambda polls: polls >= POLLS))
                backfill = stack.start(*refresh(folder, "2016-2024"))
                busy = uvloop.run(_delays(stack, sunday, lambda _: backfill.poll() is not None))  # noqa: B023
        for case, delays in (("", quiet), (", in a backfill", busy)):
            for origin, values in delays.items():
                figures[f"Live, from {origin}{case}: p50"].append(percentile(values, 0.5))
                figures[f"Live, from {origin}{case}: p99"].append(percentile(values, 0.99))
    for what, values in figures.items():
        show(what, values, "ms")


class _Client(asyncio.Protocol):
    """Counts events, which is all that a crowd on the gateway's own machine can afford."""

    def __init__(self) -> None:
        self.events, self.dropped, self._tail = 0, False, b""

    def data_received(self, data: bytes) -> None:
        self.events += (self._tail + data).count(b"\ndata: ")
        self._tail = data[-6:]

    def connection_lost(self, error: Exception | None) -> None:
        self.dropped = True


async def _crowd(stack: Stack, sunday: Sunday, size: int) -> tuple[int, int, int]:
    url, clients = stack.values["gateway_url"], []
    async with httpx.AsyncClient(base_url=url, trust_env=False, timeout=60) as http:
        cursor = (await http.get("/v1/changes?cursor=now")).json()["cursor"]
        request = (
            f"GET /v1/changes?live=true&cursor={cursor} HTTP/1.1\r\nHost: bench\r\nAccept: text/event-stream\r\n\r\n"
        )
        for _ in range(size):
            transport, client = await asyncio.get_running_loop().create_connection(
                _Client, "127.0.0.1", urlsplit(url).port or 80
            )
            transport.write(request.encode())
            clients.append(client)
        await asyncio.sleep(POLL_SECONDS * POLLS)
        sunday.frozen = True
        await asyncio.sleep(10)
        sent = 0
        while cursor:
            page = (await http.get("/v1/changes", params={"live": True, "cursor": cursor, "limit": 1000})).json()
            sent, cursor = sent + len(page["items"]), page["next"]
        return sent, sum(client.dropped for client in clients), sum(client.events != sent for client in clients)


def feed_clients(bench: Bench) -> None:
    room_for_connections()
    with Upstream() as upstream:
        sunday = Sunday(bench.data, upstream)
        told = {"live_lane": "enabled", "live_poll_seconds": POLL_SECONDS, "gateway_max_streams": bench.clients}
        with running(**upstream.settings, **told) as stack:  # type: ignore[arg-type]
            sent, dropped, short = uvloop.run(_crowd(stack, sunday, bench.clients))
            memory = stack.peaks()["gateway"]
    print(
        f"{bench.clients:,} feed clients, {sent} events each: {dropped} dropped, {short} missing one, {memory:.0f} MB"
    )
