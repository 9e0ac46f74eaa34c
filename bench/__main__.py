import argparse
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from bench import gateway, live, loading, webhooks
from bench.bench import Bench

BENCHMARKS: dict[str, Callable[[Bench], None]] = {
    "season": partial(loading.season, columns="core"),
    "columns": partial(loading.season, columns="all"),
    "boxes": loading.box_scores,
    "scale": loading.scale,
    "memory": loading.memory_and_restart,
    "live": live.latency,
    "http": gateway.requests,
    "contention": gateway.contention,
    "keys": gateway.keys,
    "webhooks": webhooks.deliveries,
    "feed": live.feed_clients,
}

parser = argparse.ArgumentParser(prog="python -m bench", description="Each figure is a median, with its range.")
parser.add_argument("data", type=Path, help="a folder of real captures, as docs/testing.md describes")
parser.add_argument("--only", nargs="+", choices=BENCHMARKS, default=list(BENCHMARKS))
parser.add_argument("--rounds", type=int, default=3)
parser.add_argument("--clients", type=int, default=1000, help="of the change feed")
parser.add_argument("--keep", type=Path, help="a folder in which the generated seasons are kept for the next run")
options = parser.parse_args()
if not (options.data / "nflverse/release").is_dir():
    parser.error(f"{options.data} has no nflverse/release")

# Without cached bytecode, every process would mostly be timed compiling its imports.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
with TemporaryDirectory(prefix="gridwire-bench-") as scratch:
    bench = Bench(options.data.absolute(), (options.keep or Path(scratch)).absolute(), options.rounds, options.clients)
    for name in options.only:
        BENCHMARKS[name](bench)
