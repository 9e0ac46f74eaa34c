"""The relay gives committed events their public position, then sends them. One works at a time."""

import asyncio
import json
import time
from collections.abc import Sequence
from contextlib import suppress
from uuid import uuid4

import asyncpg

from gridwire_db.database import Connection, Database
from gridwire_db.queries import load_queries
from gridwire_runtime.errors import Outage
from gridwire_runtime.kafka.bus import Bus
from gridwire_runtime.metrics import OUTBOX_DEPTH
from gridwire_runtime.service import Runtime, background
from gridwire_schemas.envelope import Message
from gridwire_schemas.topics import TOPICS

SQL = load_queries(__file__)

BATCH_EVENTS, BATCH_BYTES = 32, 2_000_000
POLL_SECONDS = 0.5
TURN_RETRY_SECONDS = 0.05
# A turn is taken over once its holder has shown no sign of life for this long, while the database was reachable.
ABANDONED_SECONDS = 15


class Relay:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._id = uuid4()
        self._waiting_on: tuple[int | None, float] = (None, 0)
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
                self._outage, self._waiting_on = str(outage), (None, 0)
                raise
            self._outage = None

        await runtime.repeat("relay", drain, POLL_SECONDS, self._wake)

    async def send_batch(self, bus: Bus) -> bool:
        """Send some events, and say whether more may be waiting."""
        await self._requeue_doubtful()
        # Positions are committed first, so the change feed moves even while Kafka is away.
        async with self._database.write() as connection:
            await connection.execute(SQL["lock_positions"])
            OUTBOX_DEPTH.set(depth := await connection.fetchval(SQL["give_positions"]))
            if not (depth and await self._take_turn(connection)):
                return False
            rows = until_a_key_repeats(await connection.fetch(SQL["unsent"], BATCH_EVENTS, BATCH_BYTES))
        self._in_doubt = {(row["topic"], row["key"]) for row in rows}
        async with background(self._keep_turn()):
            # No timeout: a record that we stopped waiting for could still be delivered, after newer ones.
            await bus.send([_message(row, bus) for row in rows], timeout=None)
        async with self._database.connection() as connection:
            if await connection.fetchval(SQL["finish_turn"], self._id, [row["id"] for row in rows]):
                self._in_doubt.clear()
        OUTBOX_DEPTH.set(depth - len(rows))
        return bool(depth > len(rows) or self._in_doubt)

    async def _take_turn(self, connection: Connection) -> bool:
        """A row and not a lock, since a relay that has lost its connection may still have records on their way."""
        abandoned = self._waiting_on[0] if time.monotonic() - self._waiting_on[1] > ABANDONED_SECONDS else None
        if (beat := await connection.fetchval(SQL["take_turn"], self._id, abandoned)) is None:
            return True
        if beat != self._waiting_on[0]:
            self._waiting_on = (beat, time.monotonic())
        asyncio.get_running_loop().call_later(TURN_RETRY_SECONDS, self.wake)
        return False

    async def _keep_turn(self) -> None:
        while True:
            await asyncio.sleep(1)
            with suppress(Outage):
                async with self._database.connection() as connection:
                    await connection.execute(SQL["keep_turn"], self._id)

    async def _requeue_doubtful(self) -> None:
        """If we lost our turn while sending, our records may have landed on top of another relay's newer ones."""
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
