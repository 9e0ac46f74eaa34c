"""`gridwire replay`."""

import asyncio
from pathlib import Path
from typing import Annotated

from typer import Option

from gridwire_cli.commands import Panel
from gridwire_cli.discovery import given
from gridwire_cli.options import (
    Folder,
    GameId,
    NoPlays,
    Port,
    Speed,
    ThenExit,
)
from gridwire_cli.playback import GAME_SECONDS, linger, play, throwaway, wait_for
from gridwire_cli.recordings import fetch_recording
from gridwire_cli.stack import until_stopped
from gridwire_cli.terminal import say, warn
from gridwire_core.settings import load_settings
from gridwire_local.simulator.replay import Replay
from gridwire_local.simulator.server import Upstream

PANEL = Panel.TRY


_NEVER_SECONDS = 10**10


def command(
    game_id: GameId,
    summary: Annotated[
        Path | None,
        Option(exists=True, dir_okay=False, help="ESPN's summary, as .json or .json.gz. Default: fetch it."),
    ] = None,
    folder: Folder = None,
    no_plays: NoPlays = False,
    port: Port = None,
    speed: Speed = 60,
    then_exit: ThenExit = False,
) -> None:
    """Play a real, finished game again: live, and then official. It keeps nothing."""
    plays = not no_plays
    base = load_settings(**given({"nflverse_folder": folder}))
    with until_stopped(), Upstream() as upstream:
        game, body, files = asyncio.run(fetch_recording(base, game_id, summary, plays, warn))
        show = Replay(upstream, game, body, files)
        told = {
            "seasons": str(game.season),
            "plays": "enabled" if plays else "disabled",
            "injuries_lane": "disabled",
            "tables": "none",
            **dict.fromkeys(("health_overdue_seconds", "health_stuck_seconds"), _NEVER_SECONDS),
        }
        with throwaway(base, upstream, port, told) as stack:
            wait_for(stack, game_id, lambda game: game["release_id"])
            play(stack, [show], GAME_SECONDS / speed)
            end = wait_for(stack, game_id, lambda game: game["state"] != "pending")
            say(f"[simulated] {game_id} is {end['basis']} and {end['state']}. {end['reason'] or ''}".strip())
            linger(stack, then_exit)
