"""Each service in its own process, restarted when it dies or fails its liveness probe."""

import http.client
import os
import sys
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from gridwire_core.settings import PREFIX
from gridwire_local.stack.places import StackError
from gridwire_local.stack.processes import HOST, Child, free_port

_PROBE_SECONDS = 10
_FAILED_PROBES_BEFORE_RESTART = 3
_STEADY_SECONDS = 60


def as_environment(values: Mapping[str, object]) -> dict[str, str]:
    return {PREFIX + name.upper(): str(value) for name, value in values.items()}


@dataclass
class Watched:
    child: Child
    ops_port: int | None = None
    restart: Callable[[], None] | None = None
    """For a child that needs more than to be started."""
    started_at: float = 0
    restart_at: float | None = None
    deaths: int = 0
    failed_probes: int = 0

    def passes(self, probe: str) -> bool:
        return self.ask(probe)[0]

    def ask(self, path: str) -> tuple[bool, str]:
        """Whether the service's own port says that all is well, and its words."""
        connection = http.client.HTTPConnection(HOST, self.ops_port, timeout=3)
        try:
            connection.request("GET", path)
            response = connection.getresponse()
            return response.status == 200, response.read().decode()
        except (OSError, http.client.HTTPException):
            return False, "does not answer"
        finally:
            connection.close()

    def wait_until_ready(self) -> None:
        self.child.wait_until(lambda: self.passes("/readyz"))


def service_process(service: str, state: Path, values: Mapping[str, object], name: str | None = None) -> Watched:
    """Settings travel in the environment, never as arguments, and none is inherited unasked."""
    port = free_port()
    inherited = {key: value for key, value in os.environ.items() if not key.upper().startswith(PREFIX)}
    environment = inherited | as_environment({**values, "ops_host": HOST, "ops_port": port})
    command = [sys.executable, "-P", "-m", "gridwire_cli", "run", service]
    name = name or service
    return Watched(Child(name, command, state / "logs" / f"{name}.log", {"env": environment}), port)


class Supervisor:
    def __init__(self, watched: Iterable[Watched], say: Callable[[str], None]) -> None:
        self._watched = list(watched)
        self._say = say
        self._probed_at = time.monotonic()

    def tend(self) -> None:
        """Call this often, from the main thread."""
        now = time.monotonic()
        probing = now - self._probed_at > _PROBE_SECONDS
        if probing:
            self._probed_at = now
        for one in self._watched:
            if not one.child.running:
                self._revive(one, now)
            elif probing:
                self._probe(one)

    def _revive(self, one: Watched, now: float) -> None:
        if one.restart_at is None:
            one.deaths = 1 if now - one.started_at > _STEADY_SECONDS else one.deaths + 1
            pause = min(0.25 * 2**one.deaths, 30)
            one.restart_at = now + pause
            self._say(f"{one.child.name} stopped, and restarts in {pause:g} s. Its log is {one.child.log}")
        elif now >= one.restart_at:
            one.started_at, one.restart_at, one.failed_probes = now, None, 0
            try:
                (one.restart or one.child.start)()
            except (OSError, StackError) as error:
                self._say(f"{one.child.name} cannot be started: {error}")

    def _probe(self, one: Watched) -> None:
        one.child.rotate_log()
        one.failed_probes = 0 if one.ops_port is None or one.passes("/livez") else one.failed_probes + 1
        if one.failed_probes >= _FAILED_PROBES_BEFORE_RESTART:
            self._say(f"{one.child.name} fails its liveness probe")
            one.child.kill()
