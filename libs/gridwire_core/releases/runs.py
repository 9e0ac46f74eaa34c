"""Sending a run: opened, its units, closed. Or failed, with a typed reason."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import islice
from tempfile import TemporaryFile
from typing import TypeVar
from uuid import UUID

import structlog
from polars.exceptions import PanicException

from gridwire_core.feeds.failures import Corrupt, FeedError, NotFound, TooLarge
from gridwire_core.kafka.interfaces import Producer
from gridwire_core.metrics import UPSTREAM_FAILURES
from gridwire_core.releases.assembly import Assembly, OfficialLane, SeasonFiles
from gridwire_core.releases.keys import run_key
from gridwire_core.releases.sources import Certified, Files, Listing, Progress, Source
from gridwire_core.releases.wanted import Wanted
from gridwire_schemas import topics
from gridwire_schemas.base import Event, lane_label
from gridwire_schemas.envelope import InvalidEvent, Message, Stamper, wrap, wrap_bytes
from gridwire_schemas.releases import (
    AnyReceipt,
    Release,
    RepairRequested,
    RunClosed,
    RunFailed,
    RunOpened,
    RunProposed,
)

log = structlog.get_logger()
T = TypeVar("T")
Answer = asyncio.Future[AnyReceipt]
"""The receipt of a run that has been proposed."""

_UNITS_IN_FLIGHT = 16
# An answer that comes later is still right: the publisher then ignores the run, as it does any replay.
_ANSWER_SECONDS = 0.12


@dataclass(frozen=True)
class SentRun:
    run_id: UUID
    season: int
    error: FeedError | None = None


async def _read(season: int, reading: Callable[[], T]) -> T:
    """Off the event loop. Whatever a file does to its reader fails that season's run, and never the lane."""
    try:
        return await asyncio.to_thread(reading)
    except FeedError:
        raise
    except (Exception, PanicException) as error:
        cause = f"{type(error).__name__}: {str(error).partition(chr(10))[0]}"
        raise Corrupt(f"the files of {season} could not be read: {cause}") from error


async def _is_answered(answer: Answer | None, by: float) -> bool:
    if answer is None:
        return False
    await asyncio.wait([answer], timeout=max(by - asyncio.get_running_loop().time(), 0))
    return answer.done()


@contextmanager
def _one_event(what: str) -> Iterator[None]:
    try:
        yield
    except InvalidEvent as error:
        raise TooLarge(f"{what} cannot be sent: {error}") from error


