"""The brokers' settings, and the topics'."""

from collections.abc import AsyncIterator, Iterator, Mapping

from aiokafka.admin.config_resource import ConfigResource, ConfigResourceType

from gridwire_cli.diagnosis.checks import Check, State, judged
from gridwire_core.kafka.admin import topic_layouts
from gridwire_core.kafka.connection import admin_client
from gridwire_core.kafka.topic_settings import Layout, ProblemCode, problems_in
from gridwire_core.settings import Settings
from gridwire_schemas.topics import DEAD_LETTERS, Topic, topics_of

_SAFE_REPLICAS = 3


async def check_broker(settings: Settings) -> AsyncIterator[Check]:
    async with admin_client(settings) as admin:
        brokers = (await admin.describe_cluster())["brokers"]
        yield Check("kafka", State.OK, f"{len(brokers)} broker(s) at {settings.kafka_bootstrap_servers}")
        (answer,) = await admin.describe_configs([ConfigResource(ConfigResourceType.BROKER, brokers[0]["node_id"])])
    shown = {name: value for *_, entries in answer.resources for name, value, *_ in entries if value is not None}
    layouts = await topic_layouts(settings)
    for check in (*_topics(layouts, settings), *_replication(layouts, settings, len(brokers))):
        yield check
    for check in _broker_settings(shown, len(brokers)):
        yield check


def _topics(layouts: dict[Topic, Layout], settings: Settings) -> Iterator[Check]:
    problems = problems_in(layouts, settings.topic_prefix, expected := topics_of(settings.league_names))
    if not layouts:
        yield Check("kafka.topics", State.FAULT, "none of the topics exists", "Run `gridwire migrate`.")
    elif not problems:
        yield Check("kafka.topics", State.OK, f"all {len(expected)} exist, with safe cleanup and size limits")
    else:
        for problem in problems:
            mended = problem.remedy or problem.code is ProblemCode.MISSING
            advice = "Run `gridwire migrate`." if mended else "Change that with Kafka's own tools."
            yield Check("kafka.topics", State.FAULT, problem.sentence, advice)


def _replication(layouts: dict[Topic, Layout], settings: Settings, brokers: int) -> Iterator[Check]:
    name = "kafka.replication"
    replicas = min((layout.replicas for layout in layouts.values()), default=settings.topic_replication_factor)
    detail = f"{replicas} replica(s) of each topic, and {brokers} broker(s) up"
    if replicas > brokers:
        advice = "Bring the other brokers back, or lower GRIDWIRE_TOPIC_REPLICATION_FACTOR before `gridwire migrate`."
        yield Check(name, State.FAULT, detail, advice)
    else:
        advice = "Set GRIDWIRE_TOPIC_REPLICATION_FACTOR=3, and add replicas to existing topics with Kafka's own tools."
        yield judged(name, detail, replicas >= min(brokers, _SAFE_REPLICAS), advice, State.WARNING)


def _broker_settings(shown: Mapping[str, str], brokers: int) -> Iterator[Check]:
    """A hosted cluster shows some of these, or none."""
    if not shown:
        yield Check("kafka.settings", State.SKIPPED, "this user may not see the brokers' own settings")
    if (creates := shown.get("auto.create.topics.enable")) is not None:
        advice = "Gridwire never creates a topic that way, but another client can, with unsafe settings. Turn it off."
        detail = f"auto.create.topics.enable={creates}"
        yield judged("kafka.auto_creation", detail, creates == "false", advice, State.WARNING)
    # Each topic overrides message.max.bytes, but none can override this.
    if (largest := shown.get("socket.request.max.bytes")) is not None:
        advice = f"Raise it above {DEAD_LETTERS.max_record_bytes:,}, the size of the largest record."
        sound = int(largest) > DEAD_LETTERS.max_record_bytes
        yield judged("kafka.message_size", f"socket.request.max.bytes={largest}", sound, advice)
    if (copies := shown.get("offsets.topic.replication.factor")) is not None:
        advice = f"No consumer group can first form with only {brokers} broker(s). Lower it, or start the others."
        yield judged("kafka.groups", f"offsets.topic.replication.factor={copies}", int(copies) <= brokers, advice)
