"""The publisher as a service: a consumer group for each lane, the relay, and housekeeping."""

from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from datetime import timedelta
from functools import partial
from itertools import chain

from gridwire_core.db.database import Database, open_database
from gridwire_core.db.relay import Relay
from gridwire_core.errors import Poison
from gridwire_core.kafka.consumer import Subscription
from gridwire_core.kafka.host import broker_of, hosted_bus
from gridwire_core.kafka.records import Record
from gridwire_core.releases import keys
from gridwire_core.service import Runtime, Work
from gridwire_leagues import LEAGUES
from gridwire_publisher import runs
from gridwire_publisher.batches import BATCH_GAMES
from gridwire_publisher.live import LiveConsumer
from gridwire_publisher.official import OfficialConsumer, strand
from gridwire_publisher.pilots import keep_comparison
from gridwire_publisher.retention import prune
from gridwire_publisher.right_of_way import RightOfWay
from gridwire_schemas import topics
from gridwire_schemas.base import NFL, TABLE_LANES

NAME = "publisher"
# One batch is being written while the next is decided.
GAMES_AT_ONCE = 2 * BATCH_GAMES

Handler = Callable[[Record], Awaitable[None]]


class _Lanes:
    """A league's handlers. All leagues' share one event loop, on which live snapshots go first."""

    def __init__(self, runtime: Runtime, database: Database, relay: Relay, right_of_way: RightOfWay) -> None:
        self._runtime = runtime
        self._database = database
        self._relay = relay
        self._live = LiveConsumer(runtime, database)
        self._right_of_way = right_of_way

    async def live(self, record: Record) -> None:
        is_snapshot = record.headers.get("ce_type") == LEAGUES[self._database.league].shapes.snapshot.TYPE
        if is_snapshot:
            self._right_of_way.claim()
        await self._live.handle(record)
        if is_snapshot:
            self._right_of_way.claim()
        self._relay.wake()

    def official(self, lane: str) -> Handler:
        consumer = OfficialConsumer(self._runtime, self._database, lane, self._right_of_way)

        async def handle(record: Record) -> None:
            await consumer.handle(record)
            # A run's units are left to the relay's next poll, which sends them in batches.
            if strand(record) is None:
                self._relay.wake()

        return handle

    def tables(self) -> Handler:
        """These lanes share a topic, and each record's key names its own."""
        handlers = {lane: self.official(lane) for lane in TABLE_LANES}

        async def handle(record: Record) -> None:
            if (handler := handlers.get(keys.lane_of(record.key))) is None:
                raise Poison("the record's key names no table lane")
            await handler(record)

        return handle

    def subscriptions(self) -> list[Subscription]:
        league = self._database.league
        games, live = topics.INGEST_GAMES.of(league), topics.INGEST_LIVE.of(league)
        found = [
            Subscription(games, self.official("games"), strand, concurrency=GAMES_AT_ONCE, long_poll_ms=100),
            Subscription(live, self.live, concurrency=4, long_poll_ms=100),
        ]
        for injuries in topics.in_league(league, topics.INGEST_INJURIES):
            found.append(Subscription(injuries, self.official("injuries"), strand, concurrency=2))
        if league == NFL:
            found.append(Subscription(topics.INGEST_TABLES, self.tables(), strand, concurrency=2))
            found.append(Subscription(topics.PILOTS, partial(keep_comparison, self._database)))
        return found

    def housekeeping(self) -> list[Work]:
        runtime, settings = self._runtime, self._runtime.settings
        return [
            runtime.repeat("prune", lambda: prune(self._database, runtime.clock(), settings.retention_days), 3600),
            runtime.repeat(
                "expire", lambda: expire_runs(runtime, self._database), min(settings.run_timeout_seconds / 2, 60)
            ),
        ]


async def serve(runtime: Runtime) -> None:
    url = runtime.settings.required("publisher_database_url", "database_url")
    async with AsyncExitStack() as pools:
        # Each league's pool has room for all its lanes at once, so a busy lane never makes another wait.
        leagues = [
            (one, await pools.enter_async_context(open_database(one.settings, url, size=16)))
            for one in runtime.of_each_league()
        ]
        relay, right_of_way = Relay(runtime, leagues[0][1]), RightOfWay(runtime.monotonic)
        lanes = [_Lanes(one, database, relay, right_of_way) for one, database in leagues]
        runtime.probes.readiness.append(relay.blocked)
        async with hosted_bus(runtime, NAME, *chain(*(one.subscriptions() for one in lanes))) as bus:
            await runtime.run(relay.run(bus), *chain(*(one.housekeeping() for one in lanes)))


async def expire_runs(runtime: Runtime, database: Database) -> None:
    """A run whose records are only waiting to be consumed has not timed out."""
    patience = timedelta(seconds=runtime.settings.run_timeout_seconds)
    for opening in await runs.overdue_runs(database, runtime.clock(), patience):
        topic = topics.ingest_topic(opening.release.lane, database.league)
        if await broker_of(runtime).lag(NAME, topic) == 0:
            await runs.close_run(database, opening, runtime.stamper, timed_out=True)
