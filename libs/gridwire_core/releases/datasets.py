"""A table dataset: files that are each cut into units by themselves. Its declaration is its whole lane."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from gridwire_core.files.tables import Layout
from gridwire_core.league import League
from gridwire_core.releases.assembly import Assembly, SeasonFiles
from gridwire_core.releases.sources import Certified
from gridwire_core.releases.wanted import Wanted
from gridwire_schemas.base import Event
from gridwire_schemas.releases import Held

Units = tuple[Mapping[str, Event], list[Held]]
"""By name, and with the rows that could belong to none."""


@dataclass(frozen=True)
class TableFile:
    layout: Callable[[int], Layout]
    """That of a season."""
    read: Callable[[Path, str, int], Units]
    """Is given a file's path and name, and the season."""


@dataclass(frozen=True, kw_only=True)
class TableDataset:
    """It reads no schedule, so it works while the games lane's files do not."""

    name: str
    league: League
    first_season: int
    mapping_version: int
    wanted: Callable[[str, int], Wanted]
    files: Mapping[str, TableFile]
    """By dataset."""
    switched_off: Sequence[str] = ()

    @property
    def datasets(self) -> Sequence[str]:
        return list(self.files)

    def observe(self, season: int, first: Certified) -> None:
        """A table says nothing of which games exist."""

    def assemble(self, season: int, files: SeasonFiles, assembly: Assembly) -> None:
        for dataset, file in files.items():
            units, unreadable = self.files[dataset].read(file.path, file.name, season)
            assembly.unreadable += unreadable
            assembly.note_columns(file, self.files[dataset].layout(season))
            for name, unit in units.items():
                assembly.add(name, type(unit), unit.model_dump_json().encode())
