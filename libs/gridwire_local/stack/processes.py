"""Child processes that do not outlive us, and the ports they listen on."""

import ctypes
import os
import random
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from gridwire_local.stack.places import StackError

HOST = "127.0.0.1"
PORTS = range(20_000, 30_000)
_PR_SET_PDEATHSIG = 1
_LOG_BYTES = 20 * 2**20


def port_is_free(port: int) -> bool:
    with socket.socket() as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((HOST, port))
        except OSError:
            return False
    return True


_handed_out: set[int] = set()


def free_port(preferred: int | None = None) -> int:
    """Chosen below the ephemeral range, so that no outgoing connection takes it while its server restarts."""
    if preferred and port_is_free(preferred):
        port = preferred
    else:
        candidates = random.SystemRandom().sample(PORTS, 200)
        port = next(port for port in candidates if port not in _handed_out and port_is_free(port))
    _handed_out.add(port)
    return port


def log_tail(log: Path, lines: int = 6) -> str:
    return "\n".join(log.read_text(encoding="utf-8", errors="replace").strip().splitlines()[-lines:])


def parent_death_hook(stop_signal: signal.Signals) -> Callable[[], object] | None:
    if sys.platform != "linux":
        return None
    prctl, number = ctypes.CDLL(None).prctl, int(stop_signal)
    return lambda: prctl(_PR_SET_PDEATHSIG, number)


@dataclass
class Child:
    """A process with a log file. Start it from the main thread, since the parent-death signal follows the thread."""

    name: str
    command: Sequence[str | Path]
    log: Path
    options: dict[str, Any] = field(default_factory=dict)
    stop_signal: signal.Signals = signal.SIGTERM
    process: subprocess.Popen[bytes] | None = None

    @property
    def running(self) -> bool:
        return self.process is not None and self.process.poll() is None

    def start(self) -> None:
        self._stop_leftover()
        self.log.parent.mkdir(parents=True, exist_ok=True)
        with self.log.open("ab") as output:
            # Its own session keeps Ctrl-C from it, so that we decide the order of stopping.
            self.process = subprocess.Popen(
                self.command,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
                preexec_fn=parent_death_hook(self.stop_signal),
                **self.options,
            )
        self.log.with_suffix(".pid").write_text(f"{self.process.pid}\n")

    def run(self) -> None:
        """Start it and wait for it to succeed."""
        self.start()
        assert self.process is not None
        try:
            if self.process.wait() != 0:
                raise self._failure("failed")
        finally:
            self.stop()

    def wait_until(self, ready: Callable[[], bool], seconds: float = 90) -> None:
        deadline = time.monotonic() + seconds
        while not ready():
            if not self.running:
                raise self._failure("stopped while starting")
            if time.monotonic() > deadline:
                raise self._failure(f"was not ready after {seconds:.0f} seconds")
            time.sleep(0.05)

    def ask_to_stop(self) -> None:
        if self.process and self.running:
            self.process.send_signal(self.stop_signal)

    def stop(self, seconds: float = 30) -> None:
        if self.process is None:
            return
        self.ask_to_stop()
        try:
            self.process.wait(seconds)
        except subprocess.TimeoutExpired:
            self.kill()
        self.log.with_suffix(".pid").unlink(missing_ok=True)

    def kill(self) -> None:
        if self.process and self.running:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()

    def rotate_log(self) -> None:
        """Keep one earlier log. The child appends, so emptying the file in place is safe."""
        if self.log.exists() and self.log.stat().st_size > _LOG_BYTES:
            self.log.with_suffix(".log.1").write_bytes(self.log.read_bytes())
            os.truncate(self.log, 0)

    def _failure(self, what: str) -> StackError:
        return StackError(f"{self.name} {what}. The end of {self.log}:\n{log_tail(self.log)}")

    def _stop_leftover(self) -> None:
        """End a predecessor whose parent was killed. Its id counts only while it still runs the same command."""
        with suppress(OSError, ValueError):
            pid = int(self.log.with_suffix(".pid").read_text())
            if self.process is not None and self.process.pid == pid:
                return
            for _ in range(150):
                found = subprocess.run(["ps", "-ww", "-o", "args=", "-p", str(pid)], capture_output=True, text=True)
                # After a reboot the id may belong to another stack's process, which still has its own parent.
                parent = subprocess.run(["ps", "-o", "ppid=", "-p", str(pid)], capture_output=True, text=True)
                if not found.stdout.strip().endswith(" ".join(map(str, self.command[1:]))) or int(parent.stdout) != 1:
                    return
                os.kill(pid, self.stop_signal)
                time.sleep(0.2)
