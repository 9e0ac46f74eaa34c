"""An account's rate limit."""

from dataclasses import dataclass


@dataclass(slots=True)
class Allowance:
    """A bucket that holds a minute's requests, and refills evenly."""

    spent: float = 0
    at: float = 0

    def take(self, per_minute: int, now: float) -> float:
        """0 if the request may go on, and otherwise the seconds until one may."""
        per_second = per_minute / 60
        self.spent, self.at = max(min(self.spent, per_minute) - (now - self.at) * per_second, 0), now
        if self.spent + 1 > per_minute:
            return (self.spent + 1 - per_minute) / per_second
        self.spent += 1
        return 0
