"""What each team has done, in the terms that the tiebreakers ask about."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Meeting(NamedTuple):
    """One regular-season game. It has no scores until it counts."""

    away: str
    home: str
    away_score: int | None
    home_score: int | None
    away_touchdowns: int | None = None
    home_touchdowns: int | None = None


@dataclass(frozen=True)
class Outcome:
    """A result, as one of its teams had it."""

    opponent: str
    scored: int
    allowed: int
    net_touchdowns: int | None

    @property
    def wins(self) -> float:
        return 1 if self.scored > self.allowed else 0.5 if self.scored == self.allowed else 0


Records = dict[str, list[Outcome]]


def records_of(meetings: Iterable[Meeting]) -> Records:
    records: Records = {}
    for away, home, away_score, home_score, away_touchdowns, home_touchdowns in meetings:
        visitors, hosts = records.setdefault(away, []), records.setdefault(home, [])
        if away_score is None or home_score is None:
            continue
        net = None if away_touchdowns is None or home_touchdowns is None else away_touchdowns - home_touchdowns
        visitors.append(Outcome(home, away_score, home_score, net))
        hosts.append(Outcome(away, home_score, away_score, None if net is None else -net))
    return records


def win_share(outcomes: Sequence[Outcome]) -> float:
    """A tie is half a win, and a team that has not played stands even. One division, so equal shares compare equal."""
    return sum(outcome.wins for outcome in outcomes) / len(outcomes) if outcomes else 0.5


def net_points(outcomes: Iterable[Outcome]) -> int:
    return sum(outcome.scored - outcome.allowed for outcome in outcomes)
