"""What an operator, or an accident, can do to a test's topics."""

import json

from aiokafka.admin.config_resource import ConfigResource, ConfigResourceType

from gridwire_core.kafka.admin import create_topics, topic_layouts
from gridwire_core.kafka.bus import connected
from gridwire_core.kafka.connection import admin_client
from tests.support.waiting import eventually


async def delete_topics(world, *doomed):
    async def gone():
        return not set(doomed) & set(await topic_layouts(world.settings()))

    async with admin_client(world.settings()) as admin:
        await admin.delete_topics([topic.full_name(world.values["topic_prefix"]) for topic in doomed])
    await eventually(gone)


async def set_topic(world, topic, setting, value):
    async def changed():
        return (await topic_layouts(world.settings()))[topic].settings[setting] == value

    own = (await topic_layouts(world.settings()))[topic].own_settings
    name = topic.full_name(world.values["topic_prefix"])
    async with admin_client(world.settings()) as admin:
        await admin.alter_configs([ConfigResource(ConfigResourceType.TOPIC, name, own | {setting: value})])
    await eventually(changed)


async def remake(world, topic, records):
    """Leave the topic with these records alone, from offset 0, as after a lost tail or a lost disk."""
    await delete_topics(world, topic)
    await create_topics(world.settings())
    async with connected(world.settings()) as bus:
        for record in records:
            await bus.send_raw(record.raw.topic, record.raw.key, record.raw.value, record.headers)


async def all_sent(world):
    await eventually(lambda: world.value("select count(*) = 0 from relay.outbox where sent_at is null"))


async def last_values(world, topic):
    return {record.key: json.loads(record.value) for record in await world.records(topic)}
