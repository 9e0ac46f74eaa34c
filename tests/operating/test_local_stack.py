"""`up`, `demo` and `replay`, run as a user runs them."""

import asyncio
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import asyncpg
import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from gridwire_cli.options import Service
from gridwire_gateway.app import routed_app
from gridwire_local.simulator import espn
from gridwire_local.stack import downloads
from gridwire_local.stack.places import StackError
from gridwire_local.stack.processes import HOST, Child, free_port
from tests.support.live import FINAL
from tests.support.programs import INSTALLED

GRIDWIRE = INSTALLED / "gridwire"


def gridwire(*arguments, **environment):
    return subprocess.run(
        [GRIDWIRE, *map(str, arguments)], env=os.environ | environment, capture_output=True, text=True
    )


def says(child, text):
    child.wait_until(lambda: text in child.log.read_text())


def process_ids(state):
    return {path.stem: int(path.read_text()) for path in state.glob("logs/*.pid")}


def still_running(ids):
    listed = subprocess.run(["ps", "-o", "stat=", "-p", ",".join(map(str, ids))], capture_output=True, text=True)
    return [state for state in listed.stdout.split() if not state.startswith("Z")]


async def sql_readers_timeout(state):
    shell = ["sh", "-ec", '. "$0"; echo "$GRIDWIRE_SQL_READER_DATABASE_URL"', state / "stack.env"]
    url = await asyncio.to_thread(subprocess.check_output, shell, text=True)
    connection = await asyncpg.connect(url.strip())
    try:
        return await connection.fetchval("show statement_timeout")
    finally:
        await connection.close()


@contextmanager
def up(state, log, *arguments, **environment):
    child = Child(
        "up", [GRIDWIRE, "up", "--state", state, *map(str, arguments)], log, {"env": os.environ | environment}
    )
    child.start()
    try:
        says(child, "Gridwire is up")
        yield child
    finally:
        child.stop(60)


def test_up_publishes_restarts_what_dies_keeps_its_data_and_leaves_no_process(tables, tmp_path):
    state, port, files = tmp_path / "a state", free_port(), tables.save(tmp_path / "my $files")
    nowhere = f"http://{HOST}:{free_port()}"

    def games():
        return httpx.get(f"http://{HOST}:{port}/v1/games", trust_env=False).json()["items"]

    ops, choices = f"http://{HOST}:{free_port()}", ("--from", files, "--seasons", 2025, "--no-plays")
    told = {"GRIDWIRE_OPS_PORT": ops.rpartition(":")[2], "GRIDWIRE_SQL_READER_TIMEOUT_SECONDS": "7"}

    with up(state, tmp_path / "first.log", "--port", port, *choices, **told) as first:
        says(first, "games 2025: advanced (6 inserted)")
        scraped, live = (httpx.get(f"{ops}/{path}", trust_env=False) for path in ("metrics", "livez"))
        described = httpx.get(f"http://{HOST}:{port}/openapi.json", trust_env=False, timeout=60).json()
        migrated, timeout = gridwire("migrate"), asyncio.run(sql_readers_timeout(state))
        second = gridwire("up", "--state", state, "--port", free_port())
        os.kill(process_ids(state)["publisher"], signal.SIGKILL)
        says(first, "publisher stopped, and restarts")
        again = gridwire("refresh", "games")
        stored, ids = [(game["game_id"], game["version"]) for game in games()], process_ids(state)

    assert (second.returncode, "already running" in second.stderr) == (1, True)
    assert f"{ops}/metrics" in first.log.read_text()
    families = {family.name: family.samples for family in text_string_to_metric_families(scraped.text)}
    assert [sample.value for sample in families["gridwire_service_up"]] == [1] * len(Service)
    assert {sample.labels["service"] for sample in families["gridwire_units"]} == {"publisher"}
    assert (live.status_code, "publisher: ok" in live.text) == (200, True)
    assert (migrated.returncode, timeout) == (0, "7s")
    assert described == json.loads(json.dumps(routed_app().openapi()))
    assert "unchanged, nothing written" in again.stdout
    assert (first.process.returncode, len(ids), still_running(ids.values())) == (0, 10, [])
    assert "GRIDWIRE_KAFKA_BOOTSTRAP_SERVERS is not set" in gridwire("tail", "games").stderr

    feeds = {"GRIDWIRE_NFLVERSE_API_URL": nowhere, "GRIDWIRE_ESPN_URL": nowhere}
    with up(state, tmp_path / "second.log", "--port", port, **feeds) as restarted:
        says(restarted, "With no network, use --from DIR or `gridwire demo`")
        assert [(game["game_id"], game["version"]) for game in games()] == stored
        assert asyncio.run(sql_readers_timeout(state)) == "0"
        os.kill(process_ids(state)["kafka"], signal.SIGSTOP)
        shutil.rmtree(state / "kafka")
        os.kill(process_ids(state)["kafka"], signal.SIGKILL)
        says(restarted, "Kafka stopped, and restarts")
        restarted.wait_until(lambda: gridwire("migrate").returncode == 0)
        assert "games: 6 events queued" in gridwire("republish").stdout
        ids = process_ids(state)
        restarted.kill()

    deadline = time.monotonic() + 60
    while sys.platform == "linux" and still_running(ids.values()):
        assert time.monotonic() < deadline
        time.sleep(0.2)


