"""What the two leagues' truths share: the calendar, and a game as the checks know it."""

from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

FIRST_START = datetime(2025, 10, 21, 23, tzinfo=UTC)
DAYS = 3
OUTAGE_DAYS = {"nba": 7, "mlb": 9}
"""After the faults, each league's upstream is down for a day on which both leagues play."""
# Short, so that nearly every poll finds another score.
GAME_LASTS = timedelta(minutes=3)
NIGHTCAP = timedelta(hours=3)
NEXT_MORNING = timedelta(hours=13)
# The live lane has seen the game as scheduled by then.
CALLED_OFF_AFTER = timedelta(seconds=5)


def start_on(day):
    return FIRST_START + timedelta(days=day)


def share_played(begins, now):
    return min((now - begins) / GAME_LASTS, 1)


@dataclass(frozen=True)
class Result:
    score: tuple
    lines: dict
    """Some of each player's figures, by his id."""


@dataclass(eq=False)
class Game:
    league: str
    game_id: str
    teams: tuple
    days: set
    """Those on which it is on a board."""
    counts: bool = True
    called_off: str | None = None
    """Its status, if it will never be played under this id."""
    editions: list = field(default_factory=list)
    """Its result once it is over, and again after each scoring change."""

    @property
    def espn_id(self):
        """What `Evidence` files its finals under."""
        return self.game_id

    def __str__(self):
        return f"{self.league} {self.game_id}"


class Script:
    """Things that happen at set times."""

    def __init__(self):
        self._due = []

    def at(self, moment, act):
        self._due = sorted([*self._due, (moment, act)], key=lambda entry: entry[0])

    def run_until(self, now):
        while self._due and self._due[0][0] <= now:
            self._due.pop(0)[1]()
