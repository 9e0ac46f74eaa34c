"""A run's two assets. The Stats API has no files, so a source writes these from what it has read."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import Self

from pydantic import Field

from gridwire_core.releases.sources import Certified
from gridwire_core.releases.wanted import Wanted
from gridwire_mlb.statsapi.feed import Feed
from gridwire_mlb.statsapi.listings import Listing
from gridwire_mlb.statsapi.schedule import contested, each_once
from gridwire_schemas.base import Instant, Model
from gridwire_schemas.games import UNDER_WAY, Status
from gridwire_schemas.releases import AnyAsset, Held

SCHEDULE, FINALS = "schedule", "finals"


def wanted(dataset: str, season: int) -> Wanted:
    return Wanted(dataset, tag=str(season), stem=f"{dataset}_{season}")


def season_of(file: Wanted) -> int:
    return int(file.tag)


class Schedule(Model):
    """Each of a season's games once."""

    games: list[Listing]
    contested: list[str]
    unreadable: list[Held]
    complete: bool
    """It is the whole year's."""

    @classmethod
    def of(cls, season: int, listings: Iterable[Listing], unreadable: Sequence[Held], complete: bool) -> Self:
        its = [listing for listing in listings if listing.state.season == season]
        return cls(
            games=each_once(its),
            contested=sorted(contested(its)),
            unreadable=list(unreadable),
            # A row that could not be read is not a game that has gone.
            complete=complete and not unreadable,
        )

    @property
    def finals(self) -> list[Listing]:
        return [game for game in self.games if game.state.status is Status.FINAL]

    @property
    def gist(self) -> object:
        """What a run would pass on. It stays the same while a game is being played."""
        games = [(game.row(), official_status(game), final_score(game)) for game in self.games]
        return games, self.contested, self.unreadable, self.complete


def official_status(game: Listing) -> Status:
    return Status.SCHEDULED if game.state.status in UNDER_WAY else game.state.status


def final_score(game: Listing) -> tuple[int | None, int | None]:
    state = game.state
    return (state.away_score, state.home_score) if state.status is Status.FINAL else (None, None)


class Reading(Model):
    """How the reading of a run's finals went."""

    begun_at: Instant | None = None
    """No final was read before this."""
    failures: list[Held] = Field(default_factory=list)
    read_before: list[str] = Field(default_factory=list)
    """Finals of which an earlier run has given the result."""


class _Line(Model):
    feed: Feed | None = None
    reading: Reading | None = None


class FinalsFile:
    """A line for each final and one for the reading, since a season's finals are too many to hold in memory."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def add(self, entry: Feed | Reading) -> None:
        line = _Line(feed=entry) if isinstance(entry, Feed) else _Line(reading=entry)
        with self.path.open("ab") as file:
            file.write(line.model_dump_json().encode() + b"\n")

    def __iter__(self) -> Iterator[Feed | Reading]:
        with self.path.open("rb") as file:
            for line in map(_Line.model_validate_json, file):
                yield from filter(None, (line.feed, line.reading))


def new_finals(store: Path, season: int) -> FinalsFile:
    path = store / wanted(FINALS, season).stem
    path.write_bytes(b"")
    return FinalsFile(path)


def write_schedule(store: Path, season: int, schedule: Schedule) -> Path:
    path = store / wanted(SCHEDULE, season).stem
    path.write_bytes(schedule.model_dump_json().encode())
    return path


def certified(dataset: str, path: Path, read_at: datetime | None, proof: str) -> Certified:
    with path.open("rb") as file:
        sha256 = hashlib.file_digest(file, "sha256").hexdigest()
    size = path.stat().st_size
    asset = AnyAsset(dataset=dataset, name=path.name, sha256=sha256, size=size, updated_at=read_at, proof=proof)
    return Certified(asset, path)
