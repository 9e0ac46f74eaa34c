"""One game of a league that is listed by the day: what is believed of it, and what that makes worth sending."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from gridwire_core.feeds.days import Box
from gridwire_core.league import League
from gridwire_live_status.progress import READINGS_TO_INSIST, has_fewer_points
from gridwire_schemas.base import Event
from gridwire_schemas.games import CALLED_OFF, Status
from gridwire_schemas.leagues import LeagueState
from gridwire_schemas.live import LiveConfirmed

_OFF_THE_FIELD = CALLED_OFF | {Status.SCHEDULED}
# A live box that never reaches its final score is left for the official result to replace.
_TRIES_FOR_A_WHOLE_BOX = 20


def _is_earlier(state: LeagueState, other: LeagueState) -> bool:
    """Never by the score, which a review can lower."""
    if state.status is Status.SCHEDULED:
        return other.status not in _OFF_THE_FIELD
    if state.status is Status.UNKNOWN or state.status in CALLED_OFF:
        return False
    reopened = other.status is Status.FINAL and state.status is not Status.FINAL
    return reopened or 0 < len(state.away_periods) < len(other.away_periods)


@dataclass
class DayGame:
    league: League
    state: LeagueState
    _doubts: int = 0
    _finals_read: int = 0
    _complete: bool = False
    _sent: tuple[dict[str, Any], datetime] | None = None
    """The last snapshot's content, and when it was observed."""

    @property
    def needs_a_box(self) -> bool:
        return not (
            self.state.status in _OFF_THE_FIELD or self._complete or self._finals_read >= _TRIES_FOR_A_WHOLE_BOX
        )

    def believes(self, listed: LeagueState) -> bool:
        """A cache serves old answers, so one that goes backwards is believed only once the provider insists on it."""
        self._doubts = self._doubts + 1 if _is_earlier(listed, self.state) else 0
        if 0 < self._doubts < READINGS_TO_INSIST:
            return False
        if listed != self.state:
            self._complete, self._finals_read = False, 0
        self.state, self._doubts = listed, 0
        return True

    def event(self, box: Box | None, now: datetime, fresh_until: datetime) -> Event | None:
        """`box` is None where none was needed, or it could not be read. Nothing that lacks its box is called fresh."""
        state, is_final = self.state, self.state.status is Status.FINAL
        if state.status not in _OFF_THE_FIELD and not self.needs_a_box:
            return None
        self._finals_read += is_final
        if box and (box.state.away_team, box.state.home_team) != (state.away_team, state.home_team):
            box = None
        trails = box is None or _is_earlier(box.state, state) or has_fewer_points(box.state, state)
        # The box's own state is the later and the fuller. But only the board ends a game.
        if box and not trails and box.state.status is state.status:
            state = state.model_copy(update={name: getattr(box.state, name) for name in _OF_THE_PLAY})
        self._complete = bool(is_final and box and not trails and not box.lags_its_score)
        content = {
            "state": state,
            "has_box": box is not None,
            "complete": self._complete,
            **(vars(box.parts) if box else {}),
        }
        is_fresh = not trails or state.status in _OFF_THE_FIELD
        if self._sent and self._sent[0] == content:
            confirmed = LiveConfirmed(matchup=state.matchup, observed_at=self._sent[1], fresh_until=fresh_until)
            return confirmed if is_fresh and box else None
        self._sent = content, now
        return self.league.shapes.snapshot(observed_at=now, fresh_until=fresh_until if is_fresh else now, **content)

    def forget_what_was_sent(self) -> None:
        """It may not have arrived, or the database may have been restored since."""
        self._sent, self._complete = None, False


_OF_THE_PLAY = ("away_score", "home_score", "away_periods", "home_periods", "overtime", "situation")
