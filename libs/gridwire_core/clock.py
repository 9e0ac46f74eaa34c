"""Time: the clock that services are given, schedules, and seasons."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from cronsim import CronSim

Clock = Callable[[], datetime]
Monotonic = Callable[[], float]
"""Seconds that only ever elapse, whatever is done to the clock."""

# How far another machine's clock may run ahead before its dates count as in the future.
CLOCK_TOLERANCE = timedelta(minutes=5)
FIRST_SEASON = 1999


def utc_now() -> datetime:
    return datetime.now(UTC)


def next_occurrence(cron: str, after: datetime) -> datetime:
    """When a cron expression, read in UTC, next fires."""
    return next(CronSim(cron, after.astimezone(UTC)))


def parse_seasons(text: str) -> list[int]:
    """Read `2025`, `2019-2025` or `2019,2022-2024`."""
    seasons: set[int] = set()
    for span in text.split(","):
        ends = [end.strip() for end in span.split("-")]
        if len(ends) > 2 or not all(len(end) == 4 and end.isdecimal() for end in ends):
            raise ValueError("write seasons as 2025, 2019-2025 or 2019,2022-2024")
        first, last = int(ends[0]), int(ends[-1])
        if not FIRST_SEASON <= first <= last <= 2200:
            raise ValueError(f"seasons run from {FIRST_SEASON}, the earlier one first")
        seasons.update(range(first, last + 1))
    return sorted(seasons)


def parse_instant(text: str) -> datetime:
    try:
        when = datetime.fromisoformat(text)
        return when.astimezone(UTC) if when.tzinfo else when.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        raise ValueError("write a time as 2025-09-19 or 2025-09-19T12:00:00Z. With no zone it is UTC") from None


async def wait_for(event: asyncio.Event, seconds: float) -> bool:
    """Sleep until the event is set or the time is up, and say whether it is set."""
    with suppress(TimeoutError):
        async with asyncio.timeout(max(seconds, 0)):
            await event.wait()
    return event.is_set()
