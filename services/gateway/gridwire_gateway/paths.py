"""What an address says, to those who must know before it is routed."""

import re

from gridwire_schemas.base import LEAGUE_NAMES, NFL

_FURTHER = "|".join(name for name in LEAGUE_NAMES if name != NFL)
_LEAGUE = re.compile(f"(?:/v1)?/({_FURTHER})(?:/|$)")
_GAME_POLL = re.compile(f"/v1(?:/(?:{_FURTHER}))?/games/[^/]+")
_FEED = re.compile(f"/v1(?:/(?:{_FURTHER}))?/changes\n?")


def prefix_of(league: str) -> str:
    """Of its pages, and of its routes after `/v1`."""
    return "" if league == NFL else f"/{league}"


def league_at(path: str) -> str:
    return found[1] if (found := _LEAGUE.match(path)) else NFL


def is_game_poll(path: str) -> bool:
    return _GAME_POLL.fullmatch(path) is not None


def is_feed(path: str) -> bool:
    """The router's patterns end in `$`, which lets a last newline pass."""
    return _FEED.fullmatch(path) is not None
