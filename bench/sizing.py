"""What a season costs in disk, and the servers in memory: python -m bench.sizing DATA"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.bench import Bench, show
from bench.loading import ask
from bench.seasons import full_seasons
from bench.stack import Stack, peak_megabytes, refresh, running

_SETTLED = """select exists (select from health.game_states where state = 'available')
    and not exists (select from health.game_states where state = 'pending')
    and not exists (select from relay.outbox where sent_at is null)"""


def _megabytes(stack: Stack) -> dict[str, float]:
    def logs(topic: str) -> int:
        return sum(path.stat().st_size for path in stack.state.glob(f"kafka/data/{topic}-*/*.log"))

    sizes = {
        "the database": ask(stack, "select pg_database_size(current_database())"),
        "its outbox": ask(stack, "select pg_total_relation_size('relay.outbox')"),
        "its game versions": ask(stack, "select pg_total_relation_size('nfl.game_versions')"),
        "Kafka": logs("gridwire.*"),
        "its games topic": logs("gridwire.games.v1"),
        "its ingest.games topic": logs("gridwire.ingest.games.v1"),
    }
    return {name: size / 1e6 for name, size in sizes.items()}


def sizes(bench: Bench) -> None:
    with running() as stack:
        empty = _megabytes(stack)
        stack.timed(*refresh(full_seasons(bench, 1), "2025"))
        stack.up.wait_until(lambda: ask(stack, _SETTLED), 300)
        show("Plays stored", [ask(stack, "select count(*) from nfl.plays")])
        show("The empty database", [empty["the database"]], "MB")
        for name, size in _megabytes(stack).items():
            show(f"A season with plays, in {name}", [size - empty[name]], "MB")
        show("Peak memory: Kafka", [peak_megabytes(int((stack.state / "logs/kafka.pid").read_text()))], "MB")


if __name__ == "__main__":
    with TemporaryDirectory(prefix="gridwire-bench-") as scratch:
        sizes(Bench(Path(sys.argv[1]).absolute(), Path(scratch), rounds=1, clients=0))
