"""`gridwire attest`."""

import re
from typing import Annotated

from typer import Option

from gridwire_cli.commands import Panel
from gridwire_cli.operator import as_owner, checked_reason, operator_name
from gridwire_cli.options import GameId, Reason
from gridwire_cli.terminal import say
from gridwire_publisher import operations
from gridwire_runtime.clock import utc_now
from gridwire_runtime.errors import GridwireError
from gridwire_schemas.attestations import Score

PANEL = Panel.MEND


def command(
    game_id: GameId,
    reason: Reason,
    score: Annotated[str | None, Option(metavar="AWAY-HOME", help="The official score that you vouch for.")] = None,
    not_played: Annotated[bool, Option("--not-played", help="The game will never be played.")] = False,
) -> None:
    """Record your review of a game. It settles a score dispute, or accepts a failed check."""
    points = re.fullmatch(r"([0-9]{1,3})-([0-9]{1,3})", score or "")
    if score is not None and not points:
        raise GridwireError("Write --score as AWAY-HOME, such as 37-40.")
    vouched, why = Score(away=int(points[1]), home=int(points[2])) if points else None, checked_reason(reason)
    released = as_owner(lambda db: operations.review(db, game_id, operator_name(), why, vouched, not_played, utc_now()))
    say(f"Recorded your review of {game_id}." + (" Its official result is now published." if released else ""))
