"""A real `gridwire up`, and whole processes timed against it."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from gridwire_cli.options import Service
from gridwire_core.settings import PREFIX, Settings
from gridwire_local.simulator.server import Upstream
from gridwire_local.stack.processes import Child, free_port
from gridwire_local.stack.supervisor import as_environment

GRIDWIRE = Path(sys.executable).with_name("gridwire")
_LANES_OFF = dict.fromkeys(("games_lane", "injuries_lane", "live_lane"), "disabled") | {"tables": "none"}


@dataclass(frozen=True)
class Usage:
    seconds: float
    megabytes: float
    cpu_seconds: dict[str, float]
    """Of the command, and of each of the stack's processes while it ran."""


@dataclass(frozen=True)
class Stack:
    state: Path
    up: Child
    values: dict[str, str]
    ready_seconds: float

    @property
    def settings(self) -> Settings:
        return Settings.of(self.values)

    def start(self, *command: str | Path) -> subprocess.Popen[str]:
        return subprocess.Popen(
            command, env=os.environ | as_environment(self.values), stdout=subprocess.PIPE, text=True
        )

    def timed(self, *command: str | Path) -> Usage:
        before, started = self._cpu_seconds(), time.perf_counter()
        process = self.start(*command)
        assert process.stdout is not None
        output, peak = "", 0.0
        # A child's rusage would include the memory of this process, from before its exec.
        for line in process.stdout:
            output, peak = output + line, max(peak, peak_megabytes(process.pid))
        if process.wait():
            raise SystemExit(f"{command} failed:\n{output}")
        seconds = time.perf_counter() - started
        return Usage(seconds, peak, {name: used - before[name] for name, used in self._cpu_seconds().items()})

    def _cpu_seconds(self) -> dict[str, float]:
        used = {path.stem: _cpu_seconds_with_children(int(path.read_text())) for path in self.state.glob("logs/*.pid")}
        return used | {"command": os.times().children_user + os.times().children_system}

    def peaks(self) -> dict[str, float]:
        return {name: peak_megabytes(int((self.state / f"logs/{name}.pid").read_text())) for name in Service}


def _cpu_seconds_with_children(pid: int) -> float:
    ticks = 0
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            fields = path.read_text().rpartition(")")[2].split()
            if pid in (int(path.parent.name), int(fields[1])):
                ticks += sum(map(int, fields[11:15]))
    return ticks / os.sysconf("SC_CLK_TCK")


def peak_megabytes(pid: int) -> float:
    found = re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) / 1024 if found else 0


def refresh(folder: Path, seasons: str, *flags: str) -> Sequence[str | Path]:
    return [GRIDWIRE, "refresh", "games", "--from", folder, "--seasons", seasons, "--as-of", "2026-03-01", *flags]


@contextmanager
def running(state: Path | None = None, **settings: object) -> Iterator[Stack]:
    """Empty unless given a state. Its lanes are off, and its upstreams an empty loopback server, unless set."""
    with TemporaryDirectory(prefix="gridwire-bench-") as scratch, Upstream() as nothing:
        state = state or Path(scratch) / "state"
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(PREFIX)}
        told = as_environment({**_LANES_OFF, **nothing.settings, "seasons": 2025, "data_dir": scratch, **settings})
        command = [str(GRIDWIRE), "up", "--state", str(state), "--port", str(free_port())]
        up, started = (
            Child("gridwire up", command, Path(scratch) / "up.log", {"env": inherited | told}),
            time.monotonic(),
        )
        up.start()
        try:
            up.wait_until(lambda: "Gridwire is up" in up.log.read_text(), 600)
            pairs = (line.removeprefix(PREFIX).split("=", 1) for line in (state / "stack.env").read_text().splitlines())
            yield Stack(state, up, {name.lower(): value for name, value in pairs}, time.monotonic() - started)
        finally:
            up.stop()
