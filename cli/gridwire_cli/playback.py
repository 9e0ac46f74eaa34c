"""Playing the demo or a replay. Their services are told of no server but their own throwaway ones."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Protocol

import httpx

from gridwire_cli.stack import Stack, local_stack
from gridwire_cli.terminal import say
from gridwire_core.errors import GridwireError
from gridwire_core.settings import Settings
from gridwire_local.simulator.server import Upstream
from gridwire_local.stack.places import ENV_FILE
from gridwire_local.stack.processes import free_port
from gridwire_schemas.base import NFL

GAME_SECONDS = 3 * 3600
_PATIENCE_SECONDS = 180
_PAUSE_SECONDS = 3
_BRISK = {
    "live_poll_seconds": 1,
    "live_idle_seconds": 2,
    "release_check_seconds": 2,
    "mlb_pause_seconds": 0,
    "tables_check_seconds": 5,
    "health_sweep_seconds": 3,
}
# So that a receiver on this machine can be tried against it.
_LOOPBACK = "127.0.0.0/8,::1"


class Show(Protocol):
    @property
    def over(self) -> bool: ...

    def advance(self, time: float, /) -> list[str]: ...


@contextmanager
def throwaway(base: Settings, upstream: Upstream, port: int | None, told: dict[str, Any]) -> Iterator[Stack]:
    chosen = {**_BRISK, **told, **upstream.settings, "simulated": True, "gateway_port": port or free_port(8000)}
    chosen["webhook_allowed_networks"] = f"{_LOOPBACK},{base.webhook_allowed_networks}"
    with (
        TemporaryDirectory(prefix="gridwire-") as state,
        local_stack(base, Path(state), chosen, findable=False) as stack,
    ):
        say(f"""
This is simulated, and nothing is kept. Ctrl-C stops it.

  Watch it  {stack.settings.gateway_url}
  Kafka     {stack.settings.kafka_bootstrap_servers}

To point other commands at it, in another terminal:
  set -a; . {stack.state / ENV_FILE}; set +a
  gridwire tail moments.live
  gridwire webhooks add URL --format discord
""")
        yield stack


def play(stack: Stack, shows: Sequence[Show], game_seconds: float) -> None:
    """However high the speed, the story pauses after each step for long enough that the lanes poll it."""
    played = 0.0
    while not all(show.over for show in shows):
        started = time.monotonic()
        stack.wait()
        played += min((time.monotonic() - started) / game_seconds, 0.05)
        for news in [one for show in shows for one in show.advance(played)]:
            say(f"[simulated] {news}")
            while time.monotonic() - started < _PAUSE_SECONDS:
                stack.wait()


def wait_for(
    stack: Stack, game_id: str, reached: Callable[[dict[str, Any]], object], league: str = NFL
) -> dict[str, Any]:
    games = "games" if league == NFL else f"{league}/games"
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < deadline:
        try:
            response = httpx.get(f"{stack.settings.gateway_url}/v1/{games}/{game_id}", trust_env=False)
            if response.is_success and reached(game := response.json()):
                return dict(game)
        except httpx.TransportError:
            pass
        stack.wait(0.5)
    raise GridwireError(f"{game_id} did not get as far as it should have within {_PATIENCE_SECONDS} seconds.")


def linger(stack: Stack, then_exit: bool) -> None:
    say("[simulated] That is the end." + ("" if then_exit else " It stays up until Ctrl-C."))
    while not then_exit:
        stack.wait()
