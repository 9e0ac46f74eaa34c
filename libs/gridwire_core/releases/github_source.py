"""Certified files from GitHub's releases."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

from gridwire_core.feeds.failures import Corrupt, FeedError
from gridwire_core.feeds.transport import open_transport
from gridwire_core.releases.github import GitHub, ListedAsset, choose
from gridwire_core.releases.sources import Certified, Files, Listing, Progress
from gridwire_core.releases.wanted import Wanted
from gridwire_core.settings import Settings
from gridwire_schemas.releases import LaneAsset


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


@asynccontextmanager
async def open_github(settings: Settings) -> AsyncIterator[GitHubSource]:
    async with open_transport(settings) as transport:
        with TemporaryDirectory(prefix="gridwire-") as store:
            yield GitHubSource(GitHub(transport, settings), Path(store))
