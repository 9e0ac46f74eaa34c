"""`gridwire attest`."""

import re
from typing import Annotated

from typer import Option

from gridwire_cli.commands import Panel
from gridwire_cli.operator import as_owner, signed
from gridwire_cli.options import GameId, League, Reason
from gridwire_cli.terminal import say
from gridwire_core.errors import GridwireError
from gridwire_publisher import operations
from gridwire_schemas.attestations import Score

PANEL = Panel.MEND


def command(
    game_id: GameId,
    reason: Reason,
    score: Annotated[str | None, Option(metavar="AWAY-HOME", help="The official score that you vouch for.")] = None,
    not_played: Annotated[bool, Option("--not-played", help="The game will never be played.")] = False,
    league: League = None,
) -> None:
    """Record your review of a game. With --score it settles a dispute, and without it accepts failed checks."""
    points = re.fullmatch(r"([0-9]{1,3})-([0-9]{1,3})", score or "")
    if score is not None and not points:
        raise GridwireError("Write --score as AWAY-HOME, such as 37-40.")
    if points and not_played:
        raise GridwireError("A game that is not played has no score. Pass --score or --not-played.")
    act = signed(reason)
    if not_played:
        successor = as_owner(lambda database: operations.call_off(database, game_id, act), league)
        outcome = f"It repeats {successor}, and is withdrawn." if successor else "It is no longer expected."
    else:
        vouched = Score(away=int(points[1]), home=int(points[2])) if points else None
        released = as_owner(lambda database: operations.review(database, game_id, vouched, act), league)
        accepts = "It accepts all but a disputed score, a duplicate or an absent box score."
        outcome = f"It vouches for {vouched}, and nothing else." if vouched else accepts
        outcome += " Its official result is now published." if released else ""
    say(f"Recorded your review of {game_id}. {outcome}")
