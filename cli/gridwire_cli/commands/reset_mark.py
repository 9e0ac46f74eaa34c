"""`gridwire reset-mark`."""

from typing import Annotated

from typer import Argument

from gridwire_cli.commands import Panel
from gridwire_cli.operator import as_owner, checked_reason, operator_name
from gridwire_cli.options import LaneName, League, Reason
from gridwire_cli.terminal import say
from gridwire_core.errors import GridwireError
from gridwire_publisher import operations
from gridwire_schemas.base import TABLE_LANES

PANEL = Panel.MEND


def command(
    name: Annotated[LaneName, Argument(metavar="LANE")],
    season: Annotated[int, Argument(min=1999, max=2200)],
    reason: Reason,
    league: League = None,
) -> None:
    """Forget a season's high-water marks, so that the gate admits an older release."""
    lane = name.value
    why = checked_reason(reason)
    datasets = as_owner(lambda database: operations.reset_marks(database, lane, season, operator_name(), why), league)
    if not datasets:
        raise GridwireError(f"The {lane} lane has no marks for {season}.")
    say(f"Reset the {season} marks of {', '.join(datasets)}. The next release is admitted, whatever its date.")
    if lane in TABLE_LANES:
        say("Its rows replace the stored ones, even where rows or columns are lost.")
