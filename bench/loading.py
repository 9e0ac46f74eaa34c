"""Loading seasons: against the peers, again, tenfold, with a second publisher, and in how much memory."""

import asyncio
import sys
import time
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import asyncpg

from bench import peers
from bench.bench import Bench, show, show_ratio
from bench.seasons import full_seasons
from bench.stack import GRIDWIRE, Stack, refresh, running
from gridwire_schemas.base import TABLE_LANES

_ROW_VERSIONS = "select md5(string_agg(xmin::text, '' order by game_id)) from nfl.games"
_COMPLETE = "select count(*) from nfl.games where status = 'final' and failed_checks = '{}'"
_CONTENT = "select md5(string_agg((nfl.game_digests(game_id) - 'result')::text, '' order by game_id)) from nfl.games"
_GAMES = 285
# Until the stack has finished starting, or health has finished verifying, it would compete with what is timed next.
_QUIET_SECONDS = 5


def ask(stack: Stack, query: str) -> Any:
    async def fetch() -> Any:
        connection = await asyncpg.connect(stack.values["database_url"])
        try:
            return await connection.fetchval(query)
        finally:
            await connection.close()

    return asyncio.run(fetch())


def _require(holds: bool, what: str) -> None:
    if not holds:
        raise SystemExit(f"The benchmark is void: {what}")


def season(bench: Bench, columns: str) -> None:
    folder, runs = full_seasons(bench, 1), defaultdict(list)
    # With every column, pandas takes minutes.
    rivals = [peer for peer in peers.PEERS if columns == "core" or peer != "pandas"]
    for _ in range(bench.rounds):
        with running(play_columns=columns) as stack:
            time.sleep(_QUIET_SECONDS)
            runs["gridwire"].append(stack.timed(*refresh(folder, "2025")))
            _require(ask(stack, _COMPLETE) == _GAMES, "not every game was published whole")
            time.sleep(_QUIET_SECONDS)
            rows = ask(stack, _ROW_VERSIONS)
            runs["gridwire, unchanged"].append(stack.timed(*refresh(folder, "2025")))
            _require(ask(stack, _ROW_VERSIONS) == rows, "an unchanged run wrote a game")
            for peer in rivals:
                runs[peer].append(stack.timed(sys.executable, peers.__file__, peer, folder, columns))
            ours = ask(stack, f"select count(*) from nfl.{'plays' if columns == 'core' else 'pbp'}")
            _require(ours == ask(stack, "select count(*) from dlt.plays"), "the peer has other rows")
    seconds = {name: [usage.seconds for usage in usages] for name, usages in runs.items()}
    for name, values in seconds.items():
        show(f"A season with {columns} play columns: {name}", values, "s")
    for peer in rivals:
        show_ratio(f"  gridwire against {peer}", seconds["gridwire"], seconds[peer])
    show_ratio("  unchanged against the first load", seconds["gridwire, unchanged"], seconds["gridwire"])
    show_ratio("  unchanged against dlt", seconds["gridwire, unchanged"], seconds["dlt"])
    for name in ("gridwire", "dlt"):
        show(f"CPU of {name}'s load", [sum(usage.cpu_seconds.values()) for usage in runs[name]], "s")
        for process in ("command", "publisher", "postgres", "kafka", "health"):
            show(f"  {process}", [usage.cpu_seconds[process] for usage in runs[name]], "s")


def box_scores(bench: Bench) -> None:
    loads, sweeps, release = [], [], bench.data / "nflverse/release"
    for _ in range(bench.rounds):
        with running() as stack:
            time.sleep(_QUIET_SECONDS)
            loads.append(stack.timed(*refresh(release, "2019,2022-2025", "--no-plays")).seconds)
            _require(ask(stack, _COMPLETE) == 1406, "not every game was published whole")
            time.sleep(_QUIET_SECONDS)
            stack.values["health_audit_games"] = "1406"
            sweeps.append(stack.timed(GRIDWIRE.with_name("gridwire-health-controller")).seconds)
    show("Five real seasons of box scores, with the players file", loads, "s")
    show("  a sweep that probes every one of their games", sweeps, "s")


def scale(bench: Bench) -> None:
    folder, figures, contents = full_seasons(bench, 10), defaultdict(list), set()
    cases = {"one": ("2025", 0), "ten": ("2016-2025", 0), "shared": ("2016-2025", 1)}
    for name, (seasons, extra_publishers) in list(cases.items()) * bench.rounds:
        with running() as stack:
            stack.values["log_level"] = "warning"
            others = [stack.start(GRIDWIRE, "run", "publisher") for _ in range(extra_publishers)]
            time.sleep(_QUIET_SECONDS)
            usage = stack.timed(*refresh(folder, seasons))
            figures[name, "time"].append(usage.seconds)
            for process, peak in {"refresh": usage.megabytes, **stack.peaks()}.items():
                figures[name, process].append(peak)
            figures[name, "share"].append((stack.state / "logs/publisher.log").read_text().count("run.receipt"))
            contents |= {ask(stack, _CONTENT)} if name != "one" else set()
            for other in others:
                other.terminate()
                other.wait()
    _require(len(contents) == 1, "two publishers stored something else than one")
    show("Ten seasons with plays", figures["ten", "time"], "s")
    show_ratio("  time against one season", figures["ten", "time"], figures["one", "time"])
    for process in ("refresh", "publisher", "health"):
        show_ratio(f"  peak memory of {process} against one season", figures["ten", process], figures["one", process])
    show_ratio(
        "  time with two publishers against one, with the same rows", figures["shared", "time"], figures["ten", "time"]
    )
    show("  seasons that the first of the two published", figures["shared", "share"])


def memory_and_restart(bench: Bench) -> None:
    folder, peaks, starts = full_seasons(bench, 1), defaultdict(list), []
    for _ in range(bench.rounds):
        with TemporaryDirectory(prefix="gridwire-bench-") as scratch:
            state, files = Path(scratch) / "state", Path(scratch) / "files"
            files.mkdir()
            for source in (
                *folder.iterdir(),
                *bench.data.glob("nflverse/release/[ip][nl]*/*"),
                *bench.data.glob("nflverse/more/*/*"),
            ):
                (files / source.name).symlink_to(source)
            with running(
                state, nflverse_folder=files, games_lane="enabled", injuries_lane="enabled", tables="all"
            ) as stack:
                available = "select count(*) from health.game_states where state = 'available'"
                stack.up.wait_until(lambda: "games 2025: advanced" in stack.up.log.read_text())
                stack.up.wait_until(lambda: ask(stack, available) == _GAMES)  # noqa: B023
                stack.up.wait_until(lambda: stack.up.log.read_text().count("2025: advanced") == 2 + len(TABLE_LANES))
                for name, peak in stack.peaks().items():
                    peaks[name].append(peak)
            with running(state) as stack:
                starts.append(stack.ready_seconds)
    for name, values in peaks.items():
        show(f"Peak memory: {name}", values, "MB")
    show("gridwire up, second start, to ready", starts, "s")
