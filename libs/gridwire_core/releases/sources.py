"""Where certified files come from: GitHub, or a folder."""

import asyncio
import hashlib
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Collection, Hashable, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Protocol
from uuid import uuid4

from gridwire_core.feeds.failures import Corrupt, FeedError, NotFound, TooLarge, Unreachable
from gridwire_core.feeds.transport import open_transport
from gridwire_core.files.limits import MAX_FILE_BYTES
from gridwire_core.releases.github import GitHub, ListedAsset, choose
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


class GitHubSource:
    """Keeps what it has certified, so a file is downloaded once however many seasons and runs use it."""

    def __init__(self, github: GitHub, store: Path) -> None:
        self._github = github
        self._store = store
        self._kept: dict[Wanted, tuple[ListedAsset, Certified]] = {}

    async def list(self, files: Collection[Wanted]) -> Listing:
        by_tag = defaultdict(list)
        for file in files:
            by_tag[file.tag].append(file)
        listings = await asyncio.gather(*(self._list_tag(tag, its_files) for tag, its_files in by_tag.items()))
        return {file: entry for listing in listings for file, entry in listing.items()}

    async def _list_tag(self, tag: str, files: Collection[Wanted]) -> Listing:
        try:
            assets = await self._github.assets(tag, files)
        except FeedError as error:
            return dict.fromkeys(files, error)
        return {file: choose(file, assets) for file in files}

    async def certify(self, listing: Listing, progress: Progress) -> Files:
        files: dict[Wanted, Certified | FeedError | None] = {}
        without_digest = []
        for file, entry in listing.items():
            if not isinstance(entry, ListedAsset):
                files[file] = entry if isinstance(entry, FeedError) else None
            elif file in self._kept and self._kept[file][0] == entry:
                files[file] = self._kept[file][1]
            else:
                progress(f"Downloading {entry.name}")
                files[file] = await self._download(file, entry)
                without_digest += [file] if entry.sha256 is None and file in self._kept else []
        # One more listing for each tag, after all the downloads, keeps a backfill within the request limit.
        for file, entry in (await self.list(without_digest)).items():
            if entry != listing[file]:
                self._forget(file)
                files[file] = (
                    entry if isinstance(entry, FeedError) else Corrupt(f"{file.stem} changed during its download")
                )
        return files

    async def _download(self, file: Wanted, listed: ListedAsset) -> Certified | FeedError:
        self._forget(file)
        path = self._store / uuid4().hex
        try:
            sha256 = await self._github.download(listed, path)
        except FeedError as error:
            path.unlink(missing_ok=True)
            return error
        asset = LaneAsset(
            dataset=file.dataset,
            name=listed.name,
            sha256=sha256,
            size=listed.size,
            updated_at=listed.updated_at,
            proof="digest" if listed.sha256 else "size",
        )
        self._kept[file] = (listed, Certified(asset, path))
        return self._kept[file][1]

    def _forget(self, file: Wanted) -> None:
        if kept := self._kept.pop(file, None):
            kept[1].path.unlink()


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
    async with open_transport(settings) as transport:
        with TemporaryDirectory(prefix="gridwire-") as store:
            yield GitHubSource(GitHub(transport, settings), Path(store))
