"""The gate. Content can go A, B, A, so time orders releases and hashes do not."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

from gridwire_core.clock import CLOCK_TOLERANCE
from gridwire_schemas.releases import AnyAsset, Failure, Reason, Release

# One upload's formats go up together and in no fixed order, so a look in mid-upload may find any one of them.
_ONE_UPLOAD = timedelta(minutes=1)


@dataclass(frozen=True)
class Mark:
    """The newest file admitted for a lane, season and dataset."""

    updated_at: datetime
    sha256: str
    mapping_version: int
    name: str


Marks = Mapping[str, Mark]


def refusal(release: Release, switched_off: Collection[str], marks: Marks, now: datetime) -> Failure | None:
    """Why the release may not be written, or None if it is admitted."""
    newest_mapping = max((mark.mapping_version for mark in marks.values()), default=0)
    if release.mapping_version < newest_mapping:
        detail = f"it was read with mapping {release.mapping_version}, and mapping {newest_mapping} has been admitted"
        return Failure(reason=Reason.OLDER_MAPPING, detail=detail)
    if release.dated_at is None:
        return None
    for asset in release.assets:
        if failure := _out_of_order(asset, marks.get(asset.dataset), now):
            return failure
    if gone := sorted(marks.keys() - {asset.dataset for asset in release.assets} - set(switched_off)):
        return Failure(reason=Reason.NOT_FOUND, detail=f"the {gone[0]} file was there before and has gone")
    return None


def _out_of_order(asset: AnyAsset, mark: Mark | None, now: datetime) -> Failure | None:
    if asset.updated_at is None:
        return Failure(reason=Reason.UNKNOWN_RELEASE, detail=f"{asset.name} has no date, in a dated release")
    dated = f"{asset.name} is dated {asset.updated_at:%Y-%m-%d %H:%M:%S} UTC"
    if asset.updated_at > now + CLOCK_TOLERANCE:
        return Failure(reason=Reason.FUTURE_RELEASE, detail=f"{dated}, which is in the future")
    if mark is None or asset.sha256 == mark.sha256:
        return None
    another_format = asset.name != mark.name and asset.proof != "folder"
    if asset.updated_at <= mark.updated_at - (_ONE_UPLOAD if another_format else timedelta()):
        detail = f"{dated}, and one of {mark.updated_at:%Y-%m-%d %H:%M:%S} UTC has been admitted"
        return Failure(reason=Reason.STALE_RELEASE, detail=detail)
    return None


def advanced(release: Release, marks: Marks) -> dict[str, Mark]:
    """The marks that an admitted release moves. An undated one moves none."""
    moved = {}
    for asset in release.assets:
        if asset.updated_at is not None:
            old = marks.get(asset.dataset)
            new = Mark(
                max(asset.updated_at, old.updated_at) if old else asset.updated_at,
                asset.sha256,
                release.mapping_version,
                asset.name,
            )
            if new != old:
                moved[asset.dataset] = new
    return moved
