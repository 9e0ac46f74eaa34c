"""The tutorial's own commands, pasted into shells beside a real demo."""

import os
import re
import signal
import subprocess
from contextlib import contextmanager, suppress

from gridwire_core.settings import load_settings
from gridwire_local.stack import downloads, places
from gridwire_local.stack.processes import Child, free_port
from tests.support.data import ROOT
from tests.support.programs import INSTALLED

TUTORIAL = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")


def blocks(language, text=TUTORIAL):
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def commands():
    """As they are written, but for the speed, the ports and `uv run`."""
    text = TUTORIAL.replace("uv run ", "").replace("--speed 30", "--speed 2000")
    ports = {"8000": str(free_port()), "9000": str(free_port())}
    return blocks("sh", re.sub("|".join(ports), lambda found: ports[found[0]], text))


def environment():
    psql = downloads.postgres_binaries(places.cache_dir(load_settings()), print)
    return os.environ | {"PATH": os.pathsep.join([str(INSTALLED), str(psql), os.environ["PATH"]]), "NO_PROXY": "*"}


@contextmanager
def terminal(script, log):
    child = Child(log.stem, ["sh", "-ec", script], log, {"env": environment(), "cwd": log.parent})
    child.start()
    try:
        yield child
    finally:
        # Ctrl-C reaches the shell and what it is running.
        with suppress(ProcessLookupError):
            os.killpg(child.process.pid, signal.SIGTERM)
        child.stop(60)


def printed(script):
    done = subprocess.run(["sh", "-ec", script], env=environment(), capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def says(child, pattern):
    child.wait_until(lambda: re.search(pattern, child.log.read_text(), re.M), 180)
    return re.search(pattern, child.log.read_text(), re.M)[0]


def cells(table):
    return [[cell.strip() for cell in row.split("|")] for row in table.splitlines() if "|" in row]


def test_the_tutorial_leads_from_the_demo_to_a_consumer_a_query_and_a_webhook(tmp_path):
    start, placeholder, consume, query, ask, receive, list_webhooks, states = commands()
    _, shown_passers, _ = map(cells, blocks("text"))

    with terminal(f"exec {start}", tmp_path / "demo.log") as demo:
        paste = says(demo, r"set -a; .* set \+a\n")
        assert re.sub(r"\S+/stack\.env", "", paste) == re.sub(r"\S+/stack\.env", "", placeholder)
        # The day is short at this speed, so the consumer and the receiver run side by side.
        with (
            terminal(paste + receive, tmp_path / "receiver.log") as receiver,
            terminal(paste + consume, tmp_path / "consumer.log") as consumer,
        ):
            says(demo, "The late games kick off")
            passers, totals = cells(printed(paste + query)), printed(paste + ask)
            says(consumer, r"^\d+_03_\w+  \d+-\d+  in_progress  live$")
            says(consumer, r"^\d+_03_\w+  \d+-\d+  final  official$")
            for text in (r"^Touchdown, \w+: ", "^Final", "^Corrected"):
                says(receiver, text)
            # The game without a box score takes another minute to go overdue, which test_local_stack.py waits for.
            says(demo, "is at revision 2")
            listed, verdicts = printed(paste + list_webhooks), cells(printed(paste + states))[1:]

    # Names and yards follow from the season, and so from today's date.
    assert (passers[0], [games for _, _, games, _ in passers[1:]]) == (shown_passers[0], ["2"] * 3)
    assert all(name in row for (name, *_), row in zip(passers[1:], totals.splitlines()[1:], strict=True))
    assert "Traceback" not in receiver.log.read_text() + consumer.log.read_text()
    assert re.search(r"correction  delivered", listed), listed
    assert [row[1:] for row in verdicts[:-1]] == [*[["1", "available"]] * 6, ["2", "available"]]
    assert verdicts[-1][1:] in (["0", "pending"], ["0", "incomplete"])
