"""Live snapshots go before official units, with which they share an event loop.

A snapshot needs some thirty turns of the loop, and deciding a game fills a whole turn. Side by side, a backfill would
delay each snapshot by thirty games.
"""

import asyncio
import math
from collections.abc import Callable

# Snapshots come in a burst after each poll, which is over when none has been at work for this long.
BURST_GAP_SECONDS = 0.15
# Snapshots that never pause have the way for this long, and then share it for as long, so no run is starved.
LONGEST_BURST_SECONDS = 1.0


class RightOfWay:
    def __init__(self, monotonic: Callable[[], float]) -> None:
        self._monotonic = monotonic
        self._began_at = self._snapshot_at = -math.inf

    def claim(self) -> None:
        """A snapshot has arrived, or has been written."""
        now = self._monotonic()
        if now > self._snapshot_at + BURST_GAP_SECONDS or now > self._began_at + 2 * LONGEST_BURST_SECONDS:
            self._began_at = now
        self._snapshot_at = now

    def seconds_to_wait(self) -> float:
        ends_at = min(self._snapshot_at + BURST_GAP_SECONDS, self._began_at + LONGEST_BURST_SECONDS)
        return max(0, ends_at - self._monotonic())

    async def give_way(self) -> None:
        """Lets the loop turn once at least."""
        await asyncio.sleep(0)
        while seconds := self.seconds_to_wait():  # noqa: ASYNC110
            # A timer can wake a little early, and the rest would then be waited for in a busy loop.
            await asyncio.sleep(max(seconds, 0.005))
