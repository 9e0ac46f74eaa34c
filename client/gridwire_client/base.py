"""What every model has in common, and how JSON becomes one."""

from functools import cache
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError

from gridwire_client.errors import BadAnswer

T = TypeVar("T")

_MOST_COMPLAINTS = 3


class Model(BaseModel):
    """An immutable value. Fields that a newer gateway adds are kept in `model_extra`."""

    model_config = ConfigDict(
        frozen=True,
        extra="allow",
        defer_build=True,
        validate_by_name=True,
        serialize_by_alias=True,
        protected_namespaces=(),
    )


def parsed(shape: type[T], text: bytes | str) -> T:
    try:
        value: T = _adapter(shape).validate_json(text)  # type: ignore[arg-type]
    except ValidationError as error:
        # Pydantic's own message quotes the input, which can hold a key.
        raise BadAnswer(f"The answer is not what a Gridwire gateway gives. {complaints(error)}") from None
    return value


def complaints(error: ValidationError) -> str:
    found = error.errors()[:_MOST_COMPLAINTS]
    return "; ".join(f"{'.'.join(map(str, one['loc'])) or 'body'}: {one['msg']}" for one in found)


@cache
def _adapter(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape)
