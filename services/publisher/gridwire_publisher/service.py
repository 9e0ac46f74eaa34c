"""The publisher as a service: a consumer group for each lane, the relay, and housekeeping."""

from collections.abc import Awaitable, Callable
from datetime import timedelta
from functools import partial

from gridwire_db.database import Database, open_database
from gridwire_db.relay import Relay
from gridwire_publisher import runs
from gridwire_publisher.live import LiveConsumer
from gridwire_publisher.official import OfficialConsumer, strand
from gridwire_publisher.pilots import keep_comparison
from gridwire_publisher.retention import prune
from gridwire_runtime.kafka.admin import group_lags
from gridwire_runtime.kafka.consuming import Subscription
from gridwire_runtime.kafka.hosting import hosted_bus
from gridwire_runtime.kafka.records import Record
from gridwire_runtime.service import Runtime
from gridwire_schemas import topics

NAME = "publisher"

Handler = Callable[[Record], Awaitable[None]]


async def serve(runtime: Runtime) -> None:
    settings = runtime.settings
    url = settings.required("publisher_database_url", "database_url")
    # The pool has room for every lane's concurrency at once, so a busy lane never makes another wait.
    async with open_database(settings, url, size=14) as database:
        relay = Relay(database)

        def relayed(handle: Handler) -> Handler:
            async def handle_and_wake(record: Record) -> None:
                await handle(record)
                # A run's units are left to the relay's next poll, which sends them in batches.
                if strand(record) is None:
                    relay.wake()

            return handle_and_wake

        subscriptions = (
            Subscription(topics.INGEST_GAMES, relayed(OfficialConsumer(runtime, database, "games").handle), strand, 3),
            Subscription(
                topics.INGEST_INJURIES, relayed(OfficialConsumer(runtime, database, "injuries").handle), strand, 2
            ),
            Subscription(
                topics.INGEST_LIVE, relayed(LiveConsumer(runtime, database).handle), concurrency=4, poll_ms=10
            ),
            Subscription(topics.PILOTS, partial(keep_comparison, database), poll_ms=500),
        )
        runtime.probes.readiness.append(relay.blocked)
        async with hosted_bus(runtime, NAME, *subscriptions) as bus:
            await runtime.run(
                relay.run(runtime, bus),
                runtime.repeat("prune", lambda: prune(database, runtime.clock(), settings.retention_days), 3600),
                runtime.repeat(
                    "expire", lambda: expire_runs(runtime, database), min(settings.run_timeout_seconds / 2, 60)
                ),
            )


async def expire_runs(runtime: Runtime, database: Database) -> None:
    """A run whose records are only waiting to be consumed has not timed out."""
    patience = timedelta(seconds=runtime.settings.run_timeout_seconds)
    for opening in await runs.overdue_runs(database, runtime.clock(), patience):
        topic = topics.TOPICS[f"ingest.{opening.release.lane}"]
        if await group_lags(runtime.settings, [(NAME, topic)]) == [0]:
            await runs.close_run(database, opening, runtime.clock(), timed_out=True)
