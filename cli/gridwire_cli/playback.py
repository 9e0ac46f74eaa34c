"""`gridwire demo` and `gridwire replay`. Their services are told of no server but their own throwaway ones."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import httpx

from gridwire_cli.finding import given
from gridwire_cli.recordings import fetch_recording
from gridwire_cli.stack import Stack, local_stack, until_stopped
from gridwire_cli.terminal import say, warn
from gridwire_runtime.clock import utc_now
from gridwire_runtime.errors import GridwireError
from gridwire_runtime.settings import Settings, load_settings
from gridwire_simulator import gameday
from gridwire_simulator.gameday import GameDay
from gridwire_simulator.replay import Replay
from gridwire_simulator.server import Upstream
from gridwire_stack.places import ENV_FILE
from gridwire_stack.processes import free_port

_GAME_SECONDS = 3 * 3600
_PATIENCE_SECONDS = 180
_PAUSE_SECONDS = 3
_NEVER_SECONDS = 10**10
_BRISK = {"live_poll_seconds": 1, "live_idle_seconds": 2, "release_check_seconds": 2, "health_sweep_seconds": 3}


def demo(port: int | None, speed: float, then_exit: bool) -> None:
    game_seconds = _GAME_SECONDS / speed
    with until_stopped(), Upstream() as upstream:
        day = GameDay(upstream, utc_now())
        # Only the game without a box score may go overdue, so the deadline allows for the stack's start and the pauses.
        told = {"seasons": str(day.league.season), "health_overdue_seconds": gameday.CORRECTION * game_seconds + 45}
        with _throwaway(load_settings(), upstream, port, told) as stack:
            corrected, boxless = day.corrected_game.game_id, day.game_without_box.game_id
            _wait_for(stack, corrected, lambda game: game["release_id"])
            _play(stack, day, game_seconds)
            _wait_for(stack, corrected, lambda game: (game["revision"], game["state"]) == (2, "available"))
            say(f"[simulated] {corrected} is at revision 2, and verified again. {boxless} is about to go overdue.")
            _wait_for(stack, boxless, lambda game: game["state"] == "incomplete")
            say(f"[simulated] {boxless} is incomplete, and its page says so.")
            _linger(stack, then_exit)


def replay(
    game_id: str,
    summary: Path | None,
    folder: Path | None,
    plays: bool,
    port: int | None,
    speed: float,
    then_exit: bool,
) -> None:
    base = load_settings(**given({"nflverse_folder": folder}))
    with until_stopped(), Upstream() as upstream:
        game, body, files = asyncio.run(fetch_recording(base, game_id, summary, plays, warn))
        show = Replay(upstream, game, body, files)
        told = {
            "seasons": str(game.season),
            "plays": "enabled" if plays else "disabled",
            "injuries_lane": "disabled",
            **dict.fromkeys(("health_overdue_seconds", "health_stuck_seconds"), _NEVER_SECONDS),
        }
        with _throwaway(base, upstream, port, told) as stack:
            _wait_for(stack, game_id, lambda game: game["release_id"])
            _play(stack, show, _GAME_SECONDS / speed)
            end = _wait_for(stack, game_id, lambda game: game["state"] != "pending")
            say(f"[simulated] {game_id} is {end['basis']} and {end['state']}. {end['reason'] or ''}".strip())
            _linger(stack, then_exit)


@contextmanager
def _throwaway(base: Settings, upstream: Upstream, port: int | None, told: dict[str, Any]) -> Iterator[Stack]:
    chosen = {**_BRISK, **told, **upstream.settings, "simulated": True, "gateway_port": port or free_port(8000)}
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
  gridwire tail live
""")
        yield stack


def _play(stack: Stack, show: GameDay | Replay, game_seconds: float) -> None:
    """However high the speed, the story pauses after each step for long enough that the lanes poll it."""
    played = 0.0
    while not show.over:
        started = time.monotonic()
        stack.wait()
        played += min((time.monotonic() - started) / game_seconds, 0.05)
        for news in show.advance(played):
            say(f"[simulated] {news}")
            while time.monotonic() - started < _PAUSE_SECONDS:
                stack.wait()


def _wait_for(stack: Stack, game_id: str, reached: Callable[[dict[str, Any]], object]) -> dict[str, Any]:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < deadline:
        try:
            response = httpx.get(f"{stack.settings.gateway_url}/v1/games/{game_id}", trust_env=False)
            if response.is_success and reached(game := response.json()):
                return dict(game)
        except httpx.TransportError:
            pass
        stack.wait(0.5)
    raise GridwireError(f"{game_id} did not get as far as it should have within {_PATIENCE_SECONDS} seconds.")


def _linger(stack: Stack, then_exit: bool) -> None:
    say("[simulated] That is the end." + ("" if then_exit else " It stays up until Ctrl-C."))
    while not then_exit:
        stack.wait()
