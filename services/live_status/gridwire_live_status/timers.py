"""The lane's two kinds of time. Events are dated by the clock, which can be wrong. Timers run on elapsed time alone."""

from dataclasses import dataclass
from datetime import datetime, timedelta

import structlog

from gridwire_core.clock import CLOCK_TOLERANCE, Clock, Monotonic

log = structlog.get_logger()

SMALLEST_JUMP = timedelta(seconds=2)
_TICK = timedelta(milliseconds=1)


@dataclass(frozen=True)
class Moment:
    wall: datetime
    elapsed: timedelta
    jumps: int
    """How often the clock has jumped. What was sent under another count may have been refused or misdated."""


class Timekeeper:
    def __init__(self, clock: Clock, monotonic: Monotonic) -> None:
        self._clock = clock
        self._monotonic = monotonic
        self._last = Moment(clock(), timedelta(seconds=monotonic()), 0)

    def now(self) -> Moment:
        wall, elapsed, last = self._clock(), timedelta(seconds=self._monotonic()), self._last
        jump = (wall - last.wall) - (elapsed - last.elapsed)
        if jumped := abs(jump) >= SMALLEST_JUMP:
            log.warning("clock.jumped", seconds=round(jump.total_seconds()))
        self._last = Moment(wall, elapsed, last.jumps + jumped)
        return self._last


class Stamps:
    """Dates for one game's snapshots. The publisher takes only one that is later than the last it took."""

    def __init__(self) -> None:
        self._given: list[datetime] = []

    def next(self, wall: datetime) -> datetime:
        """Later than every earlier stamp, except those so far ahead that the publisher disregards them."""
        believed = [stamp for stamp in self._given if stamp <= wall + CLOCK_TOLERANCE]
        stamp = max([wall, *(earlier + _TICK for earlier in believed)])
        # If this stamp is the wrong one, the clock will come back to the last before it leapt.
        leapt_from = [earlier for earlier in believed if earlier < wall - CLOCK_TOLERANCE]
        self._given = [max(leapt_from), stamp] if leapt_from else [stamp]
        return stamp
