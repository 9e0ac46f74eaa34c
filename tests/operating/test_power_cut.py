"""A broker that really dies, and comes back without what it had confirmed, under services that keep running."""

import asyncio
import os
import shutil

import pytest

from gridwire_core.kafka.admin import create_topics
from gridwire_core.settings import load_settings
from gridwire_local.simulator import nflverse
from gridwire_local.stack import downloads, places
from gridwire_local.stack.kafka import Kafka
from gridwire_local.stack.processes import free_port
from gridwire_schemas import topics
from tests.support.topics import all_sent, last_values
from tests.support.waiting import eventually


@pytest.fixture
async def broker(world, tmp_path):
    cache = places.cache_dir(load_settings())
    java, jars = downloads.java_binary(cache, print), downloads.kafka_jars(cache, print)
    kafka = Kafka(java, jars, tmp_path, free_port(), free_port())
    try:
        kafka.start()
        kafka.wait()
        world.values["kafka_bootstrap_servers"] = kafka.address
        await create_topics(world.settings())
        yield kafka
        await world.stop(*world.runtimes)
    finally:
        kafka.child.kill()


async def test_the_topics_equal_the_database_again_after_a_lost_tail_and_after_a_lost_folder(world, broker, league):
    data = world.folder / "kafka/data"
    segment = data / f"{topics.GAMES.full_name(world.values['topic_prefix'])}-0/{0:020}.log"

    async def restart():
        broker.start()
        await asyncio.to_thread(broker.wait)

    async def mended(times):
        resent = "select count(*) >= $1 and not exists (select from health.topic_alarms) from health.resends"
        await eventually(lambda: world.value(f"{resent} where topic = 'games'", times), 90)
        await all_sent(world)
        return await last_values(world, topics.GAMES)

    await world.start("publisher", "health", health_repairs="enabled")
    await world.release(nflverse.tables(league, league.week(1)))
    await all_sent(world)
    on_disk = segment.stat().st_size
    await world.release(nflverse.tables(league, league.matches))
    await all_sent(world)
    held = await last_values(world, topics.GAMES)

    broker.child.kill()
    os.truncate(segment, on_disk)
    await restart()
    assert await mended(4) == held

    broker.child.kill()
    shutil.rmtree(data)
    await restart()
    await create_topics(world.settings())
    assert await mended(4 + 6) == held
