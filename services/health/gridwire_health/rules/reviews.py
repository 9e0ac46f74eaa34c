"""What operators have said of a game. Each review covers what it names, and none cancels another."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

from gridwire_leagues import LEAGUES
from gridwire_schemas.attestations import Attestation, Check, Score

# Digests that can change while the figures that an operator looked at do not.
_NOT_REVIEWED = ("result", *(part.name for league in LEAGUES.values() for part in league.parts if part.derived_from))


@dataclass(frozen=True)
class Reviews:
    given: list[Attestation] = field(default_factory=list)
    accepted: list[Attestation] = field(default_factory=list)
    """The publications, handovers and holds that stood when an operator accepted the game as it was."""

    @classmethod
    def of(cls, attestations: Iterable[Attestation]) -> Self:
        """In the order that they were made, which no clock can confuse."""
        reviews, standing = cls(), {}
        for one in attestations:
            if one.kind != "review":
                standing[one.kind] = one
                continue
            reviews.given.append(one)
            if _accepts_the_game(one):
                reviews.accepted.extend(standing.values())
        return reviews

    @property
    def not_played(self) -> bool:
        return any(review.not_played and not review.rival for review in self.given)

    @property
    def accept_the_schedule(self) -> bool:
        return self.not_played or any(map(_accepts_the_game, self.given))

    def accept_check(self, evidence: Attestation, check: Check) -> bool:
        """The same check, failed by the same figures."""
        return any(check in one.checks and _figures(one) == _figures(evidence) for one in self.accepted)

    def accept_hold(self, hold: Attestation) -> bool:
        return any(one.attestation_id == hold.attestation_id for one in self.accepted)

    def vouch_for(self, score: Score | None, against: Score | None = None) -> bool:
        """Only the newest word on the score counts."""
        vouch = next((review for review in reversed(self.given) if review.score), None)
        if vouch is None or score is None:
            return False
        return vouch.rejects(against, in_favour_of=score) if against else vouch.score == score


def _accepts_the_game(review: Attestation) -> bool:
    # A review of the first release names no scores that it is against, and accepted everything whatever its score.
    return not review.not_played and review.against is None


def _figures(evidence: Attestation) -> tuple[object, ...]:
    return evidence.kind, evidence.score, {part: d for part, d in evidence.digests.items() if part not in _NOT_REVIEWED}
