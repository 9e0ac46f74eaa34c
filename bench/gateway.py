"""The gateway under wrk: requests a second against routes that do no work, and polls beside heavy requests."""

import http.client
import re
import shutil
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import cycle
from pathlib import Path
from statistics import quantiles

import httpx
import uvloop

from bench.bench import Bench, show, show_ratio
from bench.seasons import full_seasons
from bench.stack import Stack, refresh, running
from gridwire_accounts.accounts import add_account
from gridwire_core.db.database import open_database
from gridwire_local.stack.processes import HOST, Child, free_port, port_is_free
from gridwire_local.stack.supervisor import service_process

# Each request differs from the last in both its game and its key, so that keys change nothing else about the load.
_SCRIPT = """
local asked, turn, games, keys = {{}}, 0, {{{games}}}, {{{keys}}}
function init() for shift = 1, #games do for at, key in ipairs(keys) do
    local path, etag = unpack(games[(at + shift) % #games + 1])
    local headers = {{["If-None-Match"] = etag, ["Accept-Encoding"] = "{coding}", ["Authorization"] = key or nil}}
    table.insert(asked, wrk.format("GET", path, headers)) end end
end
function request() turn = turn % #asked + 1; return asked[turn] end
"""
_ACCOUNTS = 64
_HEAVY_CLIENTS = 60
_SORTS = ("fantasy_points", "passing_yards", "rushing_yards", "receptions", "def_sacks")
_POLLING_SECONDS = 10
_BETWEEN_POLLS_SECONDS = 0.01


def _rate(
    url: str,
    etags: dict[str, str],
    script: Path,
    clients: int = 64,
    seconds: int = 5,
    coding: str = "identity",
    keys: Sequence[str] = (),
) -> float:
    asked = ", ".join(f"{{'{path}', '{etag}'}}" for path, etag in etags.items())
    shown = ", ".join(f"'Bearer {key}'" for key in keys) or "false"
    script.write_text(_SCRIPT.format(games=asked, coding=coding, keys=shown))
    command = ["wrk", "-t1", f"-c{clients}", f"-d{seconds}s", "--timeout=10s", "-s", str(script), url]
    report = subprocess.check_output(command, text=True)
    if "Non-2xx" in report or "Socket errors" in report:
        raise SystemExit(f"The benchmark is void:\n{report}")
    return float(re.findall(r"Requests/sec:\s+(\S+)", report)[0])


@contextmanager
def _serving_a_season(bench: Bench) -> Iterator[tuple[Stack, httpx.Client, list[str]]]:
    """With the paths of a week's games."""
    if not shutil.which("wrk"):
        raise SystemExit("This benchmark needs wrk.")
    plain = {"Accept-Encoding": "identity"}
    with (
        running() as stack,
        httpx.Client(base_url=stack.values["gateway_url"], headers=plain, trust_env=False) as client,
    ):
        stack.timed(*refresh(full_seasons(bench, 1), "2025"))
        stack.up.wait_until(lambda: client.get("/v1/health").json()["games"]["pending"] == 0)
        time.sleep(2)
        yield stack, client, [f"/v1/games/{game['game_id']}" for game in client.get("/v1/games?week=1").json()["items"]]


def _poll_p99(url: httpx.URL, etags: dict[str, str]) -> float:
    """In milliseconds, for one client that polls unchanged games in turn."""
    waits, ends = [], time.perf_counter() + _POLLING_SECONDS
    with closing(http.client.HTTPConnection(url.host, url.port)) as connection:
        for path, etag in cycle(etags.items()):
            if (began := time.perf_counter()) > ends:
                break
            connection.request("GET", path, headers={"If-None-Match": etag})
            response = connection.getresponse()
            response.read()
            waits.append((time.perf_counter() - began) * 1000)
            if response.status != 304:
                raise SystemExit(f"The benchmark is void: {path} answered {response.status}.")
            time.sleep(_BETWEEN_POLLS_SECONDS)
    return quantiles(waits, n=100)[-1]


