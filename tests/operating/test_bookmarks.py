"""A consumer's commits, when a rebalance or an outage comes between fetching records and committing them."""

from contextlib import asynccontextmanager

from aiokafka import AIOKafkaConsumer, AIOKafkaProducer
from aiokafka.errors import KafkaConnectionError

from gridwire_core.kafka.admin import group_lags
from gridwire_core.kafka.bookmarks import Bookmarks
from gridwire_core.kafka.connection import client_options
from gridwire_core.kafka.interfaces import group_id
from gridwire_schemas import topics
from tests.support.waiting import eventually
from tests.support.world import new_world

TOPIC = topics.INGEST_INJURIES


@asynccontextmanager
async def member(settings):
    group = group_id(settings.topic_prefix, "publisher", TOPIC)
    bookmarks = Bookmarks(settings, group)
    options = {"enable_auto_commit": False, "auto_offset_reset": "earliest", "heartbeat_interval_ms": 200}
    consumer = AIOKafkaConsumer(**client_options(settings), group_id=group, **options)
    consumer.subscribe([TOPIC.full_name(settings.topic_prefix)], listener=bookmarks)
    await bookmarks.open()
    try:
        async with consumer:
            yield consumer, bookmarks
    finally:
        await bookmarks.close()


async def a_record_from_each_partition(settings, consumer):
    batches = {}
    async with AIOKafkaProducer(**client_options(settings)) as producer:
        for partition in range(settings.topic_partitions):
            await producer.send_and_wait(TOPIC.full_name(settings.topic_prefix), b"{}", partition=partition)
    while len(batches) < settings.topic_partitions:
        batches |= await consumer.getmany(timeout_ms=1000)
    return batches


async def handled(consumer, bookmarks, batches):
    accepted = await bookmarks.accept(consumer, batches)
    await bookmarks.commit(consumer, [record for batch in accepted.values() for record in batch])


async def test_a_partition_that_has_gone_to_another_member_does_not_cost_the_commit_of_one_that_stayed(
    servers, upstream, tmp_path
):
    async with new_world(servers, upstream, tmp_path, topic_partitions=2) as world:
        settings = world.settings()
        async with member(settings) as (consumer, bookmarks):
            batches = await a_record_from_each_partition(settings, consumer)
            async with member(settings):
                await eventually(lambda: len(consumer.assignment()) == 1)
                await handled(consumer, bookmarks, batches)

                assert await group_lags(settings, [("publisher", TOPIC)]) == [1]


async def test_a_commit_that_failed_is_made_though_no_record_follows(world, monkeypatch):
    async def cut_off(offsets):
        raise KafkaConnectionError

    settings = world.settings()
    async with member(settings) as (consumer, bookmarks):
        with monkeypatch.context() as outage:
            outage.setattr(consumer, "commit", cut_off)
            await handled(consumer, bookmarks, await a_record_from_each_partition(settings, consumer))
        assert await group_lags(settings, [("publisher", TOPIC)]) == [1]

        await bookmarks.before_fetch(consumer)

        assert await group_lags(settings, [("publisher", TOPIC)]) == [0]
