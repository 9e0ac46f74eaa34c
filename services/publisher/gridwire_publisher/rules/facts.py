"""All that is known when a release offers a game. It is loaded under the game's lock, and decides everything."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from gridwire_core.league import League
from gridwire_publisher.rules.identity import Resolution
from gridwire_schemas.any_league import AnyGame
from gridwire_schemas.attestations import Attestation, Check, HoldKind, Score
from gridwire_schemas.base import Instant, Model
from gridwire_schemas.envelope import Stamper
from gridwire_schemas.releases import RunOpened


@dataclass(frozen=True)
class Offer:
    """A unit that has been checked against the list of its run."""

    league: League
    opening: RunOpened
    name: str
    value: bytes
    now: datetime
    stamper: Stamper

    @property
    def sha256(self) -> str:
        return self.opening.units[self.name]

    @property
    def released_at(self) -> datetime | None:
        """None for an undated folder."""
        return self.opening.release.dated_at


@dataclass(frozen=True)
class Hold:
    kind: HoldKind
    detail: str
    score: Score | None = None
    """The score that the release gives."""
    rival: str | None = None
    checks: Sequence[Check] = ()
    """Those that keep a first result back, or by which the parts speak for another score."""

    def __str__(self) -> str:
        return f"{self.kind}: {self.detail}"

    @property
    def awaits_a_word(self) -> bool:
        """ESPN or an operator can end it, so its unit is kept to be decided again without waiting for a run."""
        return self.rival is not None or self.kind in (HoldKind.SCORE_DISPUTE, HoldKind.SCORE_CONFLICT)


UNDATED = Hold(HoldKind.UNDATED_FOLDER, "it differs from what is stored, which a folder without --as-of never changes")


class LiveFinal(Model):
    """ESPN's last word on a game."""

    away_score: int
    home_score: int
    overtime: bool | None
    observed_at: Instant
    espn_id: str | None = None

    @property
    def score(self) -> Score:
        return Score(away=self.away_score, home=self.home_score)


class CommittedUnit(Model):
    sha256: str
    mapping_version: int
    as_of: Instant | None


class StoredRows(Model):
    """What the ledger says of a unit of packed rows."""

    sha256: str | None
    """None where rows or columns were kept from an earlier unit."""
    is_short: bool
    """The lane left out some of its rows."""
    most_rows: int
    """0 once an operator has reset the lane's mark, after which the next unit is taken as it is."""
    filled: dict[str, int]
    """The most values that each column has had."""
    uniform: list[str]


class Evidence(Model):
    """What the ledger has on a game."""

    live_final: LiveFinal | None = None
    publication: Attestation | None = None
    handover: Attestation | None = None
    hold: Attestation | None = None
    vouch: Attestation | None = None
    """The newest review that names a score."""
    withdrawn_for: str | None = None
    committed: CommittedUnit | None = None
    pbp: StoredRows | None = None
    spent_revision: int = 0
    """The highest revision number that this id has ever had."""
    spent_version: int = 0
    """The highest version that consumers saw under this id before a restore took its row away."""

    @property
    def dropped_rows(self) -> dict[str, list[str]]:
        return self.publication.dropped_rows if self.publication else {}

    def contradicts(self, score: Score) -> bool:
        """ESPN's final is another score, and no operator has vouched for this one against it."""
        if self.live_final is None or self.live_final.score == score:
            return False
        return not (self.vouch and self.vouch.rejects(self.live_final.score, in_favour_of=score))


@dataclass(frozen=True)
class Facts:
    resolution: Resolution = field(default_factory=Resolution)
    """The game that it is has its parts, official or live."""
    evidence: Evidence = field(default_factory=Evidence)
    damaged: frozenset[str] = frozenset()
    """Stored parts that are no longer as they were published."""
    signposts: list[AnyGame] = field(default_factory=list)
    """Ids that were left behind earlier, and that lead to a game that this one now replaces."""
    inherited_final: LiveFinal | None = None
    """ESPN's final, where it was kept under an id that this game never had. It is in the evidence too."""


def score_of(game: AnyGame) -> Score | None:
    if game.away.score is None or game.home.score is None:
        return None
    return Score(away=game.away.score, home=game.home.score)


def checks_of(game: AnyGame) -> list[Check]:
    return [Check.of(text) for text in game.failed_checks]


def is_last_committed(offer: Offer, facts: Facts) -> bool:
    return facts.evidence.committed is not None and facts.evidence.committed.sha256 == offer.sha256


def is_remapped(offer: Offer, facts: Facts) -> bool:
    committed = facts.evidence.committed
    return committed is not None and committed.mapping_version < offer.opening.release.mapping_version
