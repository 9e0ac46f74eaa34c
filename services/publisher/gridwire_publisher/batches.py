"""Committing a run's new games a batch at a time. Whatever a batch does not publish is published by itself."""

import asyncio
from dataclasses import dataclass, field
from uuid import UUID

import structlog

from gridwire_core.db.database import Database
from gridwire_publisher import ledger, runs
from gridwire_publisher.games import publish_new_games
from gridwire_publisher.rules.facts import Offer
from gridwire_publisher.rules.outcomes import Result
from gridwire_schemas.units import GameUnit

log = structlog.get_logger()

# A batch holds its teams' locks for about a fifth of a second.
BATCH_GAMES = 16
# One is being written while the next is read.
BATCHES_AT_ONCE = 2


@dataclass
class _Batch:
    offers: list[tuple[Offer, GameUnit]] = field(default_factory=list)
    results: asyncio.Future[dict[str, Result]] = field(default_factory=asyncio.Future)


class Batches:
    """The first game to arrive opens a batch and commits it, with those that have joined by the time it is its turn."""

    def __init__(self, database: Database, simulated: bool) -> None:
        self._database = database
        self._simulated = simulated
        self._open: dict[UUID, _Batch] = {}
        self._turns = asyncio.Semaphore(BATCHES_AT_ONCE)

    async def publish(self, offer: Offer, unit: GameUnit) -> Result | None:
        """None if the game must be published by itself."""
        run_id = offer.opening.run_id
        batch = self._open.get(run_id)
        if batch and len(batch.offers) < BATCH_GAMES:
            batch.offers.append((offer, unit))
            return (await asyncio.shield(batch.results)).get(offer.name)
        batch = self._open[run_id] = _Batch([(offer, unit)])
        results: dict[str, Result] = {}
        try:
            await asyncio.sleep(0)
            async with self._turns:
                self._close(run_id, batch)
                results = await self._commit(batch.offers)
        # Each game then meets the failure alone, or does not, and is held or retried as any other.
        except Exception as error:
            log.info("batch.failed", games=len(batch.offers), error=repr(error)[:300])
        finally:
            self._close(run_id, batch)
            batch.results.set_result(results)
        return results.get(offer.name)

    def _close(self, run_id: UUID, batch: _Batch) -> None:
        if self._open.get(run_id) is batch:
            del self._open[run_id]

    async def _commit(self, offers: list[tuple[Offer, GameUnit]]) -> dict[str, Result]:
        first, _ = offers[0]
        async with self._database.write() as connection:
            await ledger.hold_gate_open(connection, first.opening, first.now)
            claimed = await runs.claim_units(connection, first.opening.run_id, [offer.name for offer, _ in offers])
            if not (offers := [(offer, unit) for offer, unit in offers if offer.name in claimed]):
                return {}
            results = await publish_new_games(connection, offers, self._simulated)
            await runs.record_results(connection, first.opening.run_id, results)
        return results
