"""One event of the change feed, with its data typed."""

from typing import Any

from pydantic import ValidationError, ValidationInfo, field_validator

from gridwire_client.base import Model, complaints
from gridwire_client.errors import warn
from gridwire_client.models import EVENTS, Envelope, EventData


class Change(Envelope):
    """One event of a public topic. Its `data` is a plain dict where this client does not know its `type`."""

    data: EventData | dict[str, Any]

    @field_validator("data", mode="plain")
    @classmethod
    def _by_its_type(cls, data: Any, info: ValidationInfo) -> Model | dict[str, Any]:
        if not isinstance(data, Model | dict):
            raise ValueError("it is not an object")
        model = EVENTS.get(info.data.get("type", ""))
        if model is None:
            return data
        try:
            return model.model_validate(data)
        except ValidationError as error:
            # Raising would stop the feed at this event for good.
            warn(f"A {info.data['type']} event is not a {model.__name__}, and is given as a dict. {complaints(error)}")
            return data


class ChangePage(Model):
    items: list[Change]
    next: str | None
    cursor: str
