"""What a lane makes of a release."""

import hashlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import IO, Any, Protocol

from gridwire_core.league import League
from gridwire_core.releases.sources import Certified
from gridwire_core.releases.wanted import Wanted
from gridwire_schemas.base import Event, Lane
from gridwire_schemas.observations import Observation
from gridwire_schemas.releases import Dataset, Held
from gridwire_schemas.topics import MAX_EVENT_BYTES, Topic

SeasonFiles = Mapping[Dataset, Certified]


@dataclass
class Assembly:
    """A run's units. Their hashes must be sent first, so their bytes wait in a file and not in memory."""

    spool: IO[bytes]
    hashes: dict[str, str] = field(default_factory=dict)
    unreadable: list[Held] = field(default_factory=list)
    stats_built_at: datetime | None = None
    _index: list[tuple[str, type[Event], int]] = field(default_factory=list)

    def add(self, name: str, kind: type[Event], value: bytes) -> None:
        if len(value) > MAX_EVENT_BYTES:
            reason = f"malformed: it is {len(value):,} bytes, and the limit is {MAX_EVENT_BYTES:,}"
            self.unreadable.append(Held(unit=name, reason=reason))
            return
        self.hashes[name] = hashlib.sha256(value).hexdigest()
        self._index.append((name, kind, len(value)))
        self.spool.write(value)

    def units(self) -> Iterator[tuple[str, type[Event], bytes]]:
        self.spool.seek(0)
        for name, kind, size in self._index:
            yield name, kind, self.spool.read(size)


class OfficialLane(Protocol):
    """What differs from one official lane to another."""

    @property
    def name(self) -> Lane: ...

    @property
    def league(self) -> League[Any, Any]: ...

    @property
    def topic(self) -> Topic: ...

    @property
    def first_season(self) -> int: ...

    @property
    def mapping_version(self) -> int:
        """Raise it whenever the same files would give different units."""

    @property
    def datasets(self) -> Sequence[Dataset]:
        """The first is required. The others appear as a season gets under way."""

    @property
    def switched_off(self) -> Sequence[Dataset]: ...

    @property
    def wanted(self) -> Callable[[Dataset, int], Wanted]:
        """The file that holds a dataset's season."""

    def observe(self, season: int, first: Certified) -> Observation | None: ...

    def assemble(self, season: int, files: SeasonFiles, assembly: Assembly) -> None: ...
