"""Whether to try again, and after how long."""

import random
from dataclasses import dataclass

from gridwire_client.calls import Call
from gridwire_client.errors import GridwireError, NotConnected, RateLimited, Unavailable

_FIRST_SECONDS = 0.5
_LONGEST_BACKOFF_SECONDS = 30
_MOST_DOUBLINGS = 16


@dataclass(frozen=True)
class Retries:
    most: int
    max_wait: float

    def __post_init__(self) -> None:
        if self.most < 0 or not self.max_wait > 0:
            raise ValueError("retries cannot be negative, and max_wait must be above zero.")

    def pause(self, call: Call, error: GridwireError, retried: int) -> float | None:
        """The seconds to wait before sending the call again, or None to give up."""
        had_no_effect = isinstance(error, RateLimited | NotConnected)
        worth_repeating = had_no_effect or (isinstance(error, Unavailable) and call.repeatable)
        if not worth_repeating or retried >= self.most or (error.retry_after or 0) > self.max_wait:
            return None
        return self.backoff(error, retried)

    def backoff(self, error: GridwireError, retried: int, first_seconds: float = _FIRST_SECONDS) -> float:
        doubled = min(first_seconds * 2.0 ** min(retried, _MOST_DOUBLINGS), _LONGEST_BACKOFF_SECONDS)
        # Clients that were cut off together must not all come back together.
        spread = doubled * random.uniform(0.5, 1)
        return min(max(spread, error.retry_after or 0), self.max_wait)
