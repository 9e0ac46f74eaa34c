"""Small readers for the values of undocumented JSON APIs, which are mostly strings and often absent."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import from_json

from gridwire_core.feeds.failures import ChangedLayout, Corrupt
from gridwire_schemas.envelope import describe

Json = dict[str, Any]
Item = TypeVar("Item")

_DIGITS = re.compile("[0-9]{1,15}")
_WHOLE = re.compile(r"(-?[0-9]{1,9})(\.0)?")


def parse_body(body: bytes, name: str) -> Json:
    try:
        document = from_json(body, cache_strings="keys")
    except ValueError as error:
        raise Corrupt(f"{name} is not JSON") from error
    if not isinstance(document, dict):
        raise ChangedLayout(f"{name} is not a JSON object")
    return document


@contextmanager
def decoding(what: str) -> Iterator[None]:
    """The API is undocumented, so any surprise in its shape is a changed layout."""
    try:
        yield
    except ValidationError as error:
        raise ChangedLayout(f"{what}: {describe(error)}") from error
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as error:
        raise ChangedLayout(f"{what}: {type(error).__name__} {str(error)[:100]}") from error


def dig(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def objects(value: Any) -> list[Json]:
    """The objects in a list. Whatever else is in it costs only itself."""
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def at_most(limit: int, items: list[Item], what: str) -> list[Item]:
    if len(items) > limit:
        raise ValueError(f"{len(items):,} {what}, and the limit is {limit:,}")
    return items


def identifier(value: Any) -> str | None:
    return str(int(value)) if _DIGITS.fullmatch(str(value)) else None


def whole(value: Any) -> int | None:
    if type(value) is int:
        return value
    found = _WHOLE.fullmatch(str(value))
    return int(found[1]) if found else None


def within(value: Any, least: int, most: int) -> int | None:
    number = whole(value)
    return number if number is not None and least <= number <= most else None


def text(value: Any, longest: int = 1500) -> str | None:
    if not isinstance(value, str):
        return None
    return " ".join(value[:longest].replace("\0", "").split()) or None
