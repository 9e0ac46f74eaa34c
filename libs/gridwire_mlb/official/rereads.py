"""Which finals are due to be read. Nothing upstream says that a game has been corrected."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from gridwire_mlb.seasons import settles_at
from gridwire_mlb.statsapi.line_scores import LineScore
from gridwire_mlb.statsapi.listings import Listing

# A final is read again whenever its age has doubled, within these.
SOONEST, LATEST = timedelta(hours=3), timedelta(days=2)
_FIRST_DELAY, _LONGEST_DELAY = timedelta(minutes=10), timedelta(hours=12)


@dataclass
class Known:
    """What the lane knows of one final."""

    line: LineScore | None = None
    """That of its result, as it was last read or published."""
    settled: bool = False
    digest: str | None = None
    read_at: datetime | None = None
    misses: int = 0
    """Reads in a row that failed, or that did not show what the schedule does."""
    missed: tuple[datetime, LineScore] | None = None
    """When the last of them was, and what the schedule showed."""

    def is_due(self, game: Listing, now: datetime) -> bool:
        if self.missed and self.missed[1] == game.line:
            return _has_passed(self.missed[0], self._delay, now)
        if self.line is None or self.line.contradicts(game.line):
            return True
        if self.settled:
            return False
        if self.read_at is None or self.read_at < settles_at(game.state) <= now:
            return True
        return _has_passed(self.read_at, min(max(self.read_at - game.state.starts_at, SOONEST), LATEST), now)

    @property
    def _delay(self) -> timedelta:
        """The next look tries again. After that, each wait is twice the last."""
        doublings = min(self.misses - 2, 10)
        return timedelta() if doublings < 0 else min(_FIRST_DELAY * (1 << doublings), _LONGEST_DELAY)

    def note_read(self, game: Listing, line: LineScore, digest: str, now: datetime) -> None:
        self.line, self.digest, self.read_at = line, digest, now
        if line.contradicts(game.line):
            self.note_miss(game, now)
        else:
            self.misses, self.missed = 0, None

    def note_miss(self, game: Listing, now: datetime) -> None:
        self.misses, self.missed = self.misses + 1, (now, game.line)


def _has_passed(since: datetime, wait: timedelta, now: datetime) -> bool:
    """A time in the future was taken from a wrong clock, and must not put anything off."""
    return not since <= now < since + wait
