"""What an open page listens for."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from gridwire_gateway.paths import prefix_of
from gridwire_schemas.base import NFL

LIVE_POLL_SECONDS, CALM_POLL_SECONDS, RETRY_SECONDS = 15, 60, 5


@dataclass(frozen=True)
class Following:
    """A page fetches itself again on news. It also polls, since a feed that goes quiet sends no event to say so."""

    feed: str | None
    keys: Sequence[str]
    """An event is news if its key begins with one of these. With none, every event is."""
    poll_seconds: int
    source: str | None = None
    """What to fetch, where that is not the page's own address."""


def following(
    keys: Sequence[str], pace: Literal["live", "calm"], source: str | None = None, league: str = NFL
) -> Following:
    feed = f"/v1{prefix_of(league)}/changes?cursor=now"
    if pace == "live":
        return Following(f"{feed}&live=true", keys, LIVE_POLL_SECONDS, source)
    return Following(feed, keys, CALM_POLL_SECONDS, source)


def following_season(season: int | None) -> Following:
    return following([f"{season}_"] if season else [], "calm")


RETRYING = Following(None, (), RETRY_SECONDS)
