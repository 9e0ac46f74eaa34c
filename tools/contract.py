"""JSON Schemas and the AsyncAPI document, from the models and the topics' declarations."""

from importlib.metadata import version
from typing import Any

from gridwire_schemas.base import Event
from gridwire_schemas.envelope import schema_uri
from gridwire_schemas.topics import ALL_TOPICS, Topic

PUBLIC_TOPICS = [topic for topic in ALL_TOPICS.values() if topic.audience != "internal"]


def events(topics: list[Topic] | None = None) -> list[type[Event]]:
    return list(dict.fromkeys(kind for topic in topics or ALL_TOPICS.values() for kind in topic.events))


def short_name(kind: type[Event]) -> str:
    return kind.TYPE.removeprefix("gridwire.")


def json_schema(kind: type[Event]) -> dict[str, Any]:
    header = {"$schema": "https://json-schema.org/draft/2020-12/schema", "$id": schema_uri(kind)}
    return header | kind.model_json_schema(mode="serialization" if kind in events(PUBLIC_TOPICS) else "validation")


def asyncapi() -> dict[str, Any]:
    return {
        "asyncapi": "3.0.0",
        "info": {
            "title": "Gridwire",
            "version": version("gridwire"),
            "description": "Records are CloudEvents in binary mode. Official data is nflverse's, under CC BY 4.0.",
        },
        "defaultContentType": "application/json",
        "channels": {topic.name: _channel(topic) for topic in PUBLIC_TOPICS},
        "operations": {
            topic.name: {"action": "send", "channel": {"$ref": f"#/channels/{topic.name}"}} for topic in PUBLIC_TOPICS
        },
        "components": {"messages": {short_name(kind): _message(kind) for kind in events(PUBLIC_TOPICS)}},
    }


def _channel(topic: Topic) -> dict[str, Any]:
    settings = topic.broker_settings()
    configuration = {name: [value] if name == "cleanup.policy" else int(value) for name, value in settings.items()}
    return {
        "address": topic.full_name(),
        "description": f"{topic.holds} The key is the {topic.key}.",
        "messages": {short_name(kind): {"$ref": f"#/components/messages/{short_name(kind)}"} for kind in topic.events},
        "bindings": {"kafka": {"topicConfiguration": configuration}},
    }


def _message(kind: type[Event]) -> dict[str, Any]:
    always = {
        "content-type": {"const": "application/json"},
        "ce_specversion": {"const": "1.0"},
        "ce_type": {"const": kind.TYPE},
        "ce_dataschema": {"const": schema_uri(kind)},
        "ce_id": {"type": "string", "description": "The same when a record is sent again."},
        "ce_source": {"type": "string"},
        "ce_subject": {"type": "string", "description": "The record's key."},
        "ce_time": {"type": "string", "format": "date-time"},
    }
    sometimes = {
        "ce_releaseid": {"type": "string", "description": "The release that official data came from."},
        "ce_simulated": {"const": "true"},
    }
    return {
        "name": kind.TYPE,
        "summary": kind.__doc__,
        "headers": {"type": "object", "required": list(always), "properties": always | sometimes},
        "payload": {"$ref": f"./json/{short_name(kind)}.json"},
    }
