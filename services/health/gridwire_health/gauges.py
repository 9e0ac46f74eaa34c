"""What each sweep shows in the log and the metrics. Counts are of all leagues together."""

from collections.abc import Sequence

import structlog

from gridwire_core import metrics
from gridwire_health.controller import Sweep
from gridwire_health.plan import Plan
from gridwire_health.rules.findings import Kind
from gridwire_schemas.base import lane_label

log = structlog.get_logger()


class Gauges:
    def __init__(self, leagues: Sequence[str]) -> None:
        self._plans: dict[str, Plan] = {}
        self._swept_at = dict.fromkeys(leagues, 0.0)

    def report(self, league: str, done: Sweep) -> None:
        plan, its_log = done.plan, log.bind(league=league)
        self._plans[league] = Plan(states=plan.states, findings=plan.findings)
        counts = {"verdicts": len(plan.verdicts), "repairs": len(plan.repairs)}
        if done.dry_run:
            its_log.info("sweep.dry_run", **done.as_json() | counts)
        elif plan.verdicts or plan.repairs:
            its_log.info("sweep.written", **counts, states=plan.states)
        if done.evidence is None:
            its_log.error("sweep.refused", detail=plan.limitations[0].detail)
        elif not done.dry_run:
            self._swept_at[league] = done.swept_at.timestamp()
            metrics.LAST_SWEEP.set(min(self._swept_at.values()))
        for state in ("available", "pending", "incomplete"):
            metrics.GAME_STATES.labels(state).set(sum(one.states[state] for one in self._plans.values()))
        for kind in Kind:
            metrics.FINDINGS.labels(kind).set(sum(one.findings[kind] for one in self._plans.values()))
        for lane in (*plan.lanes, *plan.tables):
            metrics.LANE_ALARM.labels(lane_label(league, lane.lane)).set(lane.alarm)
        for receipt in reversed(done.evidence.receipts if done.evidence else []):
            metrics.LAST_RECEIPT.labels(lane_label(league, receipt.lane)).set(receipt.issued_at.timestamp())
