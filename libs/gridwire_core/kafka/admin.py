"""Creating, checking and mending topics, and asking how far behind their consumers are."""

import asyncio
from collections.abc import Sequence

from aiokafka import AIOKafkaConsumer, TopicPartition
from aiokafka.admin import AIOKafkaAdminClient, NewTopic
from aiokafka.admin.config_resource import ConfigResource, ConfigResourceType
from aiokafka.errors import TopicAlreadyExistsError, UnknownTopicOrPartitionError, for_code

from gridwire_core.errors import GridwireError
from gridwire_core.kafka.connection import admin_client, client_options
from gridwire_core.kafka.interfaces import group_id
from gridwire_core.kafka.topic_settings import Layout, TopicProblem, problems_in, settings_for
from gridwire_core.settings import Settings
from gridwire_schemas.topics import ALL_TOPICS, Topic, topics_of

# Kafka's number for a setting that was made on the topic itself, and is not a broker's default.
_SET_ON_THE_TOPIC = 1
# A broker hears of a change a moment after the controller has made it.
_SPREAD_SECONDS = 10


async def topic_layouts(settings: Settings) -> dict[Topic, Layout]:
    """Those of this deployment's topics that exist."""
    async with admin_client(settings) as admin:
        return await _described(admin, settings.topic_prefix)


async def topic_problems(settings: Settings) -> list[TopicProblem]:
    """The topics that are missing, and the settings that would lose or refuse events."""
    return problems_in(await topic_layouts(settings), settings.topic_prefix, topics_of(settings.league_names))


async def create_topics(settings: Settings) -> list[str]:
    """Create the topics that are missing, and return their names."""
    prefix, replicas = settings.topic_prefix, settings.topic_replication_factor
    expected = topics_of(settings.league_names)
    async with admin_client(settings) as admin:
        existing = await _existing(admin, prefix)
        wanted = [
            NewTopic(topic.full_name(prefix), settings.topic_partitions, replicas, None, settings_for(topic, replicas))
            for topic in expected
            if topic not in existing
        ]
        answers = (await admin.create_topics(wanted)).topic_errors if wanted else []
        for name, code, message in answers:
            if code not in (0, TopicAlreadyExistsError.errno):
                raise GridwireError(f"Kafka did not create {name}: {message or for_code(code).__name__}")
        async with asyncio.timeout(_SPREAD_SECONDS):
            while not existing.keys() >= set(expected):
                await asyncio.sleep(0.02)
                existing = await _existing(admin, prefix)
    return [name for name, code, _ in answers if code == 0]


async def mend_topics(settings: Settings) -> list[TopicProblem]:
    """Change the settings that would lose or refuse events, and no other. Returns the problems that this ended."""
    prefix = settings.topic_prefix
    async with admin_client(settings) as admin:
        layouts = await _described(admin, prefix)
        mendable = [problem for problem in problems_in(layouts, prefix, layouts) if problem.remedy]
        for topic in dict.fromkeys(problem.topic for problem in mendable):
            remedy = {name: value for one in mendable if one.topic is topic for name, value in one.remedy.items()}
            await _change(admin, topic.full_name(prefix), layouts[topic], remedy)
        async with asyncio.timeout(_SPREAD_SECONDS):
            while any(problem.remedy for problem in problems_in(layouts, prefix, layouts)):
                await asyncio.sleep(0.02)
                layouts = await _described(admin, prefix)
    return mendable


async def group_lags(settings: Settings, readers: Sequence[tuple[str, Topic]]) -> list[int]:
    """For each service and topic, the records that its group has not committed."""
    prefix = settings.topic_prefix
    lags = []
    async with admin_client(settings) as admin, AIOKafkaConsumer(**client_options(settings)) as consumer:
        existing = await _existing(admin, prefix)
        for service, topic in readers:
            if topic not in existing:
                raise UnknownTopicOrPartitionError(topic.full_name(prefix))
            partitions = [TopicPartition(topic.full_name(prefix), number) for number in existing[topic].partitions]
            starts, ends = await consumer.beginning_offsets(partitions), await consumer.end_offsets(partitions)
            committed = await admin.list_consumer_group_offsets(group_id(prefix, service, topic))
            done = {p: max(starts[p], committed[p].offset if p in committed else 0) for p in partitions}
            lags.append(sum(ends[p] - done[p] for p in partitions))
    return lags


async def _existing(admin: AIOKafkaAdminClient, prefix: str) -> dict[Topic, Layout]:
    """It asks for every topic, since asking for one by name makes a broker with default settings create it."""
    found = {entry["topic"]: entry["partitions"] for entry in await admin.describe_topics()}
    return {
        topic: Layout(
            partitions=sorted(one["partition"] for one in partitions),
            replicas=min(len(one["replicas"]) for one in partitions),
        )
        for topic in ALL_TOPICS.values()
        if (partitions := found.get(topic.full_name(prefix)))
    }


async def _described(admin: AIOKafkaAdminClient, prefix: str) -> dict[Topic, Layout]:
    layouts = await _existing(admin, prefix)
    by_name = {topic.full_name(prefix): layout for topic, layout in layouts.items()}
    for answer in await admin.describe_configs([ConfigResource(ConfigResourceType.TOPIC, name) for name in by_name]):
        for _code, _message, _kind, name, entries in answer.resources:
            for setting, value, _read_only, source, *_ in entries:
                by_name[name].settings[setting] = value
                if source == _SET_ON_THE_TOPIC:
                    by_name[name].own_settings[setting] = value
    return layouts


async def _change(admin: AIOKafkaAdminClient, name: str, layout: Layout, remedy: dict[str, str]) -> None:
    # The request replaces all of a topic's own settings, so the operator's are sent with it.
    (answer,) = await admin.alter_configs(
        [ConfigResource(ConfigResourceType.TOPIC, name, layout.own_settings | remedy)]
    )
    for code, message, *_ in answer.resources:
        if code:
            needed = ", ".join(f"{setting}={value}" for setting, value in remedy.items())
            raise GridwireError(f"{name} needs {needed}, and Kafka refused: {message or for_code(code).__name__}")
