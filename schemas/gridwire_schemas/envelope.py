"""CloudEvents in binary mode: attributes in headers, and the data alone as the value."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from uuid import UUID, uuid4

from pydantic import ValidationError

from gridwire_schemas.base import Event
from gridwire_schemas.topics import MAX_EVENT_BYTES, Topic


class InvalidEvent(ValueError):
    """A record that is not one of its topic's events, or an event that does not fit a record."""


@dataclass(frozen=True)
class Message:
    """A record ready to be sent."""

    topic: Topic
    key: str
    value: bytes
    headers: dict[str, str]


def _utc_now() -> datetime:
    return datetime.now(UTC)


@dataclass(frozen=True)
class Stamper:
    """Where a message's id and time come from."""

    new_id: Callable[[], UUID] = uuid4
    clock: Callable[[], datetime] = _utc_now


SYSTEM_STAMPER = Stamper()


def schema_uri(kind: type[Event]) -> str:
    return f"urn:gridwire:schema:{kind.TYPE.removeprefix('gridwire.')}:1"


def wrap_bytes(
    topic: Topic,
    key: str,
    kind: type[Event],
    value: bytes,
    stamper: Stamper = SYSTEM_STAMPER,
    /,
    **attributes: str | None,
) -> Message:
    """Address an event that is already JSON. Attributes such as `subject` or `releaseid` become `ce_` headers."""
    if kind not in topic.events:
        raise InvalidEvent(f"{kind.TYPE} does not belong on {topic.name}")
    if len(value) > MAX_EVENT_BYTES:
        raise InvalidEvent(f"the event is {len(value):,} bytes, and the limit is {MAX_EVENT_BYTES:,}")
    headers = {
        "content-type": "application/json",
        "ce_specversion": "1.0",
        "ce_id": str(stamper.new_id()),
        "ce_source": f"/gridwire/{topic.name}",
        "ce_type": kind.TYPE,
        "ce_time": stamper.clock().astimezone(UTC).isoformat().replace("+00:00", "Z"),
        "ce_subject": key,
        "ce_dataschema": schema_uri(kind),
    }
    headers.update({f"ce_{name}": text for name, text in attributes.items() if text is not None})
    return Message(topic, key, value, headers)


def wrap(topic: Topic, key: str, event: Event, stamper: Stamper = SYSTEM_STAMPER) -> Message:
    """Address an event."""
    value = event.__pydantic_serializer__.to_json(event, exclude_none=event.OMITS_NULLS)
    return wrap_bytes(topic, key, type(event), value, stamper, releaseid=getattr(event, "release_id", None))


def event_type(topic: Topic, headers: Mapping[str, str]) -> type[Event]:
    """The model that a record's headers name."""
    for kind in topic.events:
        if headers.get("ce_type") == kind.TYPE:
            if headers.get("ce_dataschema", schema_uri(kind)) != schema_uri(kind):
                raise InvalidEvent(f"unknown schema {headers['ce_dataschema'][:100]!r}")
            return kind
    raise InvalidEvent(f"{topic.name} has no event of type {headers.get('ce_type', '')[:100]!r}")


def describe(error: ValidationError) -> str:
    """The first thing wrong, in one line and without the input, which may be large or secret."""
    first = error.errors(include_input=False)[0]
    place = ".".join(str(step) for step in first["loc"])
    return f"{place}: {first['msg']}" if place else first["msg"]


def unwrap(topic: Topic, headers: Mapping[str, str], value: bytes | None) -> Event:
    """Read a record of one of Gridwire's topics."""
    kind = event_type(topic, headers)
    try:
        return kind.model_validate_json(value or b"")
    except ValidationError as error:
        raise InvalidEvent(f"not a {kind.TYPE}: {describe(error)}") from error
