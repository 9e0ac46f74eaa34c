"""`gridwire demo`."""

from typing import Any

from gridwire_cli.commands import Panel
from gridwire_cli.options import Leagues, Port, Speed, ThenExit
from gridwire_cli.playback import GAME_SECONDS, linger, play, throwaway, wait_for
from gridwire_cli.stack import Stack, until_stopped
from gridwire_cli.terminal import say
from gridwire_core.clock import utc_now
from gridwire_core.settings import load_settings, seasons_setting
from gridwire_local.simulator import gameday
from gridwire_local.simulator.gameday import GameDay
from gridwire_local.simulator.mlb.day import MlbDay
from gridwire_local.simulator.nba.day import NbaDay
from gridwire_local.simulator.server import Upstream
from gridwire_schemas.base import NFL

PANEL = Panel.TRY

Day = GameDay | NbaDay | MlbDay
_DAYS: dict[str, type[Day]] = {NFL: GameDay, "nba": NbaDay, "mlb": MlbDay}


def command(port: Port = None, speed: Speed = 90, then_exit: ThenExit = False, leagues: Leagues = None) -> None:
    """Play a simulated day of games through the real services. It needs no feed, and keeps nothing."""
    base, game_seconds = load_settings(leagues=leagues or NFL), GAME_SECONDS / speed
    with until_stopped(), Upstream() as upstream:
        days = {name: _DAYS[name](upstream, utc_now()) for name in base.league_names}
        # Only the game without a box score may go overdue, so the deadline allows for the stack's start and the pauses.
        overdue_seconds = gameday.CORRECTION * game_seconds + 45 * len(days)
        told: dict[str, Any] = {"leagues": base.leagues, "health_overdue_seconds": overdue_seconds}
        for name, day in days.items():
            told |= {seasons_setting(name): ",".join(map(str, day.seasons)), **day.settings}
        with throwaway(base, upstream, port, told) as stack:
            for name, day in days.items():
                wait_for(stack, day.corrected_game.game_id, lambda game: game["release_id"], name)
            play(stack, list(days.values()), game_seconds)
            for name, day in days.items():
                _see_the_end(stack, name, day)
            linger(stack, then_exit)


def _see_the_end(stack: Stack, league: str, day: Day) -> None:
    corrected = day.corrected_game.game_id
    wait_for(stack, corrected, lambda game: (game["revision"], game["state"]) == (2, "available"), league)
    say(f"[simulated] The {league.upper()} game {corrected} is at revision 2, and verified again.")
    if isinstance(day, GameDay):
        boxless = day.game_without_box.game_id
        say(f"[simulated] {boxless} is about to go overdue.")
        wait_for(stack, boxless, lambda game: game["state"] == "incomplete")
        say(f"[simulated] {boxless} is incomplete, and its page says so.")
