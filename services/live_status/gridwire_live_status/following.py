"""One game, followed from poll to poll."""

import asyncio
from dataclasses import dataclass
from datetime import datetime, timedelta

from gridwire_feeds.espn.client import Espn
from gridwire_feeds.espn.summary import Summary, decode_summary
from gridwire_feeds.failures import ChangedLayout, FeedError
from gridwire_schemas.games import UNDER_WAY, Status
from gridwire_schemas.live import LiveConfirmed, LiveSnapshot, LiveState

# ESPN still edits plays and lines after the whistle.
LAST_LOOK_AFTER = timedelta(minutes=5)
# A summary that never turns final, or never comes, is not asked for at game pace for ever.
GIVE_UP_AFTER = timedelta(hours=1)


@dataclass
class Followed:
    state: LiveState
    on_scoreboard: bool = True
    error: FeedError | None = None
    task: asyncio.Task[None] | None = None
    _sent: LiveSnapshot | None = None
    _summary: Summary | None = None
    _final_since: datetime | None = None
    _read_at: datetime | None = None
    _failing_since: datetime | None = None

    def see(self, state: LiveState) -> None:
        if state != self.state:
            self.state, self._read_at, self._final_since = state, None, None

    def has_news_in(self, state: LiveState) -> bool:
        """A score or a status, which goes before the other games' downs and clocks."""
        return any(getattr(state, name) != getattr(self.state, name) for name in ("status", "home_score", "away_score"))

    def in_play(self, now: datetime) -> bool:
        """Under way, or over without a summary that says so yet."""
        # The daily scan picks it up again.
        if not self.on_scoreboard and self._failing_since and now > self._failing_since + GIVE_UP_AFTER:
            return False
        if self.state.status is not Status.FINAL:
            return self.state.status in UNDER_WAY or self.state.status is Status.UNKNOWN
        self._final_since = self._final_since or now
        boxed = self._read_at and self._summary and self._summary.state and self._summary.state.status is Status.FINAL
        return not boxed and now < self._final_since + GIVE_UP_AFTER

    def wants_summary(self, now: datetime) -> bool:
        if self.in_play(now):
            return True
        last_look = self._final_since and self._final_since + LAST_LOOK_AFTER
        return bool(last_look and self._read_at and self._read_at < last_look <= now)

    async def read_summary(self, espn: Espn, now: datetime) -> None:
        """On failure the scoreboard's score still goes out, with the last box that we read."""
        try:
            summary = decode_summary(await espn.summary(self.state.espn_id or ""))
            if summary.state is None or summary.state.matchup != self.state.matchup:
                raise ChangedLayout(f"the summary of {self.state.espn_id} is about another game")
        except FeedError as error:
            self.error, self._failing_since = error, self._failing_since or now
            return
        if not self.on_scoreboard:
            self.see(summary.state)
        self._summary, self._read_at, self.error, self._failing_since = summary, now, None, None

    def news(self, now: datetime, fresh_for: timedelta) -> LiveSnapshot | LiveConfirmed | None:
        """Compared by what was decoded, since ESPN's bodies change when the game has not."""
        parts = {
            part: getattr(self._summary, part) for part in ("teams", "players", "drives", "plays") if self._summary
        }
        content = {"state": self.state, "has_box": bool(parts), **parts}
        if self._sent is None or any(getattr(self._sent, name) != value for name, value in content.items()):
            # A box that has stopped moving makes the game stale, however fresh its score is.
            return LiveSnapshot(observed_at=now, fresh_until=(self._failing_since or now) + fresh_for, **content)
        if self.state.status in UNDER_WAY and self._failing_since is None:
            return LiveConfirmed(
                matchup=self.state.matchup, observed_at=self._sent.observed_at, fresh_until=now + fresh_for
            )
        return None

    def sent(self, event: LiveSnapshot | LiveConfirmed) -> None:
        if isinstance(event, LiveSnapshot):
            self._sent = event

    def finished(self, now: datetime) -> bool:
        """Nothing is left to learn or to send."""
        idle = self.task is None or self.task.done()
        return idle and not self.wants_summary(now) and self._sent is not None and self._sent.state == self.state
