"""Which of two readings of a game is the earlier. ESPN's caches serve old bodies, and nothing in a body dates it."""

import math
from dataclasses import dataclass
from typing import Generic, TypeVar

from gridwire_nfl.espn.summary import Summary
from gridwire_schemas.any_league import AnyState
from gridwire_schemas.games import Status
from gridwire_schemas.live import LiveState

# Officials put seconds back on the clock, and the scoreboard's runs on between plays.
CLOCK_SLACK_SECONDS = 60
MOST_PLAYS_REMOVED = 5
READINGS_TO_INSIST = 5
# More than a running clock gives between two plays.
MOVES_TO_OVERTAKE = 4
_QUARTER_SECONDS = 900

Reading = TypeVar("Reading", LiveState, Summary)


def seconds_played(state: LiveState) -> float | None:
    """None where a state does not say how far the game is."""
    if state.status is Status.SCHEDULED:
        return 0
    if state.status is Status.FINAL:
        return math.inf
    if not (state.situation and state.situation.qtr and state.situation.clock):
        return None
    minutes, seconds = map(int, state.situation.clock.split(":"))
    return state.situation.qtr * _QUARTER_SECONDS - (minutes * 60 + seconds)


def is_scored_final(state: LiveState) -> bool:
    return state.status is Status.FINAL and None not in (state.away_score, state.home_score)


def has_fewer_points(state: AnyState, other: AnyState) -> bool:
    pairs = ((state.away_score, other.away_score), (state.home_score, other.home_score))
    return any(ours < theirs for ours, theirs in pairs if ours is not None and theirs is not None)


def _seconds_behind(state: LiveState, other: LiveState) -> float:
    ours, theirs = seconds_played(state), seconds_played(other)
    return theirs - ours if ours is not None and theirs is not None and ours < theirs else 0


def _is_earlier(state: LiveState, other: LiveState) -> bool:
    """Never by the score, which falls when a touchdown is overturned."""
    if state.status is Status.SCHEDULED and other.status in (Status.IN_PROGRESS, Status.HALFTIME):
        return True
    ours, theirs = (one.situation and one.situation.qtr for one in (state, other))
    return bool(ours and theirs and ours < theirs) or _seconds_behind(state, other) > CLOCK_SLACK_SECONDS


def _is_thinner(summary: Summary, other: Summary) -> bool:
    lost_plays = len(other.plays) - len(summary.plays)
    return lost_plays > MOST_PLAYS_REMOVED or len(summary.players) < len(other.players) // 2


def _state_of(reading: LiveState | Summary | None) -> LiveState | None:
    return reading.state if isinstance(reading, Summary) else reading


@dataclass
class Source(Generic[Reading]):
    """What one endpoint is believed to say of one game."""

    believed: Reading | None = None
    _placed: LiveState | None = None
    """The last believed state that said how far the game was, so that an unknown status erases nothing."""
    _doubts: int = 0
    _moves: int = 0
    _others_moves: int | None = None
    """The other source's moves when it was first compared with this place."""

    @property
    def in_doubt(self) -> bool:
        return self._doubts > 0

    def take(self, reading: Reading) -> None:
        """A reading that goes backwards is believed only once ESPN insists on it."""
        self._doubts = self._doubts + 1 if self._goes_back(reading) else 0
        if 0 < self._doubts < READINGS_TO_INSIST:
            return
        self.believed, self._doubts = reading, 0
        if (state := _state_of(reading)) and seconds_played(state) is not None:
            if self._placed is None or seconds_played(state) != seconds_played(self._placed):
                self._moves, self._others_moves = self._moves + 1, None
            self._placed = state

    def trails(self, other: "Source[LiveState] | Source[Summary]") -> bool:
        """Whether this source, just read, has yet to reach what the other had already said."""
        ours, theirs = _state_of(self.believed), _state_of(other.believed)
        if ours is None or theirs is None:
            return False
        if self._others_moves is None:
            self._others_moves = other._moves
        overtaken = other._moves - self._others_moves >= MOVES_TO_OVERTAKE
        slack = 0 if overtaken else CLOCK_SLACK_SECONDS
        return has_fewer_points(ours, theirs) or _seconds_behind(ours, theirs) > slack

    def _goes_back(self, reading: Reading) -> bool:
        state = _state_of(reading)
        if state and self._placed and _is_earlier(state, self._placed):
            return True
        believed = self.believed
        return isinstance(reading, Summary) and isinstance(believed, Summary) and _is_thinner(reading, believed)
