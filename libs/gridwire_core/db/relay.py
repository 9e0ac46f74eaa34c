"""The relay gives committed events their public position, then sends them. One works at a time.

Each topic has at most one batch on its way, and a topic that is slow or refuses is left behind while the others go on.
"""

import asyncio
import json
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import asyncpg
import structlog

from gridwire_core.db.database import Connection, Database
from gridwire_core.db.queries import load_queries
from gridwire_core.errors import Outage
from gridwire_core.kafka.interfaces import Producer
from gridwire_core.metrics import OUTBOX_DEPTH, RETRIES
from gridwire_core.service import FINISH_SECONDS, Runtime
from gridwire_schemas.envelope import Message
from gridwire_schemas.topics import ALL_TOPICS

SQL = load_queries(__file__)
log = structlog.get_logger()

BATCH_EVENTS, BATCH_BYTES = 32, 2_000_000
POLL_SECONDS = 0.5
TURN_RETRY_SECONDS = 0.05
# A turn is taken over once its holder has shown no sign of life for this long, while the database was reachable.
ABANDONED_SECONDS = 15
# How long the other topics wait for a batch, and how long a topic rests after refusing one.
PATIENCE_SECONDS, REST_SECONDS = 0.25, 2
_GO_FIRST = [topic.name for topic in ALL_TOPICS.values() if topic.goes_first]


@dataclass
class _Batch:
    rows: Sequence[asyncpg.Record]
    sending: asyncio.Task[None]
    overtaken: bool = False
    """The turn was taken over while it was on its way."""


