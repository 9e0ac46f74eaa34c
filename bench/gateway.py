"""Requests a second for a week's 16 games, from wrk, against routes that do no work."""

import re
import shutil
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path

import httpx

from bench.bench import Bench, show, show_ratio
from bench.seasons import full_seasons
from bench.stack import refresh, running
from gridwire_stack.processes import HOST, Child, free_port, port_is_free

_SCRIPT = """
local asked, turn = {{}}, 0
function init() for path, etag in pairs({{{etags}}}) do
    table.insert(asked, wrk.format("GET", path, {{["If-None-Match"] = etag}})) end
end
function request() turn = turn % #asked + 1; return asked[turn] end
"""


def _rate(url: str, etags: dict[str, str], script: Path) -> float:
    script.write_text(_SCRIPT.format(etags=", ".join(f"['{path}'] = '{etag}'" for path, etag in etags.items())))
    report = subprocess.check_output(["wrk", "-t1", "-c64", "-d5s", "-s", script, url], text=True)
    if "Non-2xx" in report or "Socket errors" in report:
        raise SystemExit(f"The benchmark is void:\n{report}")
    return float(re.findall(r"Requests/sec:\s+(\S+)", report)[0])


def requests(bench: Bench) -> None:
    if not shutil.which("wrk"):
        raise SystemExit("The http benchmark needs wrk.")
    rates = defaultdict(list)
    with running() as stack, httpx.Client(base_url=stack.values["gateway_url"], trust_env=False) as client:
        stack.timed(*refresh(full_seasons(bench, 1), "2025"))
        stack.up.wait_until(lambda: client.get("/v1/health").json()["games"]["pending"] == 0)
        time.sleep(2)
        paths = [f"/v1/games/{game['game_id']}" for game in client.get("/v1/games?week=1").json()["items"]]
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
