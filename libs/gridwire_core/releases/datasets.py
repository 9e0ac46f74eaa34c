"""A table dataset: one file a season, cut into units. Its declaration is its whole lane."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from gridwire_core.league import League
from gridwire_core.releases.assembly import Assembly, SeasonFiles
from gridwire_core.releases.sources import Certified
from gridwire_core.releases.wanted import Wanted
from gridwire_schemas.base import Event, Lane
from gridwire_schemas.releases import Dataset, Held
from gridwire_schemas.topics import Topic

Unit = TypeVar("Unit", bound=Event)


@dataclass(frozen=True, kw_only=True)
class TableDataset(Generic[Unit]):
    """It reads no schedule, so it works while the games lane's files do not."""

    name: Lane
    league: League[Any, Any]
    topic: Topic
    first_season: int
    mapping_version: int
    dataset: Dataset
    wanted: Callable[[Dataset, int], Wanted]
    read: Callable[[Path, str, int], tuple[list[Unit], list[Held]]]
    """From a file's path, name and season to its units, and the rows that could belong to none."""
    unit_name: Callable[[Unit], str]
    switched_off: Sequence[Dataset] = ()

    @property
    def datasets(self) -> Sequence[Dataset]:
        return (self.dataset,)

    def observe(self, season: int, first: Certified) -> None:
        """A table says nothing of which games exist."""

    def assemble(self, season: int, files: SeasonFiles, assembly: Assembly) -> None:
        file = files[self.dataset]
        units, unreadable = self.read(file.path, file.name, season)
        assembly.unreadable += unreadable
        for unit in units:
            assembly.add(self.unit_name(unit), type(unit), unit.model_dump_json().encode())
