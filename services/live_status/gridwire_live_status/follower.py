"""One game, followed from poll to poll. Every `timedelta` that stands for a moment is elapsed time."""

import asyncio
from datetime import timedelta

from gridwire_core.feeds.failures import ChangedLayout, FeedError
from gridwire_live_status.pace import LONG_PAST_KICKOFF, NEAR_KICKOFF
from gridwire_live_status.progress import Source, has_fewer_points, is_scored_final
from gridwire_live_status.timers import Moment, Stamps
from gridwire_nfl.espn.summary import Summary
from gridwire_nfl.league import NFL
from gridwire_schemas.games import UNDER_WAY, Status
from gridwire_schemas.live import LiveConfirmed, LiveSnapshot, LiveState

# ESPN still edits plays and lines after the whistle.
LAST_LOOK_AFTER = timedelta(minutes=5)
# A summary that never turns final, or never comes, is not asked for at game pace for ever.
GIVE_UP_AFTER = timedelta(hours=1)
# Nothing tells the lane that a snapshot was lost or refused, and a quiet game would never send another.
RESEND_IN_PLAY_AFTER = timedelta(minutes=2)
RESEND_AT_REST_AFTER = timedelta(minutes=30)


class Followed:
    def __init__(self, state: LiveState, on_scoreboard: bool = True) -> None:
        self.state = state
        self.on_scoreboard = on_scoreboard
        self.error: FeedError | None = None
        self.task: asyncio.Task[None] | None = None
        self._scoreboard: Source[LiveState] = Source()
        self._summary: Source[Summary] = Source()
        self._scoreboard_trails = self._summary_trails = False
        self._seen_under_way = False
        self._stamps = Stamps()
        self._sent: tuple[LiveSnapshot, Moment] | None = None
        self._final_since: timedelta | None = None
        self._asked_at: timedelta | None = None
        self._read_at: timedelta | None = None
        self._failing_since: timedelta | None = None
        self._current_at: timedelta | None = None

    def see(self, state: LiveState, now: Moment) -> None:
        self._scoreboard.take(state)
        self._scoreboard_trails = self._scoreboard.trails(self._summary)
        if not self._scoreboard.in_doubt:
            if self._final_since is None or self.has_news_in(state):
                self._final_since = now.elapsed if state.status is Status.FINAL else None
            self.state = state
            self._seen_under_way |= state.status in UNDER_WAY

    def has_news_in(self, state: LiveState) -> bool:
        """A score or a status, which goes before the other games' downs and clocks."""
        return any(getattr(state, name) != getattr(self.state, name) for name in ("status", "home_score", "away_score"))

    def see_summary(self, summary: Summary, now: Moment) -> None:
        if summary.state is None or summary.state.matchup != self.state.matchup:
            raise ChangedLayout(f"the summary of {self.state.espn_id} is about another game")
        self._summary.take(summary)
        if not self.on_scoreboard and not self._summary.in_doubt:
            self.see(summary.state, now)
        self._summary_trails = self._summary.trails(self._scoreboard)
        self._asked_at = self._read_at = now.elapsed
        self.error = self._failing_since = None

    def miss_summary(self, error: FeedError, now: Moment) -> None:
        """The scoreboard's score still goes out, with the last box that was read."""
        self.error, self._asked_at = error, now.elapsed
        if self._failing_since is None:
            self._failing_since = now.elapsed

    def discard_summary(self, error: FeedError, now: Moment) -> None:
        self._summary = Source()
        self.miss_summary(error, now)

    def in_play(self, now: Moment) -> bool:
        """Under way, or over without a box that says so yet."""
        # The daily scan picks it up again.
        if not self.on_scoreboard and _has_lasted(GIVE_UP_AFTER, self._failing_since, now):
            return False
        if self.state.status is Status.FINAL:
            return not self._is_complete and not _has_lasted(GIVE_UP_AFTER, self._final_since, now)
        return self.state.status in UNDER_WAY or self.state.status is Status.UNKNOWN

    def wants_summary(self, now: Moment) -> bool:
        if self.in_play(now):
            return True
        if self.state.status is Status.SCHEDULED:
            # Only the summary can tell a late start from a scoreboard that is stuck.
            return self.on_scoreboard and NEAR_KICKOFF < now.wall - self.state.starts_at < LONG_PAST_KICKOFF
        return self._awaits_last_look and _has_lasted(LAST_LOOK_AFTER, self._asked_at, now)

    def news(self, now: Moment, fresh_for: timedelta) -> LiveSnapshot | LiveConfirmed | None:
        """What to send after a poll. Compared by what was decoded, since ESPN's bodies change when the game has not."""
        if current := self._is_current(now):
            self._current_at = now.elapsed
        # Freshness runs from the last poll that found all of the game current.
        fresh_until = now.wall
        if self._current_at is not None and not self._box_is_behind:
            fresh_until += self._current_at + fresh_for - now.elapsed
        summary = None if self.state.status is Status.SCHEDULED else self._summary.believed
        parts: dict[str, object] = {part.name: getattr(summary, part.name) for part in NFL.parts if summary}
        content = {"state": self.state, "has_box": bool(parts), "complete": self._is_complete, **parts}
        standing = self._standing_snapshot(now)
        if standing is None or any(getattr(standing, name) != value for name, value in content.items()):
            return LiveSnapshot(observed_at=self._stamps.next(now.wall), fresh_until=fresh_until, **content)
        if current and (self.state.status in UNDER_WAY or self._is_late(now)):
            return LiveConfirmed(matchup=self.state.matchup, observed_at=standing.observed_at, fresh_until=fresh_until)
        return None

    def sent(self, event: LiveSnapshot | LiveConfirmed, now: Moment) -> None:
        if isinstance(event, LiveSnapshot):
            self._sent = event, now

    def finished(self, now: Moment) -> bool:
        """Nothing is left to learn or to send."""
        busy = self.task is not None and not self.task.done()
        winding_down = self._seen_under_way and self._just_ended(now)
        if busy or winding_down or self.in_play(now):
            return False
        standing = self._standing_snapshot(now)
        return standing is not None and standing.state == self.state

    def _standing_snapshot(self, now: Moment) -> LiveSnapshot | None:
        """The last one sent, for as long as the publisher can be assumed to have it."""
        if self._sent is None:
            return None
        snapshot, at = self._sent
        patience = RESEND_IN_PLAY_AFTER if self.in_play(now) or self._just_ended(now) else RESEND_AT_REST_AFTER
        expired = _has_lasted(patience, at.elapsed, now)
        return None if expired or at.jumps != now.jumps else snapshot

    def _just_ended(self, now: Moment) -> bool:
        """Long enough for the last look, and for what it finds to be sent twice."""
        return self._final_since is not None and not _has_lasted(2 * LAST_LOOK_AFTER, self._final_since, now)

    def _is_late(self, now: Moment) -> bool:
        return self.state.status is Status.SCHEDULED and now.wall >= self.state.starts_at

    def _is_current(self, now: Moment) -> bool:
        if self.state.status is Status.UNKNOWN or self._scoreboard.in_doubt or self._scoreboard_trails:
            return False
        if not self.in_play(now):
            return not self._box_is_behind
        failing = self._failing_since is not None
        return not (failing or self._summary.in_doubt or self._summary_trails or self._box_is_behind)

    @property
    def _box_is_behind(self) -> bool:
        """Known to lack something that the score on show has, which no grace excuses."""
        if self.state.status not in UNDER_WAY and self.state.status is not Status.FINAL:
            return False
        summary = self._summary.believed
        if summary is None or summary.state is None:
            return True
        if self.state.status is Status.FINAL:
            return not self._is_complete
        if summary.state.status is Status.SCHEDULED:
            return bool(self.state.away_score or self.state.home_score)
        return has_fewer_points(summary.state, self.state) or summary.lags_its_score

    @property
    def _is_complete(self) -> bool:
        summary = self._summary.believed
        if not is_scored_final(self.state) or summary is None or summary.state is None:
            return False
        return not self.has_news_in(summary.state) and not summary.lags_its_score

    @property
    def _awaits_last_look(self) -> bool:
        if self._final_since is None:
            return False
        return not self._is_complete or self._read_at is None or self._read_at < self._final_since + LAST_LOOK_AFTER


def _has_lasted(period: timedelta, since: timedelta | None, now: Moment) -> bool:
    return since is not None and now.elapsed >= since + period
