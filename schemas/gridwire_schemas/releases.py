"""Certified releases, the runs that carry them, and the receipts that answer."""

import hashlib
import json
from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated, ClassVar, Literal
from uuid import UUID

from pydantic import Field

from gridwire_schemas.base import AnyGameId, Event, Instant, Lane, Model, Season

Sha256 = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]
Dataset = Literal["schedule", "player_stats", "team_stats", "plays", "players", "teams", "injuries"]
Outcome = Literal["advanced", "unchanged", "refused", "failed"]


class Reason(StrEnum):
    """Why a run failed, was refused, or left something as it was."""

    UNREACHABLE = "unreachable"
    REFUSED = "refused"
    RATE_LIMITED = "rate_limited"
    NOT_FOUND = "not_found"
    CORRUPT = "corrupt"
    CHANGED_LAYOUT = "changed_layout"
    TOO_LARGE = "too_large"
    STALE_RELEASE = "stale_release"
    FUTURE_RELEASE = "future_release"
    OLDER_MAPPING = "older_mapping"
    UNKNOWN_RELEASE = "unknown_release"
    WRONG_RELEASE = "wrong_release"
    WRONG_DIGEST = "wrong_digest"
    UNDATED_FOLDER = "undated_folder"
    MISSING_UNITS = "missing_units"
    TIMED_OUT = "timed_out"


class Failure(Model):
    """A typed reason, and a sentence for the operator."""

    reason: Reason
    detail: str

    def __str__(self) -> str:
        return f"{self.reason}: {self.detail}"


class AnyAsset(Model):
    """What was read of an upstream, for any league."""

    dataset: str
    name: str
    sha256: Sha256
    size: int
    updated_at: Instant | None
    """Upstream's time for the file. Null in a folder that was given no date."""
    proof: str
    """`digest`, `folder`, or a weaker one: `size`, `read_twice` or `read_once`."""


class LaneAsset(AnyAsset):
    """One upstream file, of any dataset."""

    proof: Literal["digest", "size", "folder"]
    """`size` is the weaker proof, for a file that GitHub lists without a digest."""


class Asset(LaneAsset):
    """One upstream file."""

    dataset: Dataset


class Release(Model):
    """The files of one lane and season, as they stood together."""

    lane: str
    season: Season
    mapping_version: int
    assets: Sequence[AnyAsset] = Field(min_length=1)

    @property
    def release_id(self) -> str:
        files = sorted((a.name, a.sha256, a.size, a.updated_at and a.updated_at.isoformat()) for a in self.assets)
        identity = json.dumps([self.lane, self.season, self.mapping_version, files])
        return hashlib.sha256(identity.encode()).hexdigest()[:32]

    @property
    def dated_at(self) -> Instant | None:
        return max((asset.updated_at for asset in self.assets if asset.updated_at), default=None)


class Held(Model):
    """A unit that was not published, and why."""

    unit: str
    reason: str


class RunOpened(Event):
    """A run begins: its release, and the hash of every unit that will follow."""

    TYPE: ClassVar[str] = "gridwire.run.opened"

    run_id: UUID
    release: Release
    units: dict[str, Sha256]
    unreadable: list[Held] = Field(default_factory=list)
    """Games or reports whose rows could not be made into a unit."""
    unknown_columns: list[str] = Field(default_factory=list)
    switched_off: list[str] = Field(default_factory=list)
    partial: bool = False
    """It lists only some of the season, so that absence from it means nothing."""
    stats_built_at: Instant | None = None
    """The player stats are known to have been built no earlier than this."""
    repair_id: UUID | None = None
    rewrite: list[AnyGameId] = Field(default_factory=list)
    """Games to compare with their stored rows even if their units are unchanged."""


class RunProposed(Event):
    """A run is about to be read. If its release's units are all committed, its receipt comes without them."""

    TYPE: ClassVar[str] = "gridwire.run.proposed"

    run_id: UUID
    release: Release
    switched_off: list[str] = Field(default_factory=list)


class RunClosed(Event):
    """Every unit of the run has been sent."""

    TYPE: ClassVar[str] = "gridwire.run.closed"

    run_id: UUID
    season: Season


class RunFailed(Event):
    """No release could be certified."""

    TYPE: ClassVar[str] = "gridwire.run.failed"

    run_id: UUID
    season: Season
    failure: Failure
    repair_id: UUID | None = None


class Counts(Model):
    """Games, injury reports, live snapshots or a table's units, by what became of them."""

    inserted: int = 0
    replaced: int = 0
    reused: int = 0
    held: int = 0
    refused: int = 0


class LaneHeads(Model):
    """Any datasets, by whether the run moved their high-water mark."""

    advanced: list[str] = Field(default_factory=list)
    stayed: list[str] = Field(default_factory=list)


class Heads(LaneHeads):
    """Datasets, by whether the run moved their high-water mark."""

    advanced: list[Dataset] = Field(default_factory=list)  # type: ignore[assignment]
    stayed: list[Dataset] = Field(default_factory=list)  # type: ignore[assignment]


class AnyReceipt(Event):
    """What the publisher committed of a run, of any league."""

    TYPE: ClassVar[str] = "gridwire.league.receipt"

    run_id: UUID
    lane: str
    season: Season
    release_id: str | None = None
    outcome: Outcome
    reason: Reason | None = None
    detail: str | None = None
    assets: list[AnyAsset] = Field(default_factory=list)
    counts: Counts = Field(default_factory=Counts)
    heads: LaneHeads = Field(default_factory=LaneHeads)
    held: list[Held] = Field(default_factory=list)
    refused: list[Held] = Field(default_factory=list)
    incomplete: list[Held] = Field(default_factory=list)
    """Games that were published with failed checks, since upstream has had its time to mend them."""
    unknown_columns: list[str] = Field(default_factory=list)
    """Columns that upstream has added and Gridwire does not keep, as `FILE/COLUMN`."""
    repair_id: UUID | None = None
    issued_at: Instant

    @property
    def succeeded(self) -> bool:
        return self.outcome in ("advanced", "unchanged")


class LaneReceipt(AnyReceipt):
    """What the publisher committed of a run, of any lane."""

    TYPE: ClassVar[str] = "gridwire.lane_receipt"

    assets: list[LaneAsset] = Field(default_factory=list)  # type: ignore[assignment]


class Receipt(LaneReceipt):
    """What the publisher committed of a run."""

    TYPE: ClassVar[str] = "gridwire.receipt"

    lane: Lane
    assets: list[Asset] = Field(default_factory=list)  # type: ignore[assignment]
    heads: Heads = Field(default_factory=Heads)


class RepairRequested(Event):
    """Health asks a lane to run again, and the publisher to rewrite some games."""

    TYPE: ClassVar[str] = "gridwire.repair.requested"

    repair_id: UUID
    lane: Lane
    seasons: list[Season]
    game_ids: list[AnyGameId]
    expires_at: Instant
