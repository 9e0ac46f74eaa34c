"""What a lane makes of a release."""

import hashlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import IO, Protocol

from gridwire_core.files.tables import Layout, unknown_columns
from gridwire_core.league import League
from gridwire_core.releases.sources import Certified
from gridwire_core.releases.wanted import Wanted
from gridwire_schemas.any_league import AnyObservation
from gridwire_schemas.base import Event
from gridwire_schemas.releases import Held
from gridwire_schemas.topics import MAX_EVENT_BYTES

SeasonFiles = Mapping[str, Certified]

_MOST_UNKNOWN_COLUMNS = 50


@dataclass
class Assembly:
    """A run's units. Their hashes must be sent first, so their bytes wait in a file and not in memory."""

    spool: IO[bytes]
    hashes: dict[str, str] = field(default_factory=dict)
    unreadable: list[Held] = field(default_factory=list)
    unknown_columns: list[str] = field(default_factory=list)
    stats_built_at: datetime | None = None
    partial: bool = False
    """It has only some of the season."""
    _index: list[tuple[str, type[Event], int]] = field(default_factory=list)

    def add(self, name: str, kind: type[Event], value: bytes) -> None:
        if len(value) > MAX_EVENT_BYTES:
            reason = f"malformed: it is {len(value):,} bytes, and the limit is {MAX_EVENT_BYTES:,}"
            self.unreadable.append(Held(unit=name, reason=reason))
            return
        self.hashes[name] = hashlib.sha256(value).hexdigest()
        self._index.append((name, kind, len(value)))
        self.spool.write(value)

    def note_columns(self, file: Certified, layout: Layout) -> None:
        """Names the columns of a file that Gridwire has never heard of."""
        named = [f"{file.name}/{ascii(column[:60])[1:-1]}" for column in unknown_columns(file.path, file.name, layout)]
        self.unknown_columns += named[:_MOST_UNKNOWN_COLUMNS]

    def units(self) -> Iterator[tuple[str, type[Event], bytes]]:
        self.spool.seek(0)
        for name, kind, size in self._index:
            yield name, kind, self.spool.read(size)


class OfficialLane(Protocol):
    """What differs from one official lane to another."""

    @property
    def name(self) -> str: ...

    @property
    def league(self) -> League: ...

    @property
    def first_season(self) -> int: ...

    @property
    def mapping_version(self) -> int:
        """Raise it whenever the same files would give different units."""

    @property
    def datasets(self) -> Sequence[str]:
        """The first is required. The others appear as a season gets under way."""

    @property
    def switched_off(self) -> Sequence[str]: ...

    @property
    def wanted(self) -> Callable[[str, int], Wanted]:
        """The file that holds a dataset's season."""

    def observe(self, season: int, first: Certified) -> AnyObservation | None: ...

    def assemble(self, season: int, files: SeasonFiles, assembly: Assembly) -> None: ...
