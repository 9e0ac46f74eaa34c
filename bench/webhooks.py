"""From ESPN's response to a webhook, and to a thousand of them."""

import asyncio
import json
import time
from collections import defaultdict
from ipaddress import ip_network
from pathlib import Path
from typing import Any, NamedTuple

import uvloop

from bench.bench import Bench, show
from bench.live import POLL_SECONDS, POLLS, WARM_UP_POLLS, percentile
from bench.stack import Stack, running
from bench.sunday import Sunday
from gridwire_accounts.models import NewWebhook
from gridwire_accounts.webhooks import add_webhook
from gridwire_core.db.database import open_database
from gridwire_core.open_files import room_for_connections
from gridwire_local.simulator.feeds import Reply
from gridwire_local.simulator.server import Upstream

_LOOPBACK = "127.0.0.0/8"
_FIRST_PLAY_ID = 9000
_CROWD, _HANGING_SHARE, _CROWDED_SCORES = 1000, 10, 3


class ScoringSunday(Sunday):
    """Each score is a touchdown, with its play. A play's id tells the poll that first had it."""

    POINTS = 6

    def __init__(self, data: Path, upstream: Upstream) -> None:
        super().__init__(data, upstream)
        self._plays: dict[str, list[dict[str, Any]]] = defaultdict(list)

    def _score(self, event: dict[str, Any]) -> None:
        super()._score(event)
        scores = {f"{side['homeAway']}Score": int(side["score"]) for side in event["competitions"][0]["competitors"]}
        when = {"period": {"number": 4}, "clock": {"displayValue": "0:30"}}
        play = {"id": f"{event['id']}{_FIRST_PLAY_ID + self.poll}", "type": {"id": "32"}, "scoringPlay": True}
        self._plays[event["id"]].append(play | when | scores)

    def _summary(self, espn_id: str, body: bytes) -> Reply:
        """Spliced in, since writing half a megabyte of JSON would be timed too."""
        (event,) = (one for one in self._events if one["id"] == espn_id)
        header = {"id": espn_id, "season": event["season"], "week": 1, "competitions": event["competitions"]}
        drive = json.dumps({"id": "last", "plays": self._plays[espn_id]})
        body = body.replace(b'"drives":{', b'"drives":{"current":%s,' % drive.encode(), 1)
        return super()._summary(espn_id, body[:-1] + b',"header":%s}' % json.dumps(header).encode())


class _Arrival(NamedTuple):
    game_id: str
    poll: int
    at: float
    hangs: bool


class _Receiver(asyncio.Protocol):
    """Notes each touchdown. It never answers a path that says so."""

    def __init__(self, arrivals: list[_Arrival]) -> None:
        self._arrivals, self._request = arrivals, b""

    def connection_made(self, transport: Any) -> None:
        self._transport = transport

    def data_received(self, data: bytes) -> None:
        self._request += data
        if self._request.endswith(b"}"):
            moment = json.loads(self._request.partition(b"\r\n\r\n")[2])
            hangs = self._request.startswith(b"POST /hang")
            self._arrivals.append(_Arrival(moment["game_id"], moment["play_id"] - _FIRST_PLAY_ID, time.time(), hangs))
            if not hangs:
                self._transport.write(b"HTTP/1.1 204 No Content\r\n\r\n")


async def _add(stack: Stack, urls: list[str]) -> dict[str, str]:
    """Returns each game's ESPN id."""
    async with open_database(stack.settings, stack.values["database_url"]) as database:
        for url in urls:
            await add_webhook(database, None, NewWebhook(url=url, kinds=["touchdown"]), [ip_network(_LOOPBACK)])
        async with database.connection() as connection:
            return {row[0]: row[1] for row in await connection.fetch("select game_id, espn_id from nfl.games")}


async def _analyze_while_small(stack: Stack) -> None:
    """The worst moment for autovacuum to come, since the notifier then plans for a queue of a few rows."""
    url = stack.values["database_url"]
    async with open_database(stack.settings, url) as database, database.connection() as connection:
        await connection.execute("vacuum analyze accounts.webhooks, accounts.deliveries")
    await asyncio.sleep(3)


async def _measure(stack: Stack, sunday: ScoringSunday, figures: dict[str, list[float]]) -> None:
    arrivals: list[_Arrival] = []
    server = await asyncio.get_running_loop().create_server(lambda: _Receiver(arrivals), "127.0.0.1", 0, backlog=4096)
    url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
    espn_ids, first = await _add(stack, [url]), sunday.poll + 1
    await asyncio.sleep(POLL_SECONDS * (2 * POLLS + 1))
    sunday.scorers_a_poll = 0
    await asyncio.sleep(2 * POLL_SECONDS)
    timed = [(espn_ids[game_id], poll, at) for game_id, poll, at, _ in arrivals if poll >= first]
    if len(timed) != sum(len(scorers) for poll, scorers in sunday.scorers.items() if poll >= first):
        raise SystemExit("The benchmark is void: a touchdown was not delivered.")
    for origin, delays in (
        ("its summary", [1000 * (at - sunday.summary_at[espn_id, poll]) for espn_id, poll, at in timed]),
        ("the scoreboard", [1000 * (at - sunday.scoreboard_at[poll]) for _, poll, at in timed]),
    ):
        figures[f"A score at a webhook, from {origin}: p50"].append(percentile(delays, 0.5))
        figures[f"A score at a webhook, from {origin}: p99"].append(percentile(delays, 0.99))

    await _analyze_while_small(stack)
    await _add(stack, [f"{url}/{'sound' if at % _HANGING_SHARE else 'hang'}" for at in range(_CROWD - 1)])
    arrivals.clear()
    for score in range(_CROWDED_SCORES):
        # One that hangs may still be on an earlier message, so only the first score is awaited there.
        expected = _CROWD - (_CROWD // _HANGING_SHARE if score else 0)
        sunday.scorers_a_poll, poll = 1, sunday.poll + 1
        while sunday.poll < poll:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        sunday.scorers_a_poll = 0
        await asyncio.sleep(8)
        times = [one.at for one in arrivals if one.poll == poll and not (score and one.hangs)]
        if len(times) != expected:
            raise SystemExit(f"The benchmark is void: {len(times)} of {expected} webhooks got the score in 8 s.")
        figures[f"The last of {_CROWD:,} webhooks, a tenth hanging"].append(
            1000 * (max(times) - sunday.scoreboard_at[poll])
        )
    server.close()


def deliveries(bench: Bench) -> None:
    room_for_connections()
    figures: dict[str, list[float]] = defaultdict(list)
    told = {"live_lane": "enabled", "live_poll_seconds": POLL_SECONDS, "webhook_allowed_networks": _LOOPBACK}
    for _ in range(bench.rounds):
        with Upstream() as upstream:
            sunday = ScoringSunday(bench.data, upstream)
            with running(**upstream.settings, **told) as stack:  # type: ignore[arg-type]
                time.sleep(POLL_SECONDS * WARM_UP_POLLS)
                uvloop.run(_measure(stack, sunday, figures))
    for what, values in figures.items():
        show(what, values, "ms")
