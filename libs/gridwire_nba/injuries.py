"""The injuries lane. ESPN has one answer, of today, so each season's run is of the same lists."""

import asyncio
import gzip
import hashlib
import zlib
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from gridwire_core.clock import CLOCK_TOLERANCE, Clock
from gridwire_core.feeds.failures import Corrupt, FeedError, NotFound, TooLarge, Unreachable
from gridwire_core.feeds.transport import MAX_JSON_BYTES, open_transport
from gridwire_core.feeds.values import parse_body
from gridwire_core.releases.assembly import Assembly, SeasonFiles
from gridwire_core.releases.sources import Certified, Files, Listing, Progress, Source
from gridwire_core.releases.wanted import Wanted
from gridwire_core.service import Runtime
from gridwire_nba.espn.client import Espn
from gridwire_nba.espn.injuries import Lists, decode_injuries, instant
from gridwire_nba.league import NBA
from gridwire_nba.seasons import FIRST_SEASON
from gridwire_nba.teams import TEAMS
from gridwire_schemas.releases import AnyAsset
from gridwire_schemas.team_injuries import TeamInjuriesUnit

_FILE = Wanted("injuries", "espn", "injuries")


class InjuriesLane:
    name = "injuries"
    league = NBA
    first_season = FIRST_SEASON
    mapping_version = 1
    datasets: Sequence[str] = (_FILE.dataset,)
    switched_off: Sequence[str] = ()

    def wanted(self, dataset: str, season: int) -> Wanted:
        return _FILE

    def observe(self, season: int, first: Certified) -> None:
        """Injuries say nothing of which games exist."""

    def assemble(self, season: int, files: SeasonFiles, assembly: Assembly) -> None:
        lists = Lists.model_validate_json(files[_FILE.dataset].path.read_bytes())
        assembly.unreadable += lists.unreadable
        assembly.partial = len(lists.units) < len(TEAMS)
        for unit in lists.units:
            assembly.add(unit.team, TeamInjuriesUnit, unit.model_dump_json().encode())


@dataclass(frozen=True)
class _Reading:
    """Two are equal when their facts are."""

    fingerprint: str
    lists: Lists = field(compare=False)
    dated_at: datetime | None = field(compare=False)


class InjuriesSource:
    """There is nothing cheaper to look at than the answer, so a look reads it, and its facts are the file."""

    def __init__(self, read: Callable[[], Awaitable[_Reading]], proof: str, store: Path) -> None:
        self._read = read
        self._proof = proof
        self._path = store / "injuries.json"

    async def list(self, files: Collection[Wanted]) -> Listing:
        if not files:
            return {}
        try:
            return dict.fromkeys(files, await self._read())
        except FeedError as error:
            return dict.fromkeys(files, error)

    async def certify(self, listing: Listing, progress: Progress) -> Files:
        return {file: self._certified(entry) for file, entry in listing.items()}

    def _certified(self, entry: object) -> Certified | FeedError | None:
        if not isinstance(entry, _Reading):
            return entry if isinstance(entry, FeedError) else None
        body = entry.lists.model_dump_json().encode()
        self._path.write_bytes(body)
        asset = AnyAsset(
            dataset=_FILE.dataset,
            name=self._path.name,
            sha256=hashlib.sha256(body).hexdigest(),
            size=len(body),
            updated_at=entry.dated_at,
            proof=self._proof,
        )
        return Certified(asset, self._path)


@asynccontextmanager
async def open_injuries(runtime: Runtime, as_of: datetime | None) -> AsyncIterator[Source]:
    with TemporaryDirectory(prefix="gridwire-") as store:
        if folder := runtime.settings.folder:
            yield InjuriesSource(partial(asyncio.to_thread, _from_folder, folder, as_of), "folder", Path(store))
            return
        async with open_transport(runtime.settings) as transport:
            espn = Espn(transport, runtime.settings)
            yield InjuriesSource(partial(_from_espn, espn, runtime.clock), "read_once", Path(store))


async def _from_espn(espn: Espn, clock: Clock) -> _Reading:
    """Its own time lets the gate refuse an old answer from a cache. One from the future would shut out later ones."""
    answer = await espn.injuries()
    lists, stamped, now = decode_injuries(answer), instant(answer.get("timestamp")), clock()
    return _Reading(lists.fingerprint, lists, stamped if stamped and stamped <= now + CLOCK_TOLERANCE else now)


def _from_folder(folder: Path, as_of: datetime | None) -> _Reading:
    """The last by name. No date that it is given makes it newer than it says it is."""
    places, patterns = (folder / _FILE.tag, folder), ("injuries*.json", "injuries*.json.gz")
    paths = [path for place in places for pattern in patterns for path in place.glob(pattern)]
    if not paths:
        raise NotFound(f"{folder} has no {' or '.join(patterns)}")
    path = max(paths, key=lambda path: path.name)
    answer = parse_body(_body_of(path), path.name)
    lists, stamped = decode_injuries(answer), instant(answer.get("timestamp"))
    return _Reading(lists.fingerprint, lists, min(as_of, stamped) if as_of and stamped else as_of)


def _body_of(path: Path) -> bytes:
    try:
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
            body = file.read(MAX_JSON_BYTES + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise Corrupt(f"{path.name} is damaged or cut short") from error
    except OSError as error:
        raise Unreachable(f"{path.name} cannot be read: {error.strerror}") from error
    if len(body) > MAX_JSON_BYTES:
        raise TooLarge(f"{path.name} is larger than {MAX_JSON_BYTES:,} bytes")
    return body
