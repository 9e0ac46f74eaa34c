"""What the services rely on in a broker. Each test runs against Kafka, and against the simulation's logs."""

import asyncio
import random
from contextlib import AsyncExitStack
from datetime import timedelta
from uuid import uuid4

import pytest
from aiokafka import TopicPartition
from aiokafka.admin import RecordsToDelete

from gridwire_core.clock import utc_now
from gridwire_core.errors import Outage
from gridwire_core.kafka.admin import create_topics
from gridwire_core.kafka.cluster import Cluster
from gridwire_core.kafka.connection import admin_client
from gridwire_core.settings import Settings
from gridwire_schemas.envelope import Message
from gridwire_schemas.topics import DEAD_LETTERS, GAMES, LIVE, TOPICS
from tests.simulation import kafka
from tests.simulation.loop import Process
from tests.support.waiting import eventually

PREFIX = "contract"
KEYS = "abcdefgh"


class InMemory:
    def __init__(self):
        self._kafka = kafka.Kafka(random.Random(0), PREFIX, poll_seconds=0.05)
        self.broker = kafka.Client(self._kafka, Process("test", utc_now, random.Random(0)))
        self.prefix = PREFIX

    async def delete_topic(self, *topics):
        for topic in topics:
            self._kafka.delete_topic(topic)

    async def create_topics(self):
        self._kafka.create_topics()

    async def expire_all(self, topic):
        self._kafka.clean(topic, utc_now() + timedelta(days=1))


class Real:
    def __init__(self, servers, prefix):
        values = {
            "kafka_bootstrap_servers": servers.kafka,
            "topic_prefix": prefix,
            "topic_partitions": kafka.PARTITIONS,
        }
        self._settings = Settings.of(values)
        self.broker = Cluster(self._settings)
        self.prefix = prefix

    async def delete_topic(self, *topics):
        async with admin_client(self._settings) as admin:
            await admin.delete_topics([topic.full_name(self.prefix) for topic in topics])

        async def are_gone():
            return len(await self.broker.absent(topics)) == len(topics)

        await eventually(are_gone)

    async def create_topics(self):
        await create_topics(self._settings)

    async def expire_all(self, topic):
        ends = {one.raw.partition: one.raw.offset + 1 async for one in self.broker.records(topic)}
        async with admin_client(self._settings) as admin:
            name = topic.full_name(self.prefix)
            await admin.delete_records({TopicPartition(name, at): RecordsToDelete(end) for at, end in ends.items()})


@pytest.fixture(params=["kafka", "in memory"])
async def bus(request, servers):
    """A broker with every topic, and with `send` and `join`."""
    made = Real(servers, f"{PREFIX}_{uuid4().hex[:12]}") if request.param == "kafka" else InMemory()
    await made.create_topics()
    async with AsyncExitStack() as stack:
        made.producer = await stack.enter_async_context(made.broker.producer())

        async def send(keys, value, topic=GAMES):
            await made.producer.send([Message(topic, key, value, {"ce_id": key}) for key in keys])

        async def join(service="one", topic=GAMES):
            member = made.broker.member(service, topic, 50)
            await member.join()
            stack.push_async_callback(member.leave)
            return member

        made.send, made.join = send, join
        yield made
    await made.delete_topic(*TOPICS.values())


async def fetched(member, count):
    records = []
    async with asyncio.timeout(30):
        while len(records) < count:
            records += await member.fetch()
    return records


def contents(records):
    return sorted((record.key, record.value) for record in records)


def each_key_with(value):
    return [(key, value) for key in KEYS]


async def test_each_keys_records_come_in_order_from_one_partition_with_their_headers(bus):
    for value in (b"1", b"2", b"3"):
        await bus.send(KEYS, value)

    for records in (await fetched(await bus.join(), 3 * len(KEYS)), [one async for one in bus.broker.records(GAMES)]):
        for key in KEYS:
            own = [record for record in records if record.key == key]
            assert [(record.value, record.headers) for record in own] == [
                (v, {"ce_id": key}) for v in (b"1", b"2", b"3")
            ]
            assert len({record.raw.partition for record in own}) == 1


