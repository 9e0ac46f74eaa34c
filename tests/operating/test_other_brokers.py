"""Brokers that are set up unlike the local one, and brokers that lose what they held."""

import asyncio
import os
import shutil
from contextlib import asynccontextmanager
from uuid import uuid4

import pytest
from aiokafka import AIOKafkaProducer
from aiokafka.admin import NewTopic
from aiokafka.conn import create_conn
from aiokafka.errors import KafkaConnectionError
from aiokafka.protocol.metadata import MetadataRequest

from gridwire_cli.diagnosis.broker import check_broker
from gridwire_core.errors import GridwireError
from gridwire_core.kafka.admin import create_topics
from gridwire_core.kafka.connection import absent_topics, admin_client
from gridwire_core.kafka.consumer import Subscription
from gridwire_core.kafka.host import hosted_bus
from gridwire_core.settings import load_settings
from gridwire_local.simulator import nflverse
from gridwire_local.simulator.league import League
from gridwire_local.stack import downloads, places
from gridwire_local.stack.kafka import Kafka
from gridwire_local.stack.processes import HOST, free_port
from gridwire_schemas import topics
from gridwire_schemas.releases import RunClosed
from tests.support.cuttable import CuttableRelay
from tests.support.waiting import eventually
from tests.support.world import World

TOPIC = topics.REPAIRS


def broker(folder, port, controller_port, extra):
    cache = places.cache_dir(load_settings())
    java, jars = downloads.java_binary(cache, print), downloads.kafka_jars(cache, print)
    return Kafka(java, jars, folder, port, controller_port, extra)


@pytest.fixture(scope="module")
def creating(tmp_path_factory):
    """A broker that creates any topic that it is asked about, as Kafka does by default."""
    folder = tmp_path_factory.mktemp("creating")
    kafka = broker(folder, free_port(), free_port(), {"auto.create.topics.enable": "true"})
    kafka.start()
    try:
        kafka.wait()
        yield kafka, folder / "kafka/data"
    finally:
        kafka.child.kill()


@pytest.fixture
async def bare(creating, upstream, tmp_path, monkeypatch):
    """A deployment on that broker, with no topics yet."""
    monkeypatch.setattr("gridwire_core.kafka.host.WATCH_SECONDS", 0.3)
    values = {"kafka_bootstrap_servers": creating[0].address, "topic_prefix": f"test_{uuid4().hex[:12]}"}
    world = World(values, upstream, tmp_path)
    yield world
    await world.close()


def name_in(world):
    return TOPIC.full_name(world.values["topic_prefix"])


async def consume(world, seen, subscribed=(TOPIC,)):
    async def handle(record):
        seen.append(record.value.decode())

    async def serve(runtime):
        async with hosted_bus(runtime, "test", *(Subscription(topic, handle) for topic in subscribed)):
            await runtime.run()

    await world.start("consumer", serve=serve)


def problems(world):
    return " ".join(world.runtimes["consumer"].probes.not_ready())


async def produce(world, *values):
    async with AIOKafkaProducer(bootstrap_servers=world.values["kafka_bootstrap_servers"], acks="all") as producer:
        for value in values:
            await producer.send_and_wait(name_in(world), value.encode())


async def create(world, **configs):
    async with admin_client(world.settings()) as admin:

        async def made():
            await admin.create_topics([NewTopic(name_in(world), 1, 1, topic_configs=configs)])
            return not await absent_topics(world.settings(), [name_in(world)])

        await eventually(made)


async def delete(world):
    async with admin_client(world.settings()) as admin:
        await admin.delete_topics([name_in(world)])
    await eventually(lambda: absent_topics(world.settings(), [name_in(world)]))


async def own_topics(world):
    async with admin_client(world.settings()) as admin:
        return [name for name in await admin.list_topics() if name.startswith(world.values["topic_prefix"])]


@asynccontextmanager
async def down(kafka):
    kafka.child.kill()
    yield
    kafka.start()
    await asyncio.to_thread(kafka.wait)


async def test_before_migrate_nothing_creates_a_topic_and_a_service_waits_and_says_why(bare):
    seen = []
    starting = asyncio.create_task(consume(bare, seen))
    await eventually(lambda: bare.runtimes and "Run `gridwire migrate`" in problems(bare))
    with pytest.raises(GridwireError, match="gridwire migrate"):
        await bare.records(topics.GAMES)

    assert (await own_topics(bare), bare.runtimes["consumer"].probes.not_live()) == ([], [])

    await create_topics(bare.settings())
    await starting
    await produce(bare, "first")
    await eventually(lambda: seen == ["first"] and not problems(bare))


async def test_the_doctor_creates_no_topic_and_warns_that_the_broker_would(bare):
    found = {check.name: check.state async for check in check_broker(bare.settings())}

    assert (found["kafka.topics"], found["kafka.auto_creation"], await own_topics(bare)) == ("fault", "warning", [])


async def test_a_deleted_topic_is_not_made_by_its_consumer_and_is_consumed_from_its_start_once_back(bare):
    seen = []
    await create(bare)
    await consume(bare, seen, (TOPIC, topics.PILOTS))
    await produce(bare, "old 0", "old 1")
    await eventually(lambda: len(seen) == 2)

    await delete(bare)
    await eventually(lambda: f"no topic {name_in(bare)}" in problems(bare))
    assert await own_topics(bare) == []

    await create(bare)
    await produce(bare, "new 0", "new 1", "new 2")
    await eventually(lambda: len(seen) >= 5)
    assert seen == ["old 0", "old 1", "new 0", "new 1", "new 2"]


