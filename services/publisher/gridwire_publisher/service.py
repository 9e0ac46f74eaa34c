"""The publisher as a service: a consumer group for each lane, the relay, and housekeeping."""

from collections.abc import Awaitable, Callable
from datetime import timedelta
from functools import partial

from gridwire_core.db.database import Database, open_database
from gridwire_core.db.relay import Relay
from gridwire_core.errors import Poison
from gridwire_core.kafka.consumer import Subscription
from gridwire_core.kafka.host import broker_of, hosted_bus
from gridwire_core.kafka.records import Record
from gridwire_core.releases import keys
from gridwire_core.service import Runtime
from gridwire_publisher import runs
from gridwire_publisher.batches import BATCH_GAMES
from gridwire_publisher.live import LiveConsumer
from gridwire_publisher.official import OfficialConsumer, strand
from gridwire_publisher.pilots import keep_comparison
from gridwire_publisher.retention import prune
from gridwire_publisher.right_of_way import RightOfWay
from gridwire_schemas import topics
from gridwire_schemas.base import TABLE_LANES
from gridwire_schemas.live import LiveSnapshot

NAME = "publisher"
# One batch is being written while the next is decided.
GAMES_AT_ONCE = 2 * BATCH_GAMES

Handler = Callable[[Record], Awaitable[None]]


class _Lanes:
    """The lanes' handlers, which share one event loop. Live snapshots go first."""

    def __init__(self, runtime: Runtime, database: Database, relay: Relay) -> None:
        self._runtime = runtime
        self._database = database
        self._relay = relay
        self._live = LiveConsumer(runtime, database)
        self._right_of_way = RightOfWay(runtime.monotonic)

    async def live(self, record: Record) -> None:
        is_snapshot = record.headers.get("ce_type") == LiveSnapshot.TYPE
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


async def serve(runtime: Runtime) -> None:
    settings = runtime.settings
    url = settings.required("publisher_database_url", "database_url")
    # The pool has room for every lane's concurrency at once, so a busy lane never makes another wait.
    async with open_database(settings, url, size=16) as database:
        relay = Relay(runtime, database)

        lanes = _Lanes(runtime, database, relay)
        subscriptions = (
            Subscription(
                topics.INGEST_GAMES, lanes.official("games"), strand, concurrency=GAMES_AT_ONCE, long_poll_ms=100
            ),
            Subscription(topics.INGEST_INJURIES, lanes.official("injuries"), strand, concurrency=2),
            Subscription(topics.INGEST_TABLES, lanes.tables(), strand, concurrency=2),
            Subscription(topics.INGEST_LIVE, lanes.live, concurrency=4, long_poll_ms=100),
            Subscription(topics.PILOTS, partial(keep_comparison, database)),
        )
        runtime.probes.readiness.append(relay.blocked)
        async with hosted_bus(runtime, NAME, *subscriptions) as bus:
            await runtime.run(
                relay.run(bus),
                runtime.repeat("prune", lambda: prune(database, runtime.clock(), settings.retention_days), 3600),
                runtime.repeat(
                    "expire", lambda: expire_runs(runtime, database), min(settings.run_timeout_seconds / 2, 60)
                ),
            )


async def expire_runs(runtime: Runtime, database: Database) -> None:
    """A run whose records are only waiting to be consumed has not timed out."""
    patience = timedelta(seconds=runtime.settings.run_timeout_seconds)
    for opening in await runs.overdue_runs(database, runtime.clock(), patience):
        topic = topics.ingest_topic(opening.release.lane)
        if await broker_of(runtime).lag(NAME, topic) == 0:
            await runs.close_run(database, opening, runtime.stamper, timed_out=True)
