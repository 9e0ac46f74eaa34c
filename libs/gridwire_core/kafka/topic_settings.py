"""The broker settings that a topic needs, and what is wrong with those that it has."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from gridwire_schemas.topics import Topic

_FOR_EVER = -1


@dataclass(frozen=True)
class Layout:
    """A topic as the brokers have it. It shows no settings to a user who may not describe them."""

    partitions: list[int]
    replicas: int
    settings: dict[str, str] = field(default_factory=dict)
    own_settings: dict[str, str] = field(default_factory=dict)


class ProblemCode(StrEnum):
    MISSING = "missing"
    WRONG_CLEANUP_POLICY = "wrong_cleanup_policy"
    SHORT_RETENTION = "short_retention"
    SMALL_RECORD_LIMIT = "small_record_limit"
    TOO_FEW_REPLICAS = "too_few_replicas"
    UNFLUSHED = "unflushed"


@dataclass(frozen=True)
class TopicProblem:
    topic: Topic
    code: ProblemCode
    sentence: str
    remedy: Mapping[str, str] = field(default_factory=dict)
    """The settings that end it. Empty where no setting can, or where the choice is the operator's."""


def settings_for(topic: Topic, replicas: int) -> dict[str, str]:
    """A send is confirmed once it would survive a power cut: on two brokers of three, or on a lone broker's disk."""
    if replicas == 1:
        return topic.broker_settings() | {"flush.messages": "1"}
    if replicas >= 3:
        return topic.broker_settings() | {"min.insync.replicas": "2"}
    return topic.broker_settings()


def problems_in(layouts: dict[Topic, Layout], prefix: str, expected: Iterable[Topic]) -> list[TopicProblem]:
    problems: list[TopicProblem] = []
    for topic in expected:
        if layout := layouts.get(topic):
            problems += problems_with(topic, topic.full_name(prefix), layout.replicas, layout.settings)
        else:
            problems.append(missing(topic, topic.full_name(prefix)))
    return problems


def missing(topic: Topic, name: str) -> TopicProblem:
    return TopicProblem(topic, ProblemCode.MISSING, f"{name} does not exist, or this Kafka user may not see it")


def problems_with(topic: Topic, name: str, replicas: int, actual: Mapping[str, str]) -> Iterator[TopicProblem]:
    """Only what would lose or refuse events. A setting that the broker does not show is taken to be right."""
    wanted = settings_for(topic, replicas)
    found = wanted | dict(actual)

    def wrong(code: ProblemCode, setting: str, harm: str) -> TopicProblem:
        sentence = f"{name} has {setting}={found[setting]}, so {harm}"
        return TopicProblem(topic, code, sentence, {setting: wanted[setting]})

    if found["cleanup.policy"] != wanted["cleanup.policy"]:
        harm = "a key's only record can expire" if topic.retention_days is None else "records can vanish unread"
        yield wrong(ProblemCode.WRONG_CLEANUP_POLICY, "cleanup.policy", harm)
    if topic.retention_days and _FOR_EVER < int(found["retention.ms"]) < int(wanted["retention.ms"]):
        yield wrong(ProblemCode.SHORT_RETENTION, "retention.ms", f"records go before {topic.retention_days} days")
    if int(found["max.message.bytes"]) < topic.max_record_bytes:
        yield wrong(ProblemCode.SMALL_RECORD_LIMIT, "max.message.bytes", "it refuses the largest events")
    if replicas == 1 and found["flush.messages"] != "1":
        yield wrong(ProblemCode.UNFLUSHED, "flush.messages", "with one replica a power cut loses confirmed events")
    if (needed := int(found.get("min.insync.replicas", 1))) > replicas:
        sentence = f"{name} has min.insync.replicas={needed} and only {replicas} replicas, so it may refuse every event"
        yield TopicProblem(topic, ProblemCode.TOO_FEW_REPLICAS, sentence)
