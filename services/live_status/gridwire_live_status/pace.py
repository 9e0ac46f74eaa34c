"""How long to wait before asking ESPN again."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from gridwire_core.feeds.failures import FeedError, RateLimited, Refused
from gridwire_core.settings import Settings
from gridwire_schemas.any_league import AnyState
from gridwire_schemas.games import Status

NEAR_KICKOFF = timedelta(minutes=10)
# A game that is still scheduled this long after its kickoff is not about to start.
LONG_PAST_KICKOFF = timedelta(hours=6)
LONGEST_BACKOFF_SECONDS = 900


def pause_between_polls(settings: Settings, states: Iterable[AnyState], following: bool, now: datetime) -> float:
    kickoffs = [
        s.kickoff for s in states if s.status is Status.SCHEDULED and s.kickoff and s.kickoff > now - LONG_PAST_KICKOFF
    ]
    waits = [(kickoff - NEAR_KICKOFF - now).total_seconds() for kickoff in kickoffs]
    return (
        settings.live_poll_seconds
        if following
        else max(min([settings.live_idle_seconds, *waits]), settings.live_poll_seconds)
    )


def is_rebuff(error: FeedError) -> bool:
    return isinstance(error, Refused | RateLimited)


def backoff(settings: Settings, error: FeedError, failures: int) -> float:
    """Being refused calls for far more patience than a fault does."""
    doubled = settings.live_poll_seconds * 2.0 ** min(failures, 20)
    if is_rebuff(error):
        return max(min(2 * doubled, LONGEST_BACKOFF_SECONDS), error.retry_after or 0)
    return min(doubled / 2, 4 * settings.live_poll_seconds)


def freshness(settings: Settings) -> timedelta:
    """How long live data stays fresh without being confirmed: three missed polls, and time for a slow one."""
    return timedelta(seconds=4 * settings.live_poll_seconds + 2)
