"""One game, and the moment of it that is on show."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import date, datetime

from gridwire_core.feeds.values import Json
from gridwire_local.simulator.mlb.engine import Club, Ending, Turn
from gridwire_mlb.seasons import day_of


@dataclass(eq=False)
class Ballgame:
    game_id: str
    away: Club
    home: Club
    start: datetime
    turns: list[Turn]
    ending: Ending = "nine"
    game_type: str = "R"
    number: int = 1
    code: str = "S"
    """The Stats API's `statusCode`."""
    shown: int = 0
    """How many of its turns have been played."""
    postponed_from: list[datetime] = field(default_factory=list)
    resumes_at: datetime | None = None
    alter_feed: Callable[[Json], object] = lambda _feed: None
    """It may change each feed before that is served. The next two do the same for the other responses."""
    alter_row: Callable[[Json], object] = lambda _row: None
    alter_event: Callable[[Json], object] = lambda _event: None

    @property
    def gameday(self) -> date:
        return day_of(self.start)

    @property
    def played(self) -> list[Turn]:
        return self.turns[: self.shown]

    @property
    def score(self) -> tuple[int, int]:
        """So far, with the away team's first."""
        return self.played[-1].score if self.shown else (0, 0)

    @property
    def is_over(self) -> bool:
        return self.code[0] in "OF"

    def __str__(self) -> str:
        return f"{self.away.code} at {self.home.code}"

    def show(self, turns: int) -> None:
        """With all of them, the game is over and not yet final."""
        self.shown = min(turns, len(self.turns))
        self.code = "O" if self.shown == len(self.turns) else "I"

    def finish(self) -> None:
        self.shown, self.code = len(self.turns), {"rain": "FR", "tie": "FT"}.get(self.ending, "F")

    def postpone(self, to: datetime | None = None, number: int = 1) -> None:
        """With a new start, it is listed on both days."""
        self.shown, self.code = 0, "S" if to else "DR"
        if to:
            self.postponed_from.append(self.start)
            self.start, self.number = to, number

    def cancel(self) -> None:
        self.shown, self.code = 0, "CR"

    def suspend(self, turns: int, until: datetime | None = None) -> None:
        """`show` or `finish` resumes it."""
        self.shown, self.code, self.resumes_at = turns, "UR", until

    def correct(self) -> Turn:
        """The scorer turns the first error into a single."""
        at = next(at for at, turn in enumerate(self.turns) if turn.event == "field_error")
        self.turns[at] = replace(self.turns[at], event="single")
        return self.turns[at]
