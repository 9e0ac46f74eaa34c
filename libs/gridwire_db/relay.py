"""The relay gives committed events their public position, then sends them. One works at a time."""

import asyncio
import json
from collections.abc import Sequence

import asyncpg

from gridwire_db.database import Database
from gridwire_db.queries import load_queries
from gridwire_runtime.errors import Outage
from gridwire_runtime.kafka.bus import Bus
from gridwire_runtime.metrics import OUTBOX_DEPTH
from gridwire_runtime.service import Runtime
from gridwire_schemas.envelope import Message
from gridwire_schemas.topics import TOPICS

SQL = load_queries(__file__)

BATCH_EVENTS = 32
POLL_SECONDS = 0.5
LOCK_RETRY_SECONDS = 0.05


class Relay:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._wake = asyncio.Event()
        self._in_doubt: set[tuple[str, str]] = set()
        self._outage: str | None = "the database has not been reached yet"

    def blocked(self) -> str | None:
        """Readiness. The relay polls the database, so it is the first to know of an outage."""
        return self._outage

    def wake(self) -> None:
        """Say that something was committed, which spares it the wait for the next poll."""
        self._wake.set()

    async def run(self, runtime: Runtime, bus: Bus) -> None:
        async def drain() -> None:
            try:
                while await self.send_batch(bus) and not runtime.stopping.is_set():
                    self._outage = None
            except Outage as outage:
                self._outage = str(outage)
                raise
            self._outage = None

        await runtime.repeat("relay", drain, POLL_SECONDS, self._wake)

    async def send_batch(self, bus: Bus) -> bool:
        """Send some events, and say whether more may be waiting."""
        await self._requeue_doubtful()
        # Positions are committed first, so the change feed moves even while Kafka is away.
        async with self._database.write() as connection:
            await connection.execute(SQL["lock_positions"])
            depth = await connection.fetchval(SQL["give_positions"])
        OUTBOX_DEPTH.set(depth)
        if not depth:
            return False
        async with self._database.write() as connection:
            if not await connection.fetchval(SQL["try_lock_sending"]):
                asyncio.get_running_loop().call_later(LOCK_RETRY_SECONDS, self.wake)
                return False
            rows = until_a_key_repeats(await connection.fetch(SQL["unsent"], BATCH_EVENTS))
            self._in_doubt = {(row["topic"], row["key"]) for row in rows}
            # No timeout: a record that we stopped waiting for could still be delivered, after newer ones.
            await bus.send([_message(row, bus) for row in rows], timeout=None)
            await connection.execute(SQL["mark_sent"], [row["id"] for row in rows])
        self._in_doubt.clear()
        OUTBOX_DEPTH.set(depth - len(rows))
        return bool(depth > len(rows))

    async def _requeue_doubtful(self) -> None:
        """If we lost the lock while sending, our records may have landed on top of another relay's newer ones."""
        if self._in_doubt:
            async with self._database.write() as connection:
                await connection.execute(SQL["requeue_newest"], *zip(*self._in_doubt, strict=True))
            self._in_doubt.clear()


def until_a_key_repeats(rows: Sequence[asyncpg.Record]) -> Sequence[asyncpg.Record]:
    """A batch that is sent twice then repeats each key's newest event, and never an older one."""
    seen = set()
    for index, row in enumerate(rows):
        if (row["topic"], row["key"]) in seen:
            return rows[:index]
        seen.add((row["topic"], row["key"]))
    return rows


def _message(row: asyncpg.Record, bus: Bus) -> Message:
    label = {"ce_simulated": "true"} if bus.settings.simulated else {}
    return Message(TOPICS[row["topic"]], row["key"], row["value"], json.loads(row["headers"]) | label)