def test_a_busy_port_is_a_plain_message(tmp_path):
    with socket.create_server((HOST, 0)) as busy:
        done = gridwire("up", "--state", tmp_path, "--port", port := busy.getsockname()[1])

    assert (done.returncode, done.stderr) == (
        1,
        f"gridwire: Port {port} is in use. Stop what is using it, or pass another --port.\n",
    )


def test_a_failed_download_is_a_plain_message_and_starts_again(tmp_path, monkeypatch):
    (tmp_path / "mvn").write_text("#!/bin/sh\necho no route to the repository\nexit 1\n")
    (tmp_path / "mvn").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setattr(downloads, "java_binary", lambda cache, say: Path("java"))

    for _ in range(2):
        with pytest.raises(StackError, match=r"(?s)Could not download Apache Kafka.*no route to the repository"):
            downloads.kafka_jars(tmp_path / "cache", print)


def test_an_unreachable_conda_forge_is_a_plain_message_and_leaves_no_threads_here(tmp_path, monkeypatch):
    with socket.socket() as refusing:
        refusing.bind((HOST, 0))
        monkeypatch.setenv("HTTPS_PROXY", f"http://{HOST}:{refusing.getsockname()[1]}")
        monkeypatch.setenv("NO_PROXY", "")
        monkeypatch.setenv("RATTLER_CACHE_DIR", str(tmp_path))
        with pytest.raises(StackError, match=r"(?s)Could not download PostgreSQL.*conda-forge"):
            downloads.postgres_binaries(tmp_path, print)

    assert "rattler" not in sys.modules


async def test_the_demo_tells_its_whole_story_and_touches_nothing_real(world):
    done = await world.command("demo", "--speed", 3000, "--port", free_port(), "--exit")

    assert done.returncode == 0, done.stderr
    for step in ("went to overtime", "swap to the official release", "is at revision 2", "is incomplete"):
        assert any(line.startswith("[simulated]") and step in line for line in done.stdout.splitlines()), step
    assert (await world.value("select count(*) from relay.outbox"), list(world.upstream.requests)) == (0, [])


async def test_the_demo_plays_a_day_of_the_nba_and_of_mlb(world):
    done = await world.command("demo", "--leagues", "nba,mlb", "--speed", 3000, "--port", free_port(), "--exit")

    assert done.returncode == 0, done.stderr
    verified = [line.split()[2] for line in done.stdout.splitlines() if line.endswith("and verified again.")]
    assert (verified, list(world.upstream.requests)) == (["NBA", "MLB"], [])


async def test_a_replay_fetches_a_game_and_plays_it_to_its_verified_result(world, league, tables, tmp_path):
    match, other = league.week(1)
    world.upstream.release(tables)
    world.upstream.show(espn.summary(match, FINAL))
    (tmp_path / "other.json").write_text(json.dumps(espn.summary(other, FINAL)))

    wrong = await world.command("replay", match.game_id, "--summary", tmp_path / "other.json")
    done = await world.command("replay", match.game_id, "--speed", 5000, "--port", free_port(), "--exit")

    assert wrong.stderr.endswith(f"gridwire: The summary is of {other.game_id}, not {match.game_id}.\n")
    assert f"{match.game_id} is official and available." in done.stdout, done.stderr
    assert await world.value("select count(*) from relay.outbox") == 0
