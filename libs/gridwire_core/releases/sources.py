"""Where certified files come from: GitHub, or a folder."""

import asyncio
import hashlib
from collections.abc import AsyncIterator, Callable, Collection, Hashable, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Protocol

from gridwire_core.feeds.failures import FeedError, NotFound, TooLarge, Unreachable
from gridwire_core.files.limits import MAX_FILE_BYTES
from gridwire_core.releases.wanted import Wanted
from gridwire_core.settings import Settings
from gridwire_schemas.releases import AnyAsset, LaneAsset


@dataclass(frozen=True)
class Certified:
    asset: AnyAsset
    path: Path

    @property
    def name(self) -> str:
        return self.asset.name


Listing = Mapping[Wanted, Hashable | FeedError | None]
"""For each file, a value that changes when the file does. None where there is no such file."""
Files = Mapping[Wanted, Certified | FeedError | None]
Progress = Callable[[str], None]


class Source(Protocol):
    async def list(self, files: Collection[Wanted]) -> Listing:
        """Look, cheaply."""

    async def certify(self, listing: Listing, progress: Progress) -> Files:
        """Get the listed files, and prove each to be what was listed."""


@dataclass(frozen=True)
class _OnDisk:
    path: Path
    size: int
    modified_ns: int


@dataclass(frozen=True)
class FolderSource:
    """Files laid out as `<tag>/<file>`, or flat. Only `as_of` dates them: a file's own time says when it was copied."""

    folder: Path
    as_of: datetime | None = None

    async def list(self, files: Collection[Wanted]) -> Listing:
        return {file: self._find(file) for file in files}

    def _find(self, file: Wanted) -> _OnDisk | FeedError | None:
        try:
            if not self.folder.is_dir():
                return NotFound(f"{self.folder} is not a folder")
            paths = [place / name for place in (self.folder / file.tag, self.folder) for name in file.names]
            found = [_OnDisk(path, path.stat().st_size, path.stat().st_mtime_ns) for path in paths if path.is_file()]
        except OSError as error:
            return Unreachable(f"{self.folder} cannot be read: {error.strerror}")
        return found[0] if found else None

    async def certify(self, listing: Listing, progress: Progress) -> Files:
        return {file: await asyncio.to_thread(self._certified, file, entry) for file, entry in listing.items()}

    def _certified(self, file: Wanted, entry: object) -> Certified | FeedError | None:
        if not isinstance(entry, _OnDisk):
            return entry if isinstance(entry, FeedError) else None
        name = entry.path.name
        if entry.size > MAX_FILE_BYTES:
            return TooLarge(f"{name} is {entry.size:,} bytes, and the limit is {MAX_FILE_BYTES:,}")
        try:
            with entry.path.open("rb") as handle:
                sha256 = hashlib.file_digest(handle, "sha256").hexdigest()
        except OSError as error:
            return Unreachable(f"{name} cannot be read: {error.strerror}")
        asset = LaneAsset(
            dataset=file.dataset, name=name, sha256=sha256, size=entry.size, updated_at=self.as_of, proof="folder"
        )
        return Certified(asset, entry.path)


@asynccontextmanager
async def open_source(settings: Settings, as_of: datetime | None = None) -> AsyncIterator[Source]:
    if settings.folder:
        yield FolderSource(settings.folder, as_of)
        return
    # The HTTP client is a tenth of a command's start, and a folder needs none.
    from gridwire_core.releases.github_source import open_github

    async with open_github(settings) as source:
        yield source
