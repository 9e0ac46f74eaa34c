"""On a broker that, like Kafka by default, creates any topic that a client asks about."""

import pytest
from aiokafka.admin import NewTopic

from gridwire_core.clock import utc_now
from gridwire_core.errors import Outage
from gridwire_core.kafka.admin import (
    create_topics,
    group_lags,
    mend_topics,
    topic_layouts,
    topic_problems,
)
from gridwire_core.kafka.bus import connected
from gridwire_core.kafka.connection import admin_client
from gridwire_core.settings import Settings, load_settings
from gridwire_local.stack import downloads, places
from gridwire_local.stack.kafka import Kafka
from gridwire_local.stack.processes import free_port
from gridwire_schemas import topics
from gridwire_schemas.envelope import wrap
from gridwire_schemas.health import Heartbeat

DAY_MS = 86_400_000


@pytest.fixture(scope="module")
def eager_broker(tmp_path_factory):
    cache = places.cache_dir(load_settings())
    java, jars = downloads.java_binary(cache, print), downloads.kafka_jars(cache, print)
    state = tmp_path_factory.mktemp("eager")
    kafka = Kafka(java, jars, state, free_port(), free_port(), {"auto.create.topics.enable": "true"})
    try:
        kafka.start()
        kafka.wait()
        yield kafka
    finally:
        kafka.child.kill()


@pytest.fixture
def settings(eager_broker, request):
    values = {"kafka_bootstrap_servers": eager_broker.address, "topic_prefix": request.node.name[:60]}
    return Settings.of(values | {"topic_partitions": 1})


async def make(settings, topic, **configs):
    named = {name.replace("_", "."): str(value) for name, value in configs.items()}
    async with admin_client(settings) as admin:
        await admin.create_topics([NewTopic(topic.full_name(settings.topic_prefix), 1, 1, topic_configs=named)])


async def test_neither_asking_nor_producing_creates_a_topic(settings):
    beat = wrap(topics.HEALTH, "controller", Heartbeat(swept_at=utc_now(), valid_until=utc_now()))

    problems = await topic_problems(settings)
    with pytest.raises(Outage):
        await group_lags(settings, [("publisher", topics.INGEST_GAMES)])
    async with connected(settings) as bus:
        with pytest.raises(Outage, match=r"health\.v1 does not exist"):
            await bus.send([beat])
        created = await create_topics(settings)
        await bus.send([beat])

    assert [(problem.topic, problem.code) for problem in problems] == [(t, "missing") for t in topics.TOPICS.values()]
    assert (len(created), await topic_problems(settings)) == (len(topics.TOPICS), [])


async def test_settings_that_lose_or_refuse_events_are_mended_and_an_operators_own_are_kept(settings):
    await make(settings, topics.GAMES, segment_ms=3 * DAY_MS)
    await make(settings, topics.CORRECTIONS, flush_messages=1, max_message_bytes=1000)
    await make(settings, topics.LIVE, retention_ms=90 * DAY_MS)
    await make(settings, topics.RECEIPTS, flush_messages=1, retention_ms=-1)
    await make(settings, topics.INGEST_GAMES, flush_messages=1, cleanup_policy="compact")
    await create_topics(settings)

    mended = await mend_topics(settings)

    assert [(problem.topic.name, problem.code) for problem in mended] == [
        ("games", "wrong_cleanup_policy"),
        ("games", "unflushed"),
        ("live", "unflushed"),
        ("corrections", "short_retention"),
        ("corrections", "small_record_limit"),
        ("ingest.games", "wrong_cleanup_policy"),
    ]
    now = {topic: layout.settings for topic, layout in (await topic_layouts(settings)).items()}
    assert (now[topics.GAMES]["cleanup.policy"], now[topics.GAMES]["segment.ms"]) == ("compact", str(3 * DAY_MS))
    assert (now[topics.LIVE]["retention.ms"], now[topics.RECEIPTS]["retention.ms"]) == (str(90 * DAY_MS), "-1")
    assert {one["flush.messages"] for one in now.values()} == {"1"}
    assert await topic_problems(settings) == await mend_topics(settings) == []


async def test_a_demand_for_more_replicas_than_there_are_is_named_and_left_to_the_operator(settings):
    await make(settings, topics.LIVE, flush_messages=1, min_insync_replicas=2)
    await create_topics(settings)

    assert await mend_topics(settings) == []
    assert [problem.code for problem in await topic_problems(settings)] == ["too_few_replicas"]
