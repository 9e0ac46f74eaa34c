"""From everything known about one game to its verdict. Whatever is not shown to be sound is not `available`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from uuid import UUID

from gridwire_core.checks import MISSING_LINES, MISSING_PARTS, SCORE
from gridwire_health.rules.findings import Finding, Kind
from gridwire_health.rules.reviews import Reviews
from gridwire_health.rules.universe import Expectation
from gridwire_schemas.any_league import AnyFixture
from gridwire_schemas.attestations import Attestation, HoldKind, Score
from gridwire_schemas.base import Model
from gridwire_schemas.games import Fixture, Status
from gridwire_schemas.health import State
from gridwire_schemas.leagues import LeagueFixture
from gridwire_schemas.observations import WITNESS


class _Probe(Model):
    """What a probe of `games` and `situations` found."""

    is_stable: bool
    status: Status
    revision: int
    publication_id: UUID | None
    live_status: Status | None
    live_token: str | None
    contradicts_id: bool = False
    """Its season, week or teams are not those in its id. The id's are given here."""


class StoredGame(Fixture, _Probe):
    pass


class StoredLeagueGame(LeagueFixture, _Probe):
    pass


Stored = StoredGame | StoredLeagueGame


@dataclass(frozen=True)
class Case:
    fixture: AnyFixture
    expectation: Expectation | None
    stored: Stored | None
    publication: Attestation | None = None
    handover: Attestation | None = None
    hold: Attestation | None = None
    reviews: Reviews = field(default_factory=Reviews)
    live_final: Score | None = None
    rivals: list[str] = field(default_factory=list)
    """Other ids that claim a result for one of its teams in its week."""
    shared_players: Mapping[str, int] = field(default_factory=dict)
    """Other results of its week, each with how many of its players have lines there too."""
    repeats: Sequence[str] = ()
    """Other results of its season that have its players' very figures."""
    digests: dict[str, str] | None = None
    """Those of the rows, as probed in this sweep or as an earlier one verified them. None if unknown."""
    teams_without_injury_report: list[str] = field(default_factory=list)
    one_at_a_time: str = ""
    """The league's reason why a rival cannot be real too."""

    @property
    def attestations(self) -> list[Attestation]:
        return [one for one in (self.publication, self.handover, self.hold, *self.reviews.given) if one]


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


# Two games with a whole side in common are one game.
_PLAYERS_OF_A_DUPLICATE = 11
# For readers, so they name no provider. The first that applies is given.
_REASONS = {
    Kind.ROWS_DIFFER: "The stored record is not the one that was published.",
    Kind.DUPLICATE: "The game is listed under more than one id.",
    Kind.SCORE_DISPUTE: "The final score is in dispute.",
    Kind.MISSING_GAME: "The official result is overdue.",
    Kind.MISSING_PART: "Part of the official record is missing.",
    Kind.FAILED_CHECK: "The official record is incomplete or does not add up.",
}


def judge(case: Case, deadlines: Deadlines, now: datetime) -> Judgement:
    start = max(case.fixture.starts_at, case.expectation.game.starts_at) if case.expectation else case.fixture.starts_at
    published = bool(case.publication or (case.stored and case.stored.status is Status.FINAL))
    called_off = (case.expectation and case.expectation.called_off) or case.reviews.not_played
    has_a_score = published or case.live_final or case.rivals or (case.hold and case.hold.score)
    if called_off and not has_a_score:
        return Judgement("pending", "The game has been postponed or canceled.", [], None)
    due_at = start + deadlines.overdue
    findings = list(_of_result(case) if published else _of_absence(case, now > due_at, now > start + deadlines.stuck))
    findings += _of_identity(case)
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
    for check in publication.checks:
        # No review can make up for an absent box score.
        if check.code == MISSING_LINES or not case.reviews.accept_check(publication, check):
            kind = Kind.MISSING_PART if check.code in MISSING_PARTS else Kind.FAILED_CHECK
            yield Finding(kind=kind, detail=str(check))
    for check in case.handover.checks if case.handover else ():
        # The scores are compared below, with the final as ESPN has it now.
        if case.handover and check.code != SCORE and not case.reviews.accept_check(case.handover, check):
            yield Finding(kind=Kind.HANDOVER_DIVERGENCE, detail=str(check))
    if case.hold and case.hold.hold is not HoldKind.SCORE_CONFLICT and not case.reviews.accept_hold(case.hold):
        yield Finding(kind=Kind.UPSTREAM_REGRESSED, detail=case.hold.detail or "")
    for dispute in _score_disputes(case, publication.score):
        yield Finding(kind=Kind.SCORE_DISPUTE, detail=dispute)


