"""`gridwire withdraw`."""

from typing import Annotated

from typer import Option

from gridwire_cli.commands import Panel
from gridwire_cli.operator import as_owner, signed
from gridwire_cli.options import GameId, League, Reason, checked_game_id
from gridwire_cli.terminal import say
from gridwire_publisher import operations

PANEL = Panel.MEND

RealGame = Annotated[
    str | None,
    Option("--for", metavar="GAME_ID", callback=checked_game_id, help="The real game, if it could be one of several."),
]


def command(game_id: GameId, reason: Reason, real_game: RealGame = None, league: League = None) -> None:
    """Withdraw a game that repeats another. Its id then leads to the real one, and its history stays."""
    act = signed(reason)
    successor = as_owner(lambda database: operations.withdraw(database, game_id, real_game, act), league)
    say(f"Withdrew {game_id} in favour of {successor}.")