async def test_what_was_not_committed_comes_again_after_going_back_and_to_the_next_member(bus):
    member = await bus.join()
    await bus.send(KEYS, b"handled")
    await member.commit(await fetched(member, len(KEYS)))
    await bus.send(KEYS, b"in hand")
    await fetched(member, len(KEYS))
    assert (await member.lag(), await bus.broker.lag("one", GAMES)) == (0, len(KEYS))

    member.go_back()
    assert contents(await fetched(member, len(KEYS))) == each_key_with(b"in hand")

    await member.leave()
    assert contents(await fetched(await bus.join(), len(KEYS))) == each_key_with(b"in hand")
    assert len(await fetched(await bus.join("another"), 2 * len(KEYS))) == 2 * len(KEYS)


async def test_two_members_share_the_partitions_and_a_stale_commit_neither_raises_nor_skips(bus):
    first = await bus.join()
    await bus.send(KEYS, b"early")
    early = await fetched(first, len(KEYS))
    second = await bus.join()
    taken_over = await fetched(second, 1)

    await first.commit(early)

    assert await bus.broker.lag("one", GAMES) >= len(taken_over)
    await bus.send(KEYS, b"late")
    partitions = []
    for member in (first, second):
        while not (late := [record for record in await fetched(member, 1) if record.value == b"late"]):
            pass
        partitions.append({record.raw.partition for record in late})
    assert sorted(map(sorted, partitions)) == [[0], [1]]


async def test_a_missing_topic_is_an_outage_and_is_not_created_by_sending(bus):
    await bus.delete_topic(GAMES)

    with pytest.raises(Outage):
        await bus.send("a", b"1")

    assert await bus.broker.absent([GAMES, DEAD_LETTERS]) == [GAMES.full_name(bus.prefix)]
    assert set(await bus.broker.layouts()) == set(TOPICS.values()) - {GAMES}


async def test_a_member_skips_nothing_of_a_topic_that_was_made_again(bus):
    member = await bus.join()
    await bus.send(KEYS, b"old")
    await member.commit(await fetched(member, len(KEYS)))
    await member.leave()
    await bus.delete_topic(GAMES)
    await bus.create_topics()

    async with bus.broker.producer() as producer:
        await producer.send([Message(GAMES, key, b"new", {}) for key in 2 * KEYS])

    assert contents(await fetched(await bus.join(), 2 * len(KEYS))) == sorted(2 * each_key_with(b"new"))


async def test_a_member_whose_place_has_expired_goes_on_from_the_oldest_record_left(bus):
    member = await bus.join(topic=LIVE)
    await bus.send(KEYS, b"handled", LIVE)
    await member.commit(await fetched(member, len(KEYS)))
    await member.leave()
    await bus.send(KEYS, b"expired unread", LIVE)
    await bus.expire_all(LIVE)

    await bus.send(KEYS, b"kept", LIVE)

    assert contents(await fetched(await bus.join(topic=LIVE), len(KEYS))) == each_key_with(b"kept")


async def test_a_log_is_read_from_any_offset_that_it_reaches(bus):
    for value in (b"0", b"1", b"2"):
        await bus.send("a", value)

    async with bus.broker.logs({GAMES: (await bus.broker.layouts())[GAMES]}) as logs:
        offsets = await logs.offsets(GAMES)
        partition = max(offsets, key=lambda one: len(offsets[one]))
        records, after = await logs.read(GAMES, partition, 1)

        assert sorted(offsets.values(), key=len) == [range(0), range(3)]
        assert ([(record.raw.offset, record.value) for record in records], after) == ([(1, b"1"), (2, b"2")], 3)
        assert await logs.read(GAMES, partition, 9) is None


async def test_bytes_that_are_no_event_are_kept_as_they_were_sent(bus):
    await bus.producer.send_raw(DEAD_LETTERS.full_name(bus.prefix), None, b"\xff", {"why": "é"})

    (record,) = [one async for one in bus.broker.records(DEAD_LETTERS)]

    assert (record.raw.key, record.value, record.headers) == (None, b"\xff", {"why": "é"})
