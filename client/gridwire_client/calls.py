"""One request to the gateway, before it is given an address and a key."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any, Self
from urllib.parse import quote


@dataclass(frozen=True)
class Call:
    method: str
    path: str
    query: Mapping[str, Any] = field(default_factory=dict)
    """A value of None is left out, and a list is repeated."""
    body: Any = field(default=None, repr=False)
    only_reads: bool = False
    """It changes nothing, whatever its method."""
    replaces_key: bool = False
    """Its answer has the `key` to use from then on."""

    def __post_init__(self) -> None:
        # A call is sent once for each page and each try, and an iterator would be spent by the first.
        object.__setattr__(self, "query", {name: _settled(name, value) for name, value in self.query.items()})

    @property
    def repeatable(self) -> bool:
        return self.method == "GET" or self.only_reads

    def asking(self, **more: Any) -> Self:
        return replace(self, query={**self.query, **more})

    def parameters(self) -> tuple[tuple[str, str], ...]:
        pairs: list[tuple[str, str]] = []
        for name, value in self.query.items():
            if value is None:
                continue
            values = value if isinstance(value, list) else [value]
            pairs += [(name, _text(one)) for one in values]
        return tuple(pairs)


def segment(value: object) -> str:
    """An id as a part of a path. One that would lead to another route is refused."""
    text = str(value)
    if value is None or text in ("", ".", "..") or "/" in text:
        raise ValueError(f"{value!r} is not an id.")
    return quote(text, safe="")


def given(fields: Mapping[str, Any]) -> dict[str, Any]:
    """A body of the arguments that were passed, which leaves the others to the gateway's defaults."""
    return {name: value for name, value in fields.items() if value is not None}


def _settled(name: str, value: Any) -> Any:
    if isinstance(value, str) or not isinstance(value, Iterable):
        return value
    if not (values := list(value)):
        raise ValueError(f"{name} is empty, which the gateway would take for no filter at all.")
    return values


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    return value.isoformat() if isinstance(value, date) else str(value)


def changes_of(league: str) -> str:
    return "/v1/changes" if league == "nfl" else f"/v1/{segment(league)}/changes"
