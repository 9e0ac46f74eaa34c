"""Creating topics, and asking how far behind their consumers are."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from aiokafka import AIOKafkaConsumer, TopicPartition
from aiokafka.admin import AIOKafkaAdminClient, NewTopic
from aiokafka.errors import TopicAlreadyExistsError, for_code

from gridwire_runtime.errors import GridwireError
from gridwire_runtime.kafka.connection import client_options, kafka_outages
from gridwire_runtime.kafka.consuming import group_id
from gridwire_runtime.settings import Settings
from gridwire_schemas.topics import TOPICS, Topic


@asynccontextmanager
async def admin_client(settings: Settings) -> AsyncIterator[AIOKafkaAdminClient]:
    admin = AIOKafkaAdminClient(**client_options(settings))
    try:
        with kafka_outages(settings):
            await admin.start()
            yield admin
    finally:
        await admin.close()


async def create_topics(settings: Settings) -> list[str]:
    """Create the topics that are missing, and return their names. Existing ones keep their settings."""
    replicas = settings.topic_replication_factor
    durability = {"min.insync.replicas": "2"} if replicas >= 3 else {}
    wanted = [
        NewTopic(
            topic.full_name(settings.topic_prefix),
            settings.topic_partitions,
            replicas,
            topic_configs=topic.broker_settings() | durability,
        )
        for topic in TOPICS.values()
    ]
    async with admin_client(settings) as admin:
        answers = (await admin.create_topics(wanted)).topic_errors
    for name, code, message in answers:
        if code not in (0, TopicAlreadyExistsError.errno):
            raise GridwireError(f"Kafka did not create {name}: {message or for_code(code).__name__}")
    return [name for name, code, _ in answers if code == 0]


async def group_lags(settings: Settings, readers: Sequence[tuple[str, Topic]]) -> list[int]:
    """For each service and topic, the records that its group has not committed."""
    prefix = settings.topic_prefix
    lags = []
    async with admin_client(settings) as admin, AIOKafkaConsumer(**client_options(settings)) as consumer:
        for service, topic in readers:
            name = topic.full_name(prefix)
            (described,) = await admin.describe_topics([name])
            partitions = [TopicPartition(name, entry["partition"]) for entry in described["partitions"]]
            starts, ends = await consumer.beginning_offsets(partitions), await consumer.end_offsets(partitions)
            committed = await admin.list_consumer_group_offsets(group_id(prefix, service, topic))
            done = {p: max(starts[p], committed[p].offset if p in committed else 0) for p in partitions}
            lags.append(sum(ends[p] - done[p] for p in partitions))
    return lags
