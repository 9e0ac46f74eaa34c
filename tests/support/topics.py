"""What an operator, or an accident, can do to a test's topics."""

from aiokafka.admin.config_resource import ConfigResource, ConfigResourceType

from gridwire_runtime.kafka.admin import admin_client, topic_layouts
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
