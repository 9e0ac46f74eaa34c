"""Committing a run's new games a batch at a time. Whatever a batch does not publish is published by itself."""

import asyncio
from dataclasses import dataclass, field
from uuid import UUID

import structlog

from gridwire_core.db.database import Database
from gridwire_publisher import ledger, runs
from gridwire_publisher.games import NewGame, publish_new_games
from gridwire_publisher.right_of_way import RightOfWay
from gridwire_publisher.rules.outcomes import Result

log = structlog.get_logger()

# A batch holds its teams' locks for about a quarter of a second. It has most teams, so two could not overlap.
BATCH_GAMES = 32


@dataclass
class _Batch:
    games: list[NewGame]
    results: asyncio.Future[dict[str, Result]] = field(default_factory=asyncio.Future)


class Batches:
    """The first game to arrive opens a batch and commits it, with those that have joined by the time it is its turn."""

    def __init__(self, database: Database, right_of_way: RightOfWay) -> None:
        self._database = database
        self._right_of_way = right_of_way
        self._open: dict[UUID, _Batch] = {}
        self._turn = asyncio.Lock()

    async def publish(self, game: NewGame) -> Result | None:
        """None if the game must be published by itself."""
        run_id, name = game.offer.opening.run_id, game.offer.name
        batch = self._open.get(run_id)
        if batch and len(batch.games) < BATCH_GAMES:
            batch.games.append(game)
            return (await asyncio.shield(batch.results)).get(name)
        batch = self._open[run_id] = _Batch([game])
        results: dict[str, Result] = {}
        try:
            async with self._turn:
                await self._right_of_way.give_way()
                self._close(run_id, batch)
                results = await self._commit(batch.games)
        # Each game then meets the failure alone, or does not, and is held or retried as any other.
        except Exception as error:
            log.info("batch.failed", games=len(batch.games), error=repr(error)[:300])
        finally:
            self._close(run_id, batch)
            batch.results.set_result(results)
        return results.get(name)

    def _close(self, run_id: UUID, batch: _Batch) -> None:
        if self._open.get(run_id) is batch:
            del self._open[run_id]

    async def _commit(self, games: list[NewGame]) -> dict[str, Result]:
        first = games[0].offer
        async with self._database.write() as connection:
            await ledger.hold_gate_open(connection, first.opening, first.now)
            claimed = await runs.claim_units(connection, first.opening.run_id, [game.offer.name for game in games])
            if not (games := [game for game in games if game.offer.name in claimed]):
                return {}
            results = await publish_new_games(connection, games)
            await runs.record_results(connection, first.opening.run_id, results)
        return results
