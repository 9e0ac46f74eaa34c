"""`gridwire demo`."""

from gridwire_cli.commands import Panel
from gridwire_cli.options import Port, Speed, ThenExit
from gridwire_cli.playback import GAME_SECONDS, linger, play, throwaway, wait_for
from gridwire_cli.stack import until_stopped
from gridwire_cli.terminal import say
from gridwire_core.clock import utc_now
from gridwire_core.settings import load_settings
from gridwire_local.simulator import gameday
from gridwire_local.simulator.gameday import GameDay
from gridwire_local.simulator.server import Upstream

PANEL = Panel.TRY


def command(port: Port = None, speed: Speed = 90, then_exit: ThenExit = False) -> None:
    """Play a simulated Sunday through the real services. It needs no feed, and keeps nothing."""
    game_seconds = GAME_SECONDS / speed
    with until_stopped(), Upstream() as upstream:
        day = GameDay(upstream, utc_now())
        # Only the game without a box score may go overdue, so the deadline allows for the stack's start and the pauses.
        told = {"seasons": str(day.league.season), "health_overdue_seconds": gameday.CORRECTION * game_seconds + 45}
        with throwaway(load_settings(), upstream, port, told) as stack:
            corrected, boxless = day.corrected_game.game_id, day.game_without_box.game_id
            wait_for(stack, corrected, lambda game: game["release_id"])
            play(stack, day, game_seconds)
            wait_for(stack, corrected, lambda game: (game["revision"], game["state"]) == (2, "available"))
            say(f"[simulated] {corrected} is at revision 2, and verified again. {boxless} is about to go overdue.")
            wait_for(stack, boxless, lambda game: game["state"] == "incomplete")
            say(f"[simulated] {boxless} is incomplete, and its page says so.")
            linger(stack, then_exit)
