"""Whether to take a live snapshot, and what ESPN's final says about a stored game."""

from datetime import datetime, timedelta

from gridwire_core.clock import CLOCK_TOLERANCE
from gridwire_core.identity import GameIdentity
from gridwire_publisher.rules.facts import LiveFinal
from gridwire_publisher.rules.identity import Resolution
from gridwire_publisher.rules.outcomes import Result
from gridwire_schemas.any_league import AnyGame, AnySnapshot, AnyState
from gridwire_schemas.games import CALLED_OFF, Status

# An earlier state that is still being sent this long afterwards is no cached answer.
_BELIEVED_AFTER = timedelta(minutes=10)


def is_future(moment: datetime, now: datetime) -> bool:
    return moment > now + CLOCK_TOLERANCE


def refusal(snapshot: AnySnapshot, found: Resolution, newest: datetime | None, now: datetime) -> Result | None:
    """`newest` is when the last snapshot that was taken had been observed."""
    state, stored = snapshot.state, found.same
    if found.rival:
        return Result("refused", f"identity: its teams contradict those of {found.rival.game.game_id}")
    if stored and stored.official:
        return Result("refused", "official: the game has its official result")
    if is_future(snapshot.observed_at, now):
        return Result("refused", "future: the snapshot is dated in the future")
    # A mark that was made by a clock that ran ahead would otherwise freeze the game until that time came.
    if newest and snapshot.observed_at <= newest and not is_future(newest, now):
        return Result("reused") if snapshot.observed_at == newest else Result("refused", "older: a newer one was taken")
    if stored is None:
        return None
    # A postponed event lingers on its old week's scoreboard after the game has been given a new day.
    if state.status in CALLED_OFF and stored.game.gameday > state.gameday:
        return Result("refused", "rescheduled: the game has been given a later day")
    live = stored.live if stored.has_live_rows else None
    if live and live.status is Status.FINAL and state.status is Status.UNKNOWN:
        return Result("refused", "unknown_status: it does not take a live final back")
    if live and _goes_backwards(state, live) and snapshot.observed_at < live.as_of + _BELIEVED_AFTER:
        return Result("refused", f"backwards: it was {live.status}, and nothing has happened since")
    return None


def _goes_backwards(state: AnyState, live: AnyGame) -> bool:
    if state.status is Status.SCHEDULED:
        return live.status is not Status.DELAYED and state.gameday <= live.gameday and _has_begun(live)
    if live.status is not Status.FINAL or state.status is Status.FINAL or state.status in CALLED_OFF:
        return False
    # A final that was given too early is taken back by the next score or quarter.
    scored = (state.away_score or 0) > (live.away.score or 0) or (state.home_score or 0) > (live.home.score or 0)
    return not scored and len(state.home_periods) <= len(live.home.periods)


def _has_begun(live: AnyGame) -> bool:
    return live.status is not Status.UNKNOWN or live.home.score is not None


def final_of(state: AnyState, observed_at: datetime, game: GameIdentity) -> LiveFinal | None:
    """By the stored game's sides, which ESPN may have the other way round."""
    if state.status is not Status.FINAL or state.away_score is None or state.home_score is None:
        return None
    scores = (state.away_score, state.home_score)
    away, home = reversed(scores) if game.has_sides_reversed(state.away_team, state.home_team) else scores
    return LiveFinal(
        away_score=away, home_score=home, overtime=state.overtime, observed_at=observed_at, espn_id=state.espn_id
    )


def supersedes(final: LiveFinal, stored: LiveFinal | None, scheduled_event: str | None, now: datetime) -> bool:
    if is_future(final.observed_at, now):
        return False
    # Another event speaks over the stored one only if the schedule names it as this game.
    if stored and stored.espn_id not in (None, final.espn_id) and final.espn_id != scheduled_event:
        return False
    return stored is None or final.observed_at > stored.observed_at or is_future(stored.observed_at, now)
