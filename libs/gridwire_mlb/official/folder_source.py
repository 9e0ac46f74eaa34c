"""A folder of the Stats API's responses as a source of releases. Files are known by what is in them."""

import asyncio
import gzip
import zlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from pydantic_core import from_json

from gridwire_core.feeds.failures import Corrupt, FeedError, NotFound, TooLarge, Unreachable
from gridwire_core.feeds.values import Json, dig
from gridwire_core.releases import sources
from gridwire_core.releases.sources import Certified, Files, Progress
from gridwire_core.releases.wanted import Wanted
from gridwire_mlb.official import assets
from gridwire_mlb.official.assets import FINALS, SCHEDULE, Reading, Schedule
from gridwire_mlb.statsapi.feed import read_feed
from gridwire_mlb.statsapi.listings import Listing
from gridwire_mlb.statsapi.schedule import read_schedule
from gridwire_schemas.games import Status
from gridwire_schemas.releases import Held

MOST_BYTES = 64 * 2**20


@dataclass(frozen=True, order=True)
class _Word:
    """One file's telling of a game. A correction keeps the feed's time, so then the later name counts as newer."""

    stamp: str
    is_final: bool
    path: Path
    season: int


@dataclass
class _Contents:
    listings: list[Listing] = field(default_factory=list)
    feeds: dict[str, _Word] = field(default_factory=dict)
    unreadable: list[Held] = field(default_factory=list)


@dataclass(frozen=True)
class FolderSource:
    """Only `as_of` dates it: a file's own time says when it was copied."""

    folder: Path
    as_of: datetime | None
    store: Path

    async def list(self, files: Collection[Wanted]) -> sources.Listing:
        try:
            paths = await asyncio.to_thread(self._paths)
            return dict.fromkeys(files, tuple((path, path.stat().st_size, path.stat().st_mtime_ns) for path in paths))
        except FeedError as error:
            return dict.fromkeys(files, error)
        except OSError as error:
            return dict.fromkeys(files, Unreachable(f"{self.folder} cannot be read: {error.strerror}"))

    async def certify(self, listing: sources.Listing, progress: Progress) -> Files:
        looked = next(iter(listing.values()), None)
        if not isinstance(looked, tuple):
            return dict.fromkeys(listing, looked if isinstance(looked, FeedError) else None)
        progress(f"Reading {len(looked):,} files")
        contents = await asyncio.to_thread(self._contents, [path for path, *_ in looked])
        files: dict[Wanted, Certified | FeedError | None] = {}
        for season in dict.fromkeys(map(assets.season_of, listing)):
            both = assets.wanted(SCHEDULE, season), assets.wanted(FINALS, season)
            try:
                files |= zip(both, await asyncio.to_thread(self._certified, season, contents), strict=True)
            except FeedError as error:
                files |= dict.fromkeys(both, error)
        return files

    def _paths(self) -> Sequence[Path]:
        if not self.folder.is_dir():
            raise NotFound(f"{self.folder} is not a folder")
        named = (path for path in self.folder.rglob("*") if path.name.lower().endswith((".json", ".json.gz")))
        return sorted(path for path in named if path.is_file())

    def _contents(self, paths: Sequence[Path]) -> _Contents:
        contents = _Contents()
        for path in paths:
            try:
                _take(path, contents)
            except FeedError as error:
                name = ascii(str(path.relative_to(self.folder)))[1:-1]
                contents.unreadable.append(Held(unit=name, reason=str(error.failure)))
        return contents

    def _certified(self, season: int, contents: _Contents) -> tuple[Certified, Certified]:
        schedule = Schedule.of(season, contents.listings, [], complete=False)
        words = [word for _, word in sorted(contents.feeds.items()) if word.season == season and word.is_final]
        if not schedule.games and not words:
            spoilt = "".join(f". {held.unit} is {held.reason}" for held in contents.unreadable[:1])
            raise NotFound(f"{self.folder} has no schedule and no final feed of {season}{spoilt}")
        finals = assets.new_finals(self.store, season)
        for word in words:
            finals.add(read_feed(_load(word.path)))
        finals.add(Reading(begun_at=self.as_of, failures=contents.unreadable))
        return (
            assets.certified(SCHEDULE, assets.write_schedule(self.store, season, schedule), self.as_of, "folder"),
            assets.certified(FINALS, finals.path, self.as_of, "folder"),
        )


def _take(path: Path, contents: _Contents) -> None:
    """JSON of any other kind is passed over."""
    document = _load(path)
    if "gameData" in document and "liveData" in document:
        state = read_feed(document).listing.state
        word = _Word(
            str(dig(document, "metaData", "timeStamp") or ""), state.status is Status.FINAL, path, state.season
        )
        contents.feeds[state.game_id] = max(word, contents.feeds.get(state.game_id, word))
    elif isinstance(days := document.get("dates"), list) and any(dig(day, "games") is not None for day in days):
        listings, unreadable = read_schedule(document)
        contents.listings += listings
        contents.unreadable += unreadable


def _load(path: Path) -> Json:
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            body = file.read(MOST_BYTES + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise Corrupt("it is not a whole gzip file") from error
    except OSError as error:
        raise Unreachable(f"it cannot be read: {error.strerror}") from error
    if len(body) > MOST_BYTES:
        raise TooLarge(f"it is larger than {MOST_BYTES:,} bytes")
    try:
        document = from_json(body.removeprefix(b"\xef\xbb\xbf"))
    except ValueError as error:
        raise Corrupt("it is not JSON") from error
    return document if isinstance(document, dict) else {}
