"""What follows from an attempt."""

from dataclasses import dataclass
from typing import Literal

LONGEST_PAUSE_SECONDS = 600
# A receiver that keeps saying that a message is bad must not hold up the rest of that message's game.
_ABOUT_THE_MESSAGE = frozenset({400, 413, 415, 422})
_TRIES_OF_A_BAD_MESSAGE = 6
_TRIES_OF_A_TEST = 1
_GONE = 410


@dataclass(frozen=True)
class Outcome:
    words: str
    """Never the URL, nor anything that the receiver wrote."""
    status: int | None = None
    retry_after: float = 0

    @property
    def succeeded(self) -> bool:
        return self.status is not None and 200 <= self.status < 300

    @property
    def is_gone(self) -> bool:
        """The receiver asks for no more."""
        return self.status == _GONE


def state_after(outcome: Outcome, attempts: int, kind: str) -> Literal["delivered", "refused", "pending"]:
    if outcome.succeeded:
        return "delivered"
    is_hopeless = outcome.status in _ABOUT_THE_MESSAGE and attempts >= _TRIES_OF_A_BAD_MESSAGE
    return "refused" if is_hopeless or (kind == "test" and attempts >= _TRIES_OF_A_TEST) else "pending"


def pause_after(outcome: Outcome, failures: int, jitter: float) -> float:
    """Seconds, after this many failures in a row. `jitter` is from 0 to 1."""
    if outcome.succeeded:
        return 0
    backoff = min(2.0 ** min(failures - 1, 20), LONGEST_PAUSE_SECONDS) * (0.75 + jitter / 4)
    return max(backoff, min(outcome.retry_after, LONGEST_PAUSE_SECONDS))
