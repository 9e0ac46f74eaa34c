"""The marks that tell a live row from a stable one. A constraint keeps each pair together."""

from typing import NamedTuple


class Source(NamedTuple):
    name: str
    extras: str


LIVE = Source("live", '{"liveBox": true}')


def official(provider: str) -> Source:
    return Source(provider, "{}")
