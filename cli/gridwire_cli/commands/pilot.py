"""`gridwire pilot`."""

from typing import Annotated

from pydantic_core import to_json
from typer import Option

from gridwire_cli.commands import Panel
from gridwire_cli.operator import as_owner, checked_reason, operator_name
from gridwire_cli.options import AsJson, Reason
from gridwire_cli.terminal import say
from gridwire_live_status.odds import ODDS_PILOT
from gridwire_publisher import pilots
from gridwire_publisher.rules.promotion import Criterion

PANEL = Panel.LOOK

_MOST_SHOWN = 10


def command(
    as_json: AsJson = False,
    explain: Annotated[str | None, Option(metavar="ID", help="Account for this disagreement, with --reason.")] = None,
    reason: Reason = "",
) -> None:
    """Show whether the candidate odds decoder has earned its promotion."""
    if explain:
        _explain(explain, reason)
    else:
        _show(as_json)


def _show(as_json: bool) -> None:
    pilot = ODDS_PILOT
    report = as_owner(lambda database: pilots.report(database, pilot.name, pilot.candidate_version, pilot.gate))
    if as_json:
        say(to_json({"pilot": pilot.name, "candidate_version": pilot.candidate_version, **vars(report)}).decode())
        return
    say(f"{pilot.name}, candidate {pilot.candidate_version}: {report.decision} ({report.comparisons} comparisons)")
    for one in report.criteria:
        figure, limit = _shown(one, one.figure), "the baseline's" if one.limit is None else _shown(one, one.limit)
        say(f"  {'met' if one.met else 'NOT MET':<8} {one.name:<26} {figure:<12} needs {one.bound} {limit}")
    for odd in report.unexplained[:_MOST_SHOWN]:
        say(f"\n{odd.comparison_id}  event {odd.provider_event}")
        say(f"  baseline   {odd.baseline.outcome}\n  candidate  {odd.candidate.outcome}")
    if report.unexplained:
        say("\n--json lists every disagreement. Account for one with `gridwire pilot --explain ID --reason …`.")
    if report.decision == "promote":
        say("To promote it, set GRIDWIRE_ODDS_DECODER=structured for the live lane.")


def _shown(criterion: Criterion, figure: float | None) -> str:
    if figure is None:
        return "no evidence"
    if criterion.name.endswith("seconds"):
        return f"{figure * 1e6:.1f} µs"
    return f"{figure:.2%}" if criterion.name == "parity" else f"{round(figure, 2):g}"


def _explain(comparison_id: str, reason: str) -> None:
    why = checked_reason(reason)
    as_owner(lambda database: pilots.explain(database, comparison_id, operator_name(), why))
    say(f"Recorded your explanation of {comparison_id}. It still counts against parity.")
