"""Receipts: a run's list, reconciled against what was committed."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import datetime

import structlog

from gridwire_core.db.database import Connection
from gridwire_core.db.league_schemas import league_name
from gridwire_core.db.outbox import announce
from gridwire_core.db.queries import load_queries
from gridwire_publisher.rules.outcomes import Result
from gridwire_schemas import topics
from gridwire_schemas.attestations import HoldKind
from gridwire_schemas.envelope import Stamper
from gridwire_schemas.releases import AnyReceipt, Counts, Failure, Held, LaneHeads, Outcome, Reason, RunOpened
from gridwire_schemas.units import RegisterUnit

SQL = load_queries(__file__)
log = structlog.get_logger()

_MOST_LISTED = 700


def tally(results: Sequence[tuple[str, Result]]) -> dict[str, object]:
    """A receipt's counts and lists. Players and teams are not counted."""
    counted = Counter(result.outcome for unit, result in results if not unit.startswith(RegisterUnit.NAME_PREFIX))
    listed: dict[str, list[Held]] = {"held": [], "refused": [], "incomplete": []}
    for unit, reason, outcome in [(unit, r.reason, r.outcome) for unit, r in results if r.reason][:_MOST_LISTED]:
        listed.get(outcome, listed["incomplete"]).append(Held(unit=unit, reason=reason[:500]))
    return {"counts": Counts.model_validate(counted), **listed}


def reconcile(
    opening: RunOpened, results: Mapping[str, Result | None], moved: Sequence[str], now: datetime, timed_out: bool
) -> AnyReceipt:
    """A result of None is a unit that was listed and never arrived."""
    arrived = [(unit, result) for unit, result in sorted(results.items()) if result]
    outcome, failure = _outcome(arrived, len(results) - len(arrived), timed_out)
    stayed = [asset.dataset for asset in opening.release.assets if asset.dataset not in moved]
    details = {"heads": LaneHeads(advanced=list(moved), stayed=stayed), **tally(arrived)}
    return receipt_for(opening, outcome, failure, now).model_copy(update=details)


def _outcome(arrived: Sequence[tuple[str, Result]], missing: int, timed_out: bool) -> tuple[Outcome, Failure | None]:
    if refused := [(unit, result) for unit, result in arrived if result.outcome == "refused"]:
        unit, first = refused[0]
        # A publisher of the first release, running beside this one, records no code.
        reason = Reason(first.code or Reason.UNKNOWN_RELEASE)
        return "refused", Failure(reason=reason, detail=f"{unit}: {(first.reason or '').removeprefix(f'{reason}: ')}")
    if timed_out:
        return "failed", Failure(
            reason=Reason.TIMED_OUT, detail=f"the run never closed, and {missing} units are missing"
        )
    if missing:
        return "failed", Failure(reason=Reason.MISSING_UNITS, detail=f"{missing} listed units never arrived")
    outcome: Outcome = "advanced" if any(result.wrote for _, result in arrived) else "unchanged"
    if left := sum(result.code == HoldKind.UNDATED_FOLDER for _, result in arrived):
        detail = f"{left} differ from what is stored and were left alone. Pass --as-of to date the folder."
        return outcome, Failure(reason=Reason.UNDATED_FOLDER, detail=detail)
    return outcome, None


def receipt_for(opening: RunOpened, outcome: Outcome, failure: Failure | None, now: datetime) -> AnyReceipt:
    release = opening.release
    return AnyReceipt(
        run_id=opening.run_id,
        lane=release.lane,
        season=release.season,
        release_id=release.release_id,
        outcome=outcome,
        assets=list(release.assets),
        unknown_columns=opening.unknown_columns,
        heads=LaneHeads(stayed=[asset.dataset for asset in release.assets]),
        repair_id=opening.repair_id,
        issued_at=now,
        **(vars(failure) if failure else {}),
    )


async def issue(connection: Connection, receipt: AnyReceipt, stamper: Stamper) -> bool:
    """A run has one receipt, so this does nothing for one that is closed. Says whether it was issued."""
    run = (receipt.run_id, receipt.lane, receipt.season)
    if not await connection.fetchval(SQL["close"], *run, receipt.issued_at, receipt.model_dump_json()):
        return False
    topic = topics.receipt_topic(receipt.lane, league_name(connection))
    event = topic.events[0].model_validate(receipt.model_dump())
    await announce(connection, topic, receipt.lane, event, stamper)
    summary = receipt.model_dump(
        mode="json", include={"run_id", "release_id", "lane", "season", "outcome", "reason", "counts"}
    )
    log.info("run.receipt", league=topic.league, **summary)
    return True