def contention(bench: Bench) -> None:
    idle, loaded, rates = [], [], []
    totals = {f"/v1/totals?sort={sort}": '"none"' for sort in _SORTS}
    with _serving_a_season(bench) as (stack, client, paths), ThreadPoolExecutor(1) as aside:
        url, script = client.base_url, stack.state / "requests.lua"
        etags = {path: client.get(path).headers["etag"] for path in paths}
        for _ in range(bench.rounds):
            idle.append(_poll_p99(url, etags))
            heavy = aside.submit(_rate, str(url), totals, script, _HEAVY_CLIENTS, _POLLING_SECONDS + 2, "gzip")
            time.sleep(1)
            loaded.append(_poll_p99(url, etags))
            rates.append(heavy.result())
            # The requests that wrk left behind are still being answered.
            time.sleep(2)
    show("A game poll's p99, idle", idle, "ms")
    show(f"  with {_HEAVY_CLIENTS} clients on /v1/totals", loaded, "ms")
    show_ratio("  against idle", loaded, idle)
    show("Totals served meanwhile (100 players, compressed)", rates, "/s")


def requests(bench: Bench) -> None:
    rates = defaultdict(list)
    with _serving_a_season(bench) as (stack, client, paths):
        answers, port = {path: client.get(path) for path in paths}, free_port()
        middling = sorted((answer.content for answer in answers.values()), key=len)[len(answers) // 2]
        (body := stack.state / "body").write_bytes(middling)
        command = [sys.executable, str(Path(__file__).with_name("bare_app.py")), str(port), str(body)]
        bare, ours, theirs = (
            Child("bare", command, stack.state / "bare.log"),
            str(client.base_url),
            f"http://{HOST}:{port}",
        )
        cases = {
            ("unchanged", "gateway"): (ours, {path: answer.headers["etag"] for path, answer in answers.items()}),
            ("unchanged", "bare"): (theirs, {"/unchanged/2025_01_DAL_PHI": '"none"'}),
            ("whole", "gateway"): (ours, dict.fromkeys(paths, '"none"')),
            ("whole", "bare"): (theirs, {"/whole/2025_01_DAL_PHI": '"none"'}),
        }
        bare.start()
        try:
            bare.wait_until(lambda: not port_is_free(port))
            for case, (url, etags) in list(cases.items()) * bench.rounds:
                rates[case].append(_rate(url, etags, stack.state / "requests.lua"))
        finally:
            bare.stop()
    for kind, what in (
        ("unchanged", "An unchanged game (304)"),
        ("whole", f"A whole game ({len(middling) // 1000} kB)"),
    ):
        show(what, rates[kind, "gateway"], "/s")
        show_ratio("  against a bare route", rates[kind, "gateway"], rates[kind, "bare"])


async def _new_keys(stack: Stack) -> list[str]:
    async with open_database(stack.settings, stack.values["database_url"]) as database:
        return [(await add_account(database, f"reader{number}@example.org"))[1] for number in range(_ACCOUNTS)]


def keys(bench: Bench) -> None:
    """A second gateway on the same database asks for keys."""
    rates = defaultdict(list)
    with _serving_a_season(bench) as (stack, client, paths):
        port, made, script = free_port(), uvloop.run(_new_keys(stack)), stack.state / "requests.lua"
        told = {"access": "keys", "gateway_port": port, "account_requests_per_minute": 10**9}
        logins = {"accounts_database_url": stack.values["database_url"]}
        guarded = service_process("gateway", stack.state, stack.values | told | logins, "guarded")
        etags = {path: client.get(path).headers["etag"] for path in paths}
        guarded.child.start()
        try:
            guarded.wait_until_ready()
            for _ in range(bench.rounds):
                rates["open"].append(_rate(str(client.base_url), etags, script))
                rates["keys"].append(_rate(f"http://{HOST}:{port}", etags, script, keys=made))
        finally:
            guarded.child.stop()
    show(f"An unchanged game (304), with {_ACCOUNTS} keys", rates["keys"], "/s")
    show_ratio("  against an open gateway", rates["keys"], rates["open"])
