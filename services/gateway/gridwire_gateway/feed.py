"""The change feed. One loop reads the outbox for every stream, and a stream holds nothing but its position."""

import asyncio
import json
import time
from bisect import bisect_right
from collections.abc import AsyncIterator, Collection
from dataclasses import dataclass
from operator import attrgetter

from gridwire_core.db.database import Database
from gridwire_core.db.queries import load_queries
from gridwire_core.errors import Outage
from gridwire_core.metrics import FEED_CLIENTS
from gridwire_core.service import Runtime
from gridwire_gateway.live import read_with_live
from gridwire_gateway.shared_reads import Coalesced
from gridwire_schemas.topics import CHANGE_FEED

SQL = load_queries(__file__)

TOPICS = [topic.name for topic in CHANGE_FEED]
EXPIRED = "The cursor has expired, so changes may have been missed. Read the games again, and resume from `now`."
_POLL_SECONDS = 0.1
_KEEP_ALIVE_SECONDS = 15
_RECENT_EVENTS = 4096
_EVENTS_AT_ONCE = 200


class CursorExpired(Exception):
    """It is older than what is kept, or from another database."""


@dataclass(frozen=True, slots=True)
class Entry:
    position: int
    topic: str
    json: str
    frame: bytes


@dataclass(frozen=True)
class Batch:
    entries: list[Entry]
    position: int
    """Everything up to here has been considered."""
    more: bool


class Feed:
    def __init__(self, runtime: Runtime, database: Database) -> None:
        self._runtime = runtime
        self._database = database
        self._bounds = Coalesced(self._read_bounds)
        self._streams = 0
        self._recent: list[Entry] = []
        self._covered: tuple[int, int] | None = None
        """`_recent` holds every event after the first of these positions, up to the second."""
        self._news = asyncio.Event()
        self._rung_at = time.monotonic()
        self._wanted = asyncio.Event()

    async def read(self, after: int | None, topics: Collection[str], most: int) -> Batch:
        """From the oldest event kept if `after` is None. With `most` 0, only where the feed ends now."""
        async with read_with_live(self._database) as connection:
            ((horizon, end),) = await connection.fetch(SQL["bounds"])
            if after is not None and not horizon <= after <= end:
                raise CursorExpired
            rows = await connection.fetch(SQL["events"], after or horizon, list(topics), most + 1) if most else []
        entries = [_entry(*row) for row in rows[:most]]
        return Batch(entries, entries[-1].position, True) if len(rows) > most else Batch(entries, end, False)

    async def start(self, after: int | None, skip_past: bool) -> int:
        """Where a stream begins. A crowd that connects at once shares the lookup."""
        horizon, end = await self._bounds(None)
        if after is not None and not horizon <= after <= end:
            raise CursorExpired
        return end if skip_past else after or horizon

    async def _read_bounds(self, _key: None) -> tuple[int, int]:
        async with read_with_live(self._database) as connection:
            ((horizon, end),) = await connection.fetch(SQL["bounds"])
        return horizon, end

    async def run(self) -> None:
        try:
            await self._runtime.repeat("feed", self._advance, _POLL_SECONDS, self._wanted)
        finally:
            self._ring()

    async def _advance(self) -> None:
        if time.monotonic() - self._rung_at > _KEEP_ALIVE_SECONDS:
            self._ring()
        if not self._streams:
            self._recent, self._covered = [], None
            return
        try:
            batch = await self.read(self._covered[1], TOPICS, 1000) if self._covered else await self.read(None, (), 0)
        except CursorExpired:
            self._recent, self._covered = [], None
            return
        if self._covered is None or batch.position != self._covered[1]:
            start = self._covered[0] if self._covered else batch.position
            self._recent += batch.entries
            if (surplus := len(self._recent) - _RECENT_EVENTS) > 0:
                start = self._recent[surplus - 1].position
                del self._recent[:surplus]
            self._covered = (start, batch.position)
            self._ring()
        if batch.more:
            self._wanted.set()

    def _ring(self) -> None:
        news, self._news, self._rung_at = self._news, asyncio.Event(), time.monotonic()
        news.set()

    async def stream(self, position: int, topics: Collection[str]) -> AsyncIterator[bytes]:
        """A client that is slow is simply not asked for more, and one that falls behind reads from the database."""
        self._streams += 1
        FEED_CLIENTS.inc()
        try:
            yield b"retry: 2000\nid: %d\n\n" % position
            sent_at = time.monotonic()
            while not self._runtime.stopping.is_set():
                news, batch = self._news, await self._next_batch(position, topics)
                position = batch.position
                if batch.entries or time.monotonic() - sent_at >= _KEEP_ALIVE_SECONDS / 2:
                    # The bare id keeps a quiet stream alive, and its cursor from expiring.
                    yield b"".join(entry.frame for entry in batch.entries) or b"id: %d\n\n" % position
                    sent_at = time.monotonic()
                if not batch.more:
                    await news.wait()
        except CursorExpired:
            yield f"event: expired\ndata: {json.dumps({'detail': EXPIRED})}\n\n".encode()
        finally:
            self._streams -= 1
            FEED_CLIENTS.dec()

    async def _next_batch(self, position: int, topics: Collection[str]) -> Batch:
        if self._covered is None:
            return Batch([], position, more=False)
        start, end = self._covered
        if position < start:
            try:
                return await self.read(position, topics, _EVENTS_AT_ONCE)
            except Outage:
                await asyncio.sleep(1)
                return Batch([], position, more=True)
        first = bisect_right(self._recent, position, key=attrgetter("position"))
        entries = self._recent[first : first + _EVENTS_AT_ONCE]
        more = first + _EVENTS_AT_ONCE < len(self._recent)
        reached = entries[-1].position if more else max(position, end)
        return Batch([entry for entry in entries if entry.topic in topics], reached, more)


def _entry(position: int, topic: str, text: str) -> Entry:
    return Entry(position, topic, text, f"id: {position}\ndata: {text}\n\n".encode())