class Relay:
    def __init__(self, runtime: Runtime, database: Database) -> None:
        self._runtime = runtime
        self._database = database
        self._id = runtime.new_id()
        self._waiting_on: tuple[int | None, float] = (None, 0)
        self._wake = asyncio.Event()
        self._on_the_way: dict[str, _Batch] = {}
        self._refused_at: dict[str, float] = {}
        self._in_doubt: set[tuple[str, str]] = set()
        self._outage: str | None = "the database has not been reached yet"

    def blocked(self) -> str | None:
        """Readiness. The relay polls the database, so it is the first to know of an outage."""
        return self._outage

    def wake(self) -> None:
        """Say that something was committed, which spares it the wait for the next poll."""
        self._wake.set()

    async def run(self, bus: Producer) -> None:
        async def drain() -> None:
            try:
                while await self.send_batch(bus) and not self._runtime.stopping.is_set():
                    self._outage = None
            except Outage as outage:
                self._outage, self._waiting_on = str(outage), (None, 0)
                raise
            self._outage = None

        try:
            await self._runtime.repeat("relay", drain, POLL_SECONDS, self._wake)
            await self._finish()
        finally:
            for batch in self._on_the_way.values():
                batch.sending.cancel()

    async def send_batch(self, bus: Producer) -> bool:
        """Send some events, and say whether more may be waiting."""
        await self._settle()
        await self._requeue_doubtful()
        # Positions are committed first, so the change feed moves even while Kafka is away.
        async with self._database.write() as connection:
            OUTBOX_DEPTH.set(depth := await give_positions(connection))
            if not (depth and await self._take_turn(connection)):
                return False
            rows = await connection.fetch(SQL["unsent"], self._open_topics(), BATCH_EVENTS, BATCH_BYTES, _GO_FIRST)
        if started := self._start(bus, rows):
            await asyncio.wait(started, timeout=PATIENCE_SECONDS)
        elif not self._on_the_way:
            await self._record([])
        sent = await self._settle()
        OUTBOX_DEPTH.set(depth - sent)
        return bool((started and depth > sent) or self._in_doubt)

    def _open_topics(self) -> list[str]:
        """The events of a topic that only a newer Gridwire knows wait for its relay."""
        now = self._runtime.monotonic()
        resting = {name for name, at in self._refused_at.items() if now - at < REST_SECONDS}
        return [name for name in ALL_TOPICS if name not in self._on_the_way and name not in resting]

    def _start(self, bus: Producer, rows: Sequence[asyncpg.Record]) -> list[asyncio.Task[None]]:
        by_topic: dict[str, list[asyncpg.Record]] = defaultdict(list)
        for row in rows:
            by_topic[row["topic"]].append(row)
        for name, waiting in by_topic.items():
            # Retrying a whole batch would repeat the records that were taken, for as long as one is refused.
            chosen = waiting[:1] if name in self._refused_at else until_a_key_repeats(waiting)
            messages = [_message(row, self._runtime.settings.simulated) for row in chosen]
            # No timeout: a record that we stopped waiting for could still be delivered, after newer ones.
            sending = asyncio.create_task(bus.send(messages, timeout=None))
            sending.add_done_callback(lambda _: self.wake())
            self._on_the_way[name] = _Batch(chosen, sending)
        return [self._on_the_way[name].sending for name in by_topic]

    async def _settle(self) -> int:
        """Account for the batches that have ended, and return how many events they sent."""
        ended = {name: batch for name, batch in self._on_the_way.items() if batch.sending.done()}
        if not ended:
            return 0
        confirmed = [batch for batch in ended.values() if not batch.sending.exception() and not batch.overtaken]
        sent = [row["id"] for batch in confirmed for row in batch.rows]
        await self._record(sent, keep_turn=len(ended) < len(self._on_the_way))
        for name, batch in ended.items():
            del self._on_the_way[name]
            if batch.overtaken:
                self._in_doubt |= {(name, row["key"]) for row in batch.rows}
            try:
                batch.sending.result()
            except Outage as outage:
                self._refused_at[name] = self._runtime.monotonic()
                RETRIES.labels("relay").inc()
                log.warning("relay.topic_waiting", topic=name, error=str(outage))
            else:
                self._refused_at.pop(name, None)
        return len(sent)

    async def _record(self, sent: list[int], keep_turn: bool = False) -> None:
        async with self._database.connection() as connection:
            await self._mark_sent(connection, sent, keep_turn)

    async def _mark_sent(self, connection: Connection, sent: list[int], keep_turn: bool) -> None:
        if not await connection.fetchval(SQL["mark_sent"], self._id, sent, keep_turn):
            for batch in self._on_the_way.values():
                batch.overtaken = True

    async def _finish(self) -> None:
        """Hand the turn back before stopping, so that the next relay need not wait for it to be abandoned."""
        if self._on_the_way:
            await asyncio.wait([batch.sending for batch in self._on_the_way.values()], timeout=FINISH_SECONDS / 2)
        with suppress(Outage):
            await self._settle()
            await self._requeue_doubtful()

    async def _take_turn(self, connection: Connection) -> bool:
        """A row and not a lock, since a relay that has lost its connection may still have records on their way."""
        if self._on_the_way:
            # Taking it anew would hide that another relay has held it meanwhile.
            await self._mark_sent(connection, [], keep_turn=True)
        silent_for = self._runtime.monotonic() - self._waiting_on[1]
        abandoned = self._waiting_on[0] if silent_for > ABANDONED_SECONDS else None
        if (beat := await connection.fetchval(SQL["take_turn"], self._id, abandoned)) is None:
            return True
        if beat != self._waiting_on[0]:
            self._waiting_on = (beat, self._runtime.monotonic())
        asyncio.get_running_loop().call_later(TURN_RETRY_SECONDS, self.wake)
        return False

    async def _requeue_doubtful(self) -> None:
        """If we lost our turn while sending, our records may have landed on top of another relay's newer ones."""
        if self._in_doubt:
            async with self._database.write() as connection:
                await connection.execute(SQL["requeue_newest"], *zip(*self._in_doubt, strict=True))
            self._in_doubt.clear()


async def give_positions(connection: Connection) -> int:
    """Returns how many events are unsent. No other transaction gives a position until this one has ended."""
    await connection.execute(SQL["lock_positions"])
    return int(await connection.fetchval(SQL["give_positions"]))


def until_a_key_repeats(rows: Sequence[asyncpg.Record]) -> Sequence[asyncpg.Record]:
    """A batch that is sent twice then repeats each key's newest event, and never an older one."""
    seen = set()
    for index, row in enumerate(rows):
        if row["key"] in seen:
            return rows[:index]
        seen.add(row["key"])
    return rows


def _message(row: asyncpg.Record, simulated: bool) -> Message:
    label = {"ce_simulated": "true"} if simulated else {}
    return Message(ALL_TOPICS[row["topic"]], row["key"], row["value"], json.loads(row["headers"]) | label)