def _score_disputes(case: Case, ours: Score | None) -> Iterator[str]:
    """Every other score that is claimed for the game, unless an operator has vouched for ours against it."""
    if case.live_final not in (None, ours) and not case.reviews.vouch_for(ours, against=case.live_final):
        yield f"the official final is {ours}, and the live final {case.live_final}"
    if case.hold and case.hold.hold is HoldKind.SCORE_CONFLICT:
        if not case.reviews.vouch_for(ours, against=case.hold.score):
            yield case.hold.detail or ""
        return
    # The schedule reaches health even when its run fails, or its row cannot be published.
    seen = case.expectation.official if case.expectation else None
    if seen and seen.dated and seen.game.away_score is not None and seen.game.home_score is not None:
        listed = Score(away=seen.game.away_score, home=seen.game.home_score)
        if listed != ours and not case.reviews.vouch_for(ours):
            yield f"the published final is {ours}, and the schedule now says {listed}"
        elif seen.game.contested and not case.reviews.vouch_for(ours):
            yield f"the published final is {ours}, and the schedule now gives another beside it"


def _of_identity(case: Case) -> Iterator[Finding]:
    if case.stored and case.stored.contradicts_id:
        yield Finding(kind=Kind.ROWS_DIFFER, detail="the game's row has another season, week or team than its id")
    for rival in case.rivals:
        yield Finding(kind=Kind.DUPLICATE, detail=f"{rival} has a result too, and {case.one_at_a_time}")
    for other, players in sorted(case.shared_players.items()):
        if other not in case.rivals:
            kind = Kind.DUPLICATE if players >= _PLAYERS_OF_A_DUPLICATE else Kind.FAILED_CHECK
            yield Finding(kind=kind, detail=f"{other} is in the same week, and has lines of {players} of its players")
    for other in case.repeats:
        if other not in case.rivals and other not in case.shared_players:
            yield Finding(kind=Kind.DUPLICATE, detail=f"{other} has the same players with the same figures")


def _row_differences(publication: Attestation, stored: Stored | None, digests: dict[str, str]) -> Iterator[str]:
    if stored is None or (stored.publication_id, stored.revision) != (publication.attestation_id, publication.revision):
        yield f"the game's row is not that of revision {publication.revision}"
    elif stored.live_status:
        yield "live rows stand beside the official result"
    for part in sorted(publication.digests | digests):
        if digests.get(part) != publication.digests.get(part):
            what = "are not as they were published" if part in digests else "were published and are gone"
            yield f"the rows of {part} {what}"


def _of_absence(case: Case, overdue: bool, long_started: bool) -> Iterator[Finding]:
    hold, stored = case.hold, case.stored
    if hold and hold.hold is HoldKind.SCORE_DISPUTE:
        yield Finding(kind=Kind.SCORE_DISPUTE, detail=hold.detail or "")
    elif overdue and hold and hold.hold is not HoldKind.MISSING_FROM_RELEASE:
        missing = any(check.code in MISSING_PARTS for check in hold.checks)
        yield Finding(kind=Kind.MISSING_PART if missing else Kind.FAILED_CHECK, detail=f"held: {hold.detail}")
    elif overdue:
        yield Finding(
            kind=Kind.MISSING_GAME, detail="it has no official result" if stored else "it is not stored at all"
        )
    elif hold and hold.hold is not HoldKind.INCOMPLETE:
        yield Finding(kind=Kind.UPSTREAM_REGRESSED, detail=hold.detail or "")
    espn = case.expectation.by_provider.get(WITNESS) if case.expectation else None
    if stored and stored.live_status is Status.UNKNOWN:
        yield Finding(kind=Kind.UNKNOWN_STATUS, detail=f"The live status is {stored.live_token!r}")
    elif espn and espn.game.status is Status.UNKNOWN:
        yield Finding(kind=Kind.UNKNOWN_STATUS, detail="ESPN's schedule has a status that is not known")
    if long_started and stored and stored.live_status not in (None, Status.FINAL):
        yield Finding(kind=Kind.STUCK_LIVE, detail="it is still live, long after its kickoff")


def _of_coverage(case: Case) -> Iterator[Finding]:
    if case.expectation and not case.reviews.accept_the_schedule:
        for provider in case.expectation.omitted_by:
            yield Finding(kind=Kind.PROVIDER_OMISSION, detail=f"{provider}'s schedule does not have this game")
    if teams := case.teams_without_injury_report:
        yield Finding(kind=Kind.INJURY_GAP, detail=f"there is no injury report for {' or '.join(teams)}")
