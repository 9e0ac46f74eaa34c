"""Evidence about a game."""

from enum import StrEnum
from typing import Any, ClassVar, Literal, Self
from uuid import UUID, uuid4

from pydantic import Field, model_validator

from gridwire_schemas.base import AnyGameId, Event, Instant, Model


class HoldKind(StrEnum):
    """Why the publisher did not take what a release offered."""

    INCOMPLETE = "incomplete"
    MALFORMED = "malformed"
    OURS_KEPT = "ours_kept"
    SCORE_CONFLICT = "score_conflict"
    SCORE_DISPUTE = "score_dispute"
    MISSING_FROM_RELEASE = "missing_from_release"
    UNDATED_FOLDER = "undated_folder"


class Score(Model):
    away: int
    home: int

    def __str__(self) -> str:
        return f"{self.away}-{self.home}"


class Check(Model):
    """A check that a game did not pass. Programs read the code, and people the detail."""

    code: str
    detail: str

    def __str__(self) -> str:
        return f"{self.code}: {self.detail}"

    @classmethod
    def of(cls, text: str) -> Self:
        """From an entry of `failed_checks`."""
        code, _, detail = text.partition(": ")
        return cls(code=code, detail=detail)


class Attestation(Event):
    """One piece of evidence: a publication, a hold or its end, a handover, or an operator's review."""

    TYPE: ClassVar[str] = "gridwire.attestation"

    attestation_id: UUID = Field(default_factory=uuid4)
    game_id: AnyGameId
    kind: Literal["publication", "hold", "handover", "review"]
    attested_at: Instant
    revision: int = 0
    """The revision that was published, handed over to or reviewed."""
    release_id: str | None = None
    digests: dict[str, str] = Field(default_factory=dict)
    """Publication: a hash of each part's rows as they were committed."""
    dropped_rows: dict[str, list[str]] = Field(default_factory=dict)
    """Publication: the keys of each part's rows that corrections have removed, and that have not returned."""
    failed_checks: list[str] = Field(default_factory=list)
    """Publication and handover: the checks that did not pass."""
    checks: list[Check] = Field(default_factory=list)
    """The same with their codes. Hold: the checks that keep a first result back."""
    warnings: list[str] = Field(default_factory=list)
    """Publication: where the parts disagree in a way that holds nothing back, and how it was settled."""
    hold: HoldKind | None = None
    """Hold: why the game is held. Null when the hold has ended."""
    score: Score | None = None
    """The official score in question, or the one that a review vouches for."""
    not_played: bool = False
    """Review: the game will not be played."""
    against: list[Score] | None = None
    """Review with a score: the other scores that had been claimed, which it rejects. It accepts nothing else."""
    rival: AnyGameId | None = None
    """Hold: the stored game that this one may repeat. Review: the game in whose favour this one is withdrawn."""
    reviewer: str | None = None
    detail: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _with_checks(cls, data: Any) -> Any:
        """Attestations are never rewritten, and the first release's have `failed_checks` alone."""
        texts = data.get("failed_checks") if isinstance(data, dict) and "checks" not in data else None
        if not isinstance(texts, list):
            return data
        return data | {"checks": [Check.of(text) for text in texts if isinstance(text, str)]}

    def rejects(self, other: Score, in_favour_of: Score) -> bool:
        """Whether this review vouches for one score against another. One that names no others rejects them all."""
        return self.score == in_favour_of and (self.against is None or other in self.against)