async def test_the_publisher_takes_the_next_release_once_its_deleted_topic_is_back(running, league, tables):
    probes, name = running.runtimes["publisher"].probes, topics.INGEST_GAMES.full_name(running.values["topic_prefix"])
    await running.release(tables)
    async with admin_client(running.settings()) as admin:
        await admin.delete_topics([name])
    await eventually(lambda: f"no topic {name}" in str(probes.not_ready()))

    await create_topics(running.settings())
    receipt = await running.release(nflverse.tables(league, [*league.week(1), *league.week(2)]))

    assert receipt.succeeded
    await running.game_when(league.week(2)[0].game_id, status="final")


@pytest.mark.parametrize("codec", ["zstd", "lz4", "snappy"])
async def test_what_the_broker_compresses_is_read(bare, codec):
    seen = []
    await create(bare, **{"compression.type": codec})
    await produce(bare, "a" * 5000)
    await consume(bare, seen)

    assert await eventually(lambda: seen) == [record.value.decode() for record in await bare.records(TOPIC)]


async def test_a_consumer_that_cannot_read_its_records_is_not_ready_and_skips_none(bare, monkeypatch):
    seen = []
    await create(bare)
    await produce(bare, "plain")
    address = bare.values["kafka_bootstrap_servers"]
    async with AIOKafkaProducer(bootstrap_servers=address, compression_type="zstd") as producer:
        await producer.send_and_wait(name_in(bare), b"z" * 5000)

    with monkeypatch.context() as patch:
        patch.setattr("aiokafka.codec.cramjam", None)
        await consume(bare, seen)
        await eventually(lambda: "cannot be read" in problems(bare) and "zstd" in problems(bare))

    await eventually(lambda: len(seen) >= 2 and not problems(bare))
    assert seen == ["plain", "z" * 5000]


async def test_records_that_reuse_the_offsets_of_a_lost_tail_or_folder_are_not_skipped(bare, creating):
    kafka, data = creating
    seen = []
    await create(bare)
    await produce(bare, "kept")
    (segment,) = (data / f"{name_in(bare)}-0").glob("*.log")
    kept_bytes = segment.stat().st_size
    await produce(bare, "lost 1", "lost 2")
    await consume(bare, seen)
    await bare.consumed("test", TOPIC)
    await bare.stop("consumer")

    async with down(kafka):
        os.truncate(segment, kept_bytes)
    await produce(bare, "after 1", "after 2", "after 3")
    await consume(bare, seen)
    await eventually(lambda: "after 3" in seen)
    assert seen == ["kept", "lost 1", "lost 2", "after 1", "after 2", "after 3"]

    async with down(kafka):
        shutil.rmtree(data)
    await eventually(lambda: "Run `gridwire migrate`" in problems(bare))
    await create(bare)
    await produce(bare, *(fresh := [f"fresh {number}" for number in range(6)]))
    await eventually(lambda: fresh[-1] in seen and not problems(bare))
    assert list(dict.fromkeys(seen[6:])) == fresh


async def test_a_refresh_goes_on_waiting_while_its_progress_cannot_be_asked(world, tables, monkeypatch):
    async def is_sent():
        return any(isinstance(record.event(), RunClosed) for record in await world.records(topics.INGEST_GAMES))

    monkeypatch.setattr("gridwire_core.releases.refresh._LOOK_SECONDS", 0.05)
    # Only new clients need the bootstrap address, and each question about the progress is one.
    async with CuttableRelay(int(world.settings().kafka_bootstrap_servers.rpartition(":")[2])) as relay:
        load = asyncio.create_task(world.release(tables, kafka_bootstrap_servers=f"{HOST}:{relay.port}"))
        await eventually(is_sent)
    await asyncio.wait([load], timeout=0.5)
    await world.start("publisher")

    assert (await load).succeeded


@pytest.fixture
def three_brokers(tmp_path):
    controller, brokers = free_port(), []
    shared = {"offsets.topic.replication.factor": "3", "offsets.topic.num.partitions": "3"}
    for node in (1, 2, 3):
        port = free_port()
        only_a_broker = {"node.id": str(node), "process.roles": "broker", "listeners": f"PLAINTEXT://{HOST}:{port}"}
        brokers.append(broker(tmp_path / str(node), port, controller, shared | (only_a_broker if node > 1 else {})))
    try:
        for one in brokers:
            one.start()
        for one in brokers:
            one.wait()
        yield brokers
    finally:
        for one in brokers:
            one.child.kill()


async def test_a_load_goes_through_whole_while_one_of_three_brokers_is_killed(world, three_brokers):
    league = League(teams=16, weeks=6)
    world.values |= {
        "kafka_bootstrap_servers": ",".join(one.address for one in three_brokers),
        "topic_replication_factor": 3,
        "topic_partitions": 3,
    }
    await create_topics(world.settings())
    await world.start("publisher")

    load = asyncio.create_task(world.release(nflverse.tables(league, league.matches)))
    await eventually(lambda: world.value("select count(*) from ledger.runs"), 90)
    assert not load.done()
    three_brokers[2].child.kill()
    receipt = await load

    everything = {match.game_id for match in league.matches}
    assert receipt.succeeded
    assert {row[0] for row in await world.sql("select game_id from nfl.games where status = 'final'")} == everything
    assert {game.game_id for game in await world.events(topics.GAMES)} == everything
    assert await world.records(topics.DEAD_LETTERS) == []
    await world.stop("publisher")


@pytest.mark.parametrize("turns_of_the_loop", range(4))
async def test_a_request_on_a_connection_that_was_just_reset_fails_as_kafkas_errors_do(servers, turns_of_the_loop):
    host, _, port = servers.kafka.rpartition(":")
    connection = await create_conn(host, int(port))
    connection._writer.transport.abort()
    for _ in range(turns_of_the_loop):
        await asyncio.sleep(0)

    with pytest.raises(KafkaConnectionError):
        await connection.send(MetadataRequest([]))
