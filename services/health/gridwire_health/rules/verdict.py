"""From everything known about one game to its verdict. Whatever is not shown to be sound is not `available`."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from uuid import UUID

from gridwire_health.rules.findings import Finding, Kind
from gridwire_health.rules.universe import Expectation
from gridwire_schemas.attestations import Attestation, HoldKind
from gridwire_schemas.games import Fixture, Status
from gridwire_schemas.health import State


class StoredGame(Fixture):
    """What a probe of `nfl.games` and `nfl.situations` found."""

    is_stable: bool
    status: Status
    revision: int
    publication_id: UUID | None
    live_status: Status | None
    live_token: str | None


@dataclass(frozen=True)
class Case:
    fixture: Fixture
    expectation: Expectation | None
    stored: StoredGame | None
    publication: Attestation | None = None
    handover: Attestation | None = None
    hold: Attestation | None = None
    review: Attestation | None = None
    digests: dict[str, str] | None = None
    """Those of the rows, as probed in this sweep or as an earlier one verified them. None if unknown."""
    teams_without_injury_report: list[str] = field(default_factory=list)

    @property
    def attestations(self) -> list[Attestation]:
        return [one for one in (self.publication, self.handover, self.hold, self.review) if one]

    def reviewed(self, evidence: Attestation | None) -> bool:
        """A review covers what had been attested when it was made, and nothing later."""
        return bool(self.review and evidence and self.review.attested_at >= evidence.attested_at)


@dataclass(frozen=True)
class Deadlines:
    overdue: timedelta
    stuck: timedelta


@dataclass(frozen=True)
class Judgement:
    state: State
    reason: str | None
    findings: list[Finding]
    due_at: datetime | None


# For readers, so they name no provider. The first that applies is given.
_REASONS = {
    Kind.ROWS_DIFFER: "The stored record is not the one that was published.",
    Kind.SCORE_DISPUTE: "The final score is in dispute.",
    Kind.MISSING_GAME: "The official result is overdue.",
    Kind.MISSING_PART: "Part of the official record is missing.",
    Kind.FAILED_CHECK: "The official record is incomplete or does not add up.",
}


def judge(case: Case, deadlines: Deadlines, now: datetime) -> Judgement:
    start = max(case.fixture.starts_at, case.expectation.game.starts_at) if case.expectation else case.fixture.starts_at
    published = bool(case.publication or (case.stored and case.stored.status is Status.FINAL))
    called_off = (case.expectation and case.expectation.called_off) or (case.review and case.review.not_played)
    if called_off and not published and not (case.hold and case.hold.score):
        return Judgement("pending", "The game has been postponed or canceled.", [], None)
    due_at = start + deadlines.overdue
    findings = list(_of_result(case) if published else _of_absence(case, now > due_at, now > start + deadlines.stuck))
    findings += _of_coverage(case) if now > start else []
    kinds = {finding.kind for finding in findings}
    if reason := next((reason for kind, reason in _REASONS.items() if kind in kinds), None):
        return Judgement("incomplete", reason, findings, due_at)
    if not published:
        return Judgement("pending", "The official result is not due yet.", findings, due_at)
    if Kind.MISSING_EVIDENCE in kinds:
        return Judgement("pending", "The official result has not been verified yet.", findings, due_at)
    return Judgement("available", None, findings, due_at)


def _of_result(case: Case) -> Iterator[Finding]:
    publication = case.publication
    if case.expectation is None:
        yield Finding(kind=Kind.MISSING_EVIDENCE, detail="no provider's schedule has been seen to list this game")
    if publication is None or case.digests is None:
        yield Finding(kind=Kind.MISSING_EVIDENCE, detail="the rows have not been compared with an attested publication")
        return
    for difference in _row_differences(publication, case.stored, case.digests):
        yield Finding(kind=Kind.ROWS_DIFFER, detail=difference)
    for check in publication.failed_checks:
        # No review can make up for an absent box score.
        if check.startswith("missing_lines") or not case.reviewed(publication):
            yield Finding(kind=Kind.MISSING_PART if check.startswith("missing_") else Kind.FAILED_CHECK, detail=check)
    if case.handover and not case.reviewed(case.handover):
        yield from (Finding(kind=Kind.HANDOVER_DIVERGENCE, detail=check) for check in _open_divergences(case))
    if case.hold:
        conflict = case.hold.hold is HoldKind.SCORE_CONFLICT
        vouched = case.review is not None and case.review.score == publication.score
        if not case.reviewed(case.hold) or (conflict and not vouched):
            kind = Kind.SCORE_DISPUTE if conflict else Kind.UPSTREAM_REGRESSED
            yield Finding(kind=kind, detail=case.hold.detail or "")


def _row_differences(publication: Attestation, stored: StoredGame | None, digests: dict[str, str]) -> Iterator[str]:
    if stored is None or (stored.publication_id, stored.revision) != (publication.attestation_id, publication.revision):
        yield f"the game's row is not that of revision {publication.revision}"
    elif stored.live_status:
        yield "live rows stand beside the official result"
    for part in sorted(publication.digests | digests):
        if digests.get(part) != publication.digests.get(part):
            what = "are not as they were published" if part in digests else "were published and are gone"
            yield f"the rows of {part} {what}"


def _open_divergences(case: Case) -> list[str]:
    """An operator who vouched for the score before the swap has already answered that difference."""
    assert case.handover is not None
    vouched = case.review is not None and case.review.score == case.handover.score
    return [] if vouched else case.handover.failed_checks


def _of_absence(case: Case, overdue: bool, long_started: bool) -> Iterator[Finding]:
    hold, stored = case.hold, case.stored
    if hold and hold.hold is HoldKind.SCORE_DISPUTE:
        yield Finding(kind=Kind.SCORE_DISPUTE, detail=hold.detail or "")
    elif overdue and hold and hold.hold is not HoldKind.MISSING_FROM_RELEASE:
        missing = "missing_" in (hold.detail or "")
        yield Finding(kind=Kind.MISSING_PART if missing else Kind.FAILED_CHECK, detail=f"held: {hold.detail}")
    elif overdue:
        yield Finding(
            kind=Kind.MISSING_GAME, detail="it has no official result" if stored else "it is not stored at all"
        )
    elif hold and hold.hold is not HoldKind.INCOMPLETE:
        yield Finding(kind=Kind.UPSTREAM_REGRESSED, detail=hold.detail or "")
    espn = case.expectation.by_provider.get("espn") if case.expectation else None
    if stored and stored.live_status is Status.UNKNOWN:
        yield Finding(kind=Kind.UNKNOWN_STATUS, detail=f"ESPN's status is {stored.live_token!r}")
    elif espn and espn.game.status is Status.UNKNOWN:
        yield Finding(kind=Kind.UNKNOWN_STATUS, detail="ESPN's schedule has a status that is not known")
    if long_started and stored and stored.live_status not in (None, Status.FINAL):
        yield Finding(kind=Kind.STUCK_LIVE, detail="it is still live, long after its kickoff")


def _of_coverage(case: Case) -> Iterator[Finding]:
    if case.expectation and not case.review:
        for provider in case.expectation.omitted_by:
            yield Finding(kind=Kind.PROVIDER_OMISSION, detail=f"{provider}'s schedule does not have this game")
    if teams := case.teams_without_injury_report:
        yield Finding(kind=Kind.INJURY_GAP, detail=f"there is no injury report for {' or '.join(teams)}")
