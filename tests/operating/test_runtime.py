"""A service uses the broker, the ids and the clocks that it is given, and no others."""

import asyncio
from contextlib import asynccontextmanager
from datetime import datetime
from importlib import import_module
from itertools import count
from types import SimpleNamespace
from uuid import UUID

from gridwire_core.clock import utc_now
from gridwire_core.db import relay
from gridwire_core.db.database import open_database
from gridwire_core.db.outbox import announce
from gridwire_core.kafka import consumer
from gridwire_core.kafka.bus import connected
from gridwire_core.kafka.cluster import Cluster
from gridwire_core.kafka.consumer import Subscription
from gridwire_core.kafka.host import hosted_bus
from gridwire_core.service import Runtime
from gridwire_local.simulator import espn
from gridwire_local.stack.processes import HOST, free_port
from gridwire_schemas import topics
from gridwire_schemas.envelope import Stamper
from gridwire_schemas.health import Heartbeat
from gridwire_schemas.live import LivePolled
from tests.support.live import observe
from tests.support.waiting import eventually

MARK = 123456
"""The microseconds of the given clock, by which its times are known."""


def marked_clock():
    return utc_now().replace(microsecond=MARK)


def is_counted(one):
    return UUID(str(one)).int < 10**6


def is_stamped(record):
    return is_counted(record.headers["ce_id"]) and datetime.fromisoformat(record.headers["ce_time"]).microsecond == MARK


async def start_given(world, *names, **settings):
    """Their settings name a port where nothing listens, so only the given broker leads to Kafka."""
    numbers = count(1)
    for name in names:

        async def serve(runtime, name=name):
            runtime.broker, runtime.new_id = Cluster(world.settings()), lambda: UUID(int=next(numbers))
            await import_module(f"gridwire_{name}.service").serve(runtime)

        nowhere = f"{HOST}:{free_port()}"
        await world.start(name, serve=serve, clock=marked_clock, kafka_bootstrap_servers=nowhere, **settings)


async def test_the_live_lane_sends_through_the_given_broker_with_the_given_ids_and_times(world):
    await start_given(world, "live_status", live_lane="enabled")

    async def polls():
        return [r for r in await world.records(topics.INGEST_LIVE) if r.headers["ce_type"] == LivePolled.TYPE]

    polled = (await eventually(polls))[0].event()
    await eventually(lambda: world.records(topics.OBSERVATIONS))
    sent = [record for topic in topics.TOPICS.values() for record in await world.records(topic)]
    assert (is_counted(polled.run_id), polled.polled_at.microsecond) == (True, MARK)
    assert all(map(is_stamped, sent))


async def test_the_publisher_consumes_and_relays_a_live_game_with_what_it_is_given(world, league):
    await start_given(world, "publisher")

    await observe(world, espn.summary(league.week(1)[0], 60))

    (record,) = await eventually(lambda: world.records(topics.LIVE))
    assert is_stamped(record)


async def test_health_judges_relays_and_audits_with_what_it_is_given(world, tables):
    await world.start("publisher")
    await world.release(tables)
    await world.events(topics.GAMES)
    await world.stop("publisher")
    await world.sql("update nfl.games set version = version + 1")

    await start_given(world, "health")

    verdicts = await eventually(lambda: world.records(topics.VERDICTS))
    assert all(is_counted(record.event().verdict_id) for record in verdicts)
    assert all(map(is_stamped, [*verdicts, *await eventually(lambda: world.records(topics.HEALTH))]))
    await eventually(lambda: world.value("select count(*) from health.topic_alarms where topic = 'games'"))


@asynccontextmanager
async def holding_the_turn(world, database):
    """A relay whose send does not end."""
    may_end = asyncio.Event()
    stuck = relay.Relay(Runtime(world.settings(), new_id=lambda: UUID(int=7)), database)
    await stuck.send_batch(SimpleNamespace(send=lambda messages, timeout: may_end.wait()))
    yield
    may_end.set()


async def test_a_relay_has_the_given_id_and_is_given_up_on_by_the_given_time(world):
    seconds = 0
    async with (
        open_database(world.settings(), world.values["publisher_database_url"]) as database,
        connected(world.settings()) as bus,
    ):
        async with database.write() as connection:
            await announce(
                connection, topics.HEALTH, "key", Heartbeat(swept_at=utc_now(), valid_until=utc_now()), Stamper()
            )
        other = relay.Relay(Runtime(world.settings(), monotonic=lambda: seconds), database)

        async with holding_the_turn(world, database):
            await other.send_batch(bus)
            seconds += relay.ABANDONED_SECONDS
            await other.send_batch(bus)
            assert await world.value("select holder from relay.turn") == UUID(int=7)

            seconds += 1
            await other.send_batch(bus)
            assert await world.value("select holder from relay.turn") != UUID(int=7)


async def test_a_consumers_silence_is_measured_on_the_given_time(world):
    seconds = 0
    runtime = Runtime(world.settings(), monotonic=lambda: seconds)

    async with hosted_bus(runtime, "test", Subscription(topics.REPAIRS, print)):
        assert runtime.probes.not_live() == []
        seconds += consumer.SILENCE_SECONDS + 1
        assert runtime.probes.not_live() == [f"the consumer of repairs has been silent for {seconds} s"]


async def test_a_batch_in_hand_is_finished_and_committed_when_its_service_stops(world):
    begun, handled, runtime = asyncio.Event(), [], Runtime(world.settings())

    async def handle(record):
        begun.set()
        await runtime.stopping.wait()
        await asyncio.sleep(0.1)
        handled.append(record.value)

    async with hosted_bus(runtime, "test", Subscription(topics.REPAIRS, handle)) as bus:
        await bus.send_raw(topics.REPAIRS.full_name(runtime.settings.topic_prefix), b"key", b"in hand", {})
        await begun.wait()
        runtime.stopping.set()

    assert (handled, await Cluster(world.settings()).lag("test", topics.REPAIRS)) == ([b"in hand"], 0)
