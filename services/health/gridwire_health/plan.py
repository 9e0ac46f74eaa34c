"""What a sweep would write, worked out from its evidence alone."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import get_args

from gridwire_core.ids import NewId
from gridwire_core.settings import Settings
from gridwire_health.evidence import Entry, Evidence, Head
from gridwire_health.rules.findings import MENDED_BY
from gridwire_health.rules.lanes import lane_health
from gridwire_health.rules.repairs import Lease, Limitation, Need, plan_repairs
from gridwire_health.rules.verdict import Case, Deadlines, Judgement, judge
from gridwire_nfl.identity import parse_id
from gridwire_schemas.base import TABLE_LANES, Lane
from gridwire_schemas.games import Status
from gridwire_schemas.health import LaneReport

_WHAT_MAKES_A_VERDICT = ("state", "reason", "revision", "publication_id", "findings")


@dataclass
class Plan:
    heads: list[Head] = field(default_factory=list)
    """Those that change."""
    verdicts: list[Entry] = field(default_factory=list)
    lanes: list[LaneReport] = field(default_factory=list)
    tables: list[LaneReport] = field(default_factory=list)
    """The table lanes that are switched on, or once were."""
    repairs: list[Lease] = field(default_factory=list)
    limitations: list[Limitation] = field(default_factory=list)
    states: Counter[str] = field(default_factory=Counter)
    findings: Counter[str] = field(default_factory=Counter)


def make_plan(evidence: Evidence, settings: Settings, now: datetime, new_id: NewId) -> Plan:
    plan, needs = Plan(), set()
    deadlines = Deadlines(
        timedelta(seconds=settings.health_overdue_seconds), timedelta(seconds=settings.health_stuck_seconds)
    )
    for case in evidence.cases:
        before = evidence.heads.get(case.fixture.game_id)
        if before is None and _being_loaded(case, evidence, settings, now):
            continue
        judgement = judge(case, deadlines, now)
        entry = _entry(case, judgement, before.entry if before else None, now, new_id)
        _note(plan, before, Head(entry=entry, fixture=case.fixture, due_at=judgement.due_at, superseded_by=None))
        plan.states[judgement.state] += 1
        plan.findings.update(finding.kind.value for finding in judgement.findings)
        for lane in {MENDED_BY[f.kind] for f in judgement.findings if f.kind in MENDED_BY}:
            if (lane, case.fixture.season) not in evidence.running:
                episode = str(entry.publication_id) if lane == "games" else lane
                needs.add(Need(case.fixture.game_id, lane, case.fixture.season, episode))
    _close_moved_games(plan, evidence, now, new_id)
    begun = {case.fixture.season for case in evidence.cases if case.fixture.starts_at < now}
    tables = [lane for lane in TABLE_LANES if settings.lane_enabled(lane) or lane in evidence.lanes]
    for name in (*get_args(Lane), *tables):
        receipts = [receipt for receipt in evidence.receipts if receipt.lane == name]
        report = lane_health(settings, name, receipts, begun, evidence.lanes.get(name), now)
        (plan.tables if name in tables else plan.lanes).append(report)
    ordered = sorted(needs, key=lambda need: need.game_id)
    plan.repairs, plan.limitations = plan_repairs(settings, ordered, evidence.leases, evidence.receipts, now, new_id)
    return plan


def _being_loaded(case: Case, evidence: Evidence, settings: Settings, now: datetime) -> bool:
    """A schedule and its games arrive separately. Judging a new game in between would only find one of them late."""
    if case.expectation and case.publication:
        return False
    if ("games", case.fixture.season) in evidence.running:
        return True
    if case.expectation is None or (case.stored and case.stored.is_stable):
        return False
    first_seen_at = min(seen.first_seen_at for seen in case.expectation.by_provider.values())
    return (now - first_seen_at).total_seconds() < min(settings.health_sweep_seconds, 30)


def _entry(case: Case, judgement: Judgement, before: Entry | None, now: datetime, new_id: NewId) -> Entry:
    """The verdict before, unless something has changed."""
    entry = Entry(
        verdict_id=new_id(),
        game_id=case.fixture.game_id,
        position=before.position + 1 if before else 1,
        supersedes=before and before.verdict_id,
        state=judgement.state,
        reason=judgement.reason,
        revision=case.publication.revision if case.publication else 0,
        publication_id=case.publication and case.publication.attestation_id,
        expected=str(case.expectation or "no provider has been seen to list it"),
        seen=_seen(case),
        findings=judgement.findings,
        attestation_ids=[one.attestation_id for one in case.attestations],
        observation_ids=[seen.observation_id for seen in case.expectation.by_provider.values()]
        if case.expectation
        else [],
        decided_at=now,
    )
    given = case.reviews.given
    if before is None or (given and given[-1].attestation_id not in before.attestation_ids):
        return entry
    return before if all(getattr(entry, name) == getattr(before, name) for name in _WHAT_MAKES_A_VERDICT) else entry


def _seen(case: Case) -> str:
    stored = case.stored
    if stored is None:
        return "no row"
    if stored.status is Status.FINAL:
        parts = ", ".join(sorted(case.digests or ["nothing attested"]))
        return f"official, revision {stored.revision}, with rows for {parts}"
    return f"{stored.status}, with no official result" + (
        f", and live as {stored.live_status}" if stored.live_status else ""
    )


def _note(plan: Plan, before: Head | None, after: Head) -> None:
    if before is None or after.entry is not before.entry:
        plan.verdicts.append(after.entry)
    if before is None or _outline(after) != _outline(before):
        plan.heads.append(after)


def _outline(head: Head) -> tuple[object, ...]:
    game = head.fixture
    return (
        head.entry.verdict_id,
        head.due_at,
        head.superseded_by,
        game.gameday,
        game.kickoff,
        game.neutral_site,
        game.game_type,
        game.away_team,
        game.home_team,
    )


def _close_moved_games(plan: Plan, evidence: Evidence, now: datetime, new_id: NewId) -> None:
    """An id that a game has left behind ends its chain with no findings, so that it raises nothing for ever."""
    by_matchup = {case.fixture.matchup: case.fixture.game_id for case in evidence.cases}
    judged = {case.fixture.game_id for case in evidence.cases}
    for game_id, head in evidence.heads.items():
        successor = evidence.successors.get(game_id) or by_matchup.get(head.fixture.matchup)
        if game_id in judged or successor is None or successor == head.superseded_by:
            continue
        renamed = head.fixture.week is None or parse_id(successor)[1] == parse_id(game_id)[1]
        reason = "The game is known by another id." if renamed else "The game has moved to another week."
        link = {"verdict_id": new_id(), "position": head.entry.position + 1, "supersedes": head.entry.verdict_id}
        moved = {"state": "pending", "reason": reason, "seen": f"it is now {successor}"}
        cleared: dict[str, object] = {"revision": 0, "publication_id": None, "findings": [], "decided_at": now}
        entry = head.entry.model_copy(update=link | moved | cleared)
        _note(plan, head, Head(entry=entry, fixture=head.fixture, due_at=None, superseded_by=successor))
