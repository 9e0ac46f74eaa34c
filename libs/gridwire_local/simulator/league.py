"""A season: its schedule, and how each game goes."""

import random
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import cached_property
from itertools import count

from gridwire_local.simulator.clubs import Club, make_clubs
from gridwire_local.simulator.engine import Snap, play_game


@dataclass(eq=False)
class Match:
    season: int
    week: int
    away: Club
    home: Club
    kickoff: datetime
    espn_id: str
    seed: str
    spread_line: float
    total_line: float
    goes_to_overtime: bool = False

    @property
    def game_id(self) -> str:
        return f"{self.season}_{self.week:02}_{self.away.code}_{self.home.code}"

    @cached_property
    def snaps(self) -> list[Snap]:
        games = (play_game(self.away, self.home, f"{self.seed}/{attempt}") for attempt in count())
        return next(snaps for snaps in games if (snaps[-1].before.qtr == 5) == self.goes_to_overtime)

    @cached_property
    def close_call(self) -> int:
        """How many plays have been run with the one, before the last quarter, that stops nearest to the goal line."""
        runs = [snap for snap in self.snaps if snap.kind == "run" and not snap.drive_result and snap.before.qtr < 4]
        return self.snaps.index(min(runs, key=lambda snap: snap.after.yardline_100)) + 1


@dataclass
class League:
    """Teams meet in a round robin, so a season has fewer weeks than teams. The same seed gives the same season."""

    seed: int = 1
    season: int = 2025
    teams: int = 32
    weeks: int = 17
    first_kickoff: datetime | None = None
    clubs: list[Club] = field(init=False)
    matches: list[Match] = field(init=False)

    def __post_init__(self) -> None:
        self.clubs, self.matches = make_clubs(self.seed, self.teams), []
        opening, chance = self.first_kickoff or datetime(self.season, 9, 7, 17, tzinfo=UTC), random.Random(self.seed)
        fixed, *turning = self.clubs
        for week in range(1, self.weeks + 1):
            order = [fixed, *turning[week - 1 :], *turning[: week - 1]]
            for at in range(self.teams // 2):
                away, home = (order[at], order[-1 - at])[:: 1 if (week + at) % 2 else -1]
                espn_id, kickoff = f"9{self.season}{week:02}{at:02}", opening + timedelta(weeks=week - 1)
                lines = chance.randint(-13, 17) / 2, chance.randint(78, 102) / 2
                self.matches.append(
                    Match(self.season, week, away, home, kickoff, espn_id, f"{self.seed}/{espn_id}", *lines)
                )

    def week(self, number: int) -> list[Match]:
        return [match for match in self.matches if match.week == number]
