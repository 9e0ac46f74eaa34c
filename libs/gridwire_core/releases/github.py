"""GitHub's release API, which lists an upstream's files with their digests."""

import hashlib
from collections.abc import Collection
from datetime import timedelta
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from gridwire_core.feeds.failures import ChangedLayout, Corrupt, TooLarge
from gridwire_core.feeds.transport import Transport, retried
from gridwire_core.files.limits import MAX_FILE_BYTES
from gridwire_core.releases.wanted import Wanted
from gridwire_core.settings import Settings
from gridwire_schemas.base import Instant, Model
from gridwire_schemas.envelope import describe

T = TypeVar("T")

_PAGE = 100
_MOST_PAGES = 10
# One upload stamps its formats within seconds. A format further behind is no longer being built.
_SAME_UPLOAD = timedelta(hours=1)
_DOWNLOAD_SECONDS = 900


class ListedAsset(Model):
    id: int
    name: str
    state: str
    size: int
    digest: str | None = None
    updated_at: Instant
    browser_download_url: str

    @property
    def sha256(self) -> str | None:
        return self.digest.removeprefix("sha256:") if self.digest and self.digest.startswith("sha256:") else None


class _TagListing(Model):
    id: int
    assets: list[ListedAsset]


def choose(file: Wanted, assets: Collection[ListedAsset]) -> ListedAsset | None:
    uploaded = {asset.name: asset for asset in assets if asset.state == "uploaded"}
    formats = [uploaded[name] for name in file.names if name in uploaded]
    current = (a for a in formats if max(other.updated_at for other in formats) - a.updated_at <= _SAME_UPLOAD)
    return next(current, None)


class GitHub:
    def __init__(self, transport: Transport, settings: Settings) -> None:
        self._transport = transport
        self._api = settings.releases_api_url.rstrip("/")
        self._headers = {"Accept": "application/vnd.github+json"}
        if settings.github_token:
            self._headers["Authorization"] = f"Bearer {settings.github_token.get_secret_value().strip()}"

    async def assets(self, tag: str, files: Collection[Wanted]) -> list[ListedAsset]:
        """One request for a whole tag, however many seasons are wanted."""
        listing = await self._ask(f"releases/tags/{tag}", TypeAdapter(_TagListing))
        count = len(listing.assets)
        looks_cut_short = count == 30 or (count > 0 and count % _PAGE == 0)
        if not looks_cut_short or all(choose(file, listing.assets) for file in files):
            return listing.assets
        assets: list[ListedAsset] = []
        for page in range(1, _MOST_PAGES + 1):
            # Built here, and not taken from the answer, so that the token goes nowhere else.
            path = f"releases/{listing.id}/assets?per_page={_PAGE}&page={page}"
            assets += await self._ask(path, TypeAdapter(list[ListedAsset]))
            if len(assets) < page * _PAGE:
                break
        return assets

    @retried
    async def download(self, asset: ListedAsset, path: Path) -> str:
        """Save a file, check it against its listing, and return its SHA-256."""
        if asset.size > MAX_FILE_BYTES:
            raise TooLarge(f"{asset.name} is {asset.size:,} bytes, and the limit is {MAX_FILE_BYTES:,}")
        digest = hashlib.sha256()
        with path.open("wb") as file:

            def write(chunk: bytes) -> None:
                digest.update(chunk)
                file.write(chunk)

            await self._transport.stream(asset.browser_download_url, write, MAX_FILE_BYTES, _DOWNLOAD_SECONDS)
            size = file.tell()
        if asset.sha256 not in (None, digest.hexdigest()):
            raise Corrupt(f"{asset.name} does not match the digest that GitHub lists")
        if size != asset.size:
            raise Corrupt(f"{asset.name} is {size:,} bytes, and GitHub lists {asset.size:,}")
        return digest.hexdigest()

    async def _ask(self, path: str, shape: TypeAdapter[T]) -> T:
        # Not retried: every try counts against the hourly limit, and the lane's next check is the retry.
        body = await self._transport.get(f"{self._api}/{path}", self._headers)
        try:
            return shape.validate_json(body)
        except ValidationError as error:
            kind = Corrupt if error.errors()[0]["type"] == "json_invalid" else ChangedLayout
            raise kind(f"GitHub's answer to {path} is not a listing: {describe(error)}") from error