@dataclass(frozen=True)
class Runner:
    lane: OfficialLane
    source: Source
    bus: Producer
    stamper: Stamper
    progress: Progress = lambda _step: None
    reading: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Lanes that share a process share this, so that its memory holds one file at a time."""

    def files_of(self, season: int) -> list[Wanted]:
        return [self.lane.wanted(dataset, season) for dataset in self.lane.datasets]

    async def look(self, seasons: Sequence[int]) -> Listing:
        return await self.source.list(dict.fromkeys(file for season in seasons for file in self.files_of(season)))

    async def certify(self, seasons: Sequence[int], listing: Listing) -> Files:
        needed = {file: listing[file] for season in seasons for file in self.files_of(season)}
        return await self.source.certify(needed, self.progress)

    async def run(
        self, seasons: Sequence[int], listing: Listing, repair: RepairRequested | None = None
    ) -> AsyncIterator[SentRun]:
        """One run for each season."""
        files = await self.certify(seasons, listing)
        for season in seasons:
            yield await self.run_season(self.stamper.new_id(), season, files, repair)

    async def propose(self, run_id: UUID, season: int, files: Files) -> None:
        """What cannot be certified is left for the run itself to report."""
        with suppress(FeedError):
            release = self._release(season, self._certified(season, files))
            proposed = RunProposed(run_id=run_id, release=release, switched_off=list(self.lane.switched_off))
            await self._send(season, proposed, release.release_id)

    async def run_season(
        self,
        run_id: UUID,
        season: int,
        files: Files,
        repair: RepairRequested | None = None,
        answer: Answer | None = None,
    ) -> SentRun:
        """A run whose proposal has been answered sends its schedule to health, and nothing else."""
        with structlog.contextvars.bound_contextvars(
            lane=lane_label(self.lane.league.name, self.lane.name), season=season, run_id=str(run_id)
        ):
            try:
                began = asyncio.get_running_loop().time()
                await self._observe(season, files)
                if not await _is_answered(answer, by=began + _ANSWER_SECONDS):
                    await self._read_and_send(run_id, season, self._certified(season, files), repair, answer)
            except FeedError as error:
                UPSTREAM_FAILURES.labels(lane_label(self.lane.league.name, self.lane.name), error.reason).inc()
                log.warning("run.failed", reason=error.reason, detail=str(error))
                repair_id = repair.repair_id if repair else None
                failed = RunFailed(run_id=run_id, season=season, failure=error.failure, repair_id=repair_id)
                await self._send(season, failed)
                return SentRun(run_id, season, error)
        return SentRun(run_id, season)

    async def _read_and_send(
        self, run_id: UUID, season: int, files: SeasonFiles, repair: RepairRequested | None, answer: Answer | None
    ) -> None:
        self.progress(f"Reading {season}")
        with TemporaryFile() as spool:
            assembly = Assembly(spool)
            async with self.reading:
                await _read(season, lambda: self.lane.assemble(season, files, assembly))
            if not (answer and answer.done()):
                await self._send_run(self._opening(run_id, season, files, assembly, repair), assembly)

    async def _observe(self, season: int, files: Files) -> None:
        """Before the other files are even looked at, so that health knows of games that this run fails to deliver."""
        first = files[self.files_of(season)[0]]
        if isinstance(first, Certified) and (seen := await _read(season, lambda: self.lane.observe(season, first))):
            with _one_event(f"the schedule of {season}"):
                await self.bus.send([wrap(topics.OBSERVATIONS.of(self.lane.league.name), seen.key, seen, self.stamper)])

    def _certified(self, season: int, files: Files) -> SeasonFiles:
        required, *_ = its_files = self.files_of(season)
        if files[required] is None:
            raise NotFound(f"there is no {required.tag}/{required.stem} as .csv, .csv.gz or .parquet")
        for file in its_files:
            if isinstance(error := files[file], FeedError):
                raise error
        return {file.dataset: found for file in its_files if isinstance(found := files[file], Certified)}

    def _release(self, season: int, files: SeasonFiles) -> Release:
        assets = [file.asset for file in files.values()]
        return Release(lane=self.lane.name, season=season, mapping_version=self.lane.mapping_version, assets=assets)

    def _opening(
        self, run_id: UUID, season: int, files: SeasonFiles, assembly: Assembly, repair: RepairRequested | None
    ) -> RunOpened:
        return RunOpened(
            run_id=run_id,
            release=self._release(season, files),
            units=assembly.hashes,
            unreadable=assembly.unreadable,
            unknown_columns=assembly.unknown_columns,
            switched_off=list(self.lane.switched_off),
            partial=assembly.partial,
            stats_built_at=assembly.stats_built_at,
            repair_id=repair.repair_id if repair else None,
            rewrite=[game_id for game_id in repair.game_ids if game_id in assembly.hashes] if repair else [],
        )

    async def _send_run(self, opening: RunOpened, assembly: Assembly) -> None:
        season, release_id = opening.release.season, opening.release.release_id
        self.progress(f"Sending {season}")
        with _one_event(f"the list of the {len(opening.units):,} units of {season}"):
            await self._send(season, opening, release_id)
        tags = {"runid": str(opening.run_id), "releaseid": release_id}
        messages = (self._message(season, kind, value, subject=name, **tags) for name, kind, value in assembly.units())
        while batch := list(islice(messages, _UNITS_IN_FLIGHT)):
            await self.bus.send(batch)
        await self._send(season, RunClosed(run_id=opening.run_id, season=season), release_id)
        log.info("run.sent", release_id=release_id, units=len(opening.units))

    async def _send(self, season: int, event: Event, release_id: str | None = None) -> None:
        value = event.model_dump_json().encode()
        await self.bus.send([self._message(season, type(event), value, releaseid=release_id)])

    def _message(self, season: int, kind: type[Event], value: bytes, **attributes: str | None) -> Message:
        topic, key = topics.ingest_topic(self.lane.name, self.lane.league.name), run_key(self.lane.name, season)
        return wrap_bytes(topic, key, kind, value, self.stamper, **attributes)
