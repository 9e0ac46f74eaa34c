"""Whether a lane is keeping its schedule."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

from gridwire_core.clock import next_occurrence
from gridwire_core.settings import Settings
from gridwire_schemas.base import NFL, TABLE_LANES, lane_label
from gridwire_schemas.health import LaneHealth, LaneReport, LaneState
from gridwire_schemas.releases import Reason

FAILURES_BEFORE_ALARM = 3


@dataclass(frozen=True)
class Heard:
    """The gist of a receipt."""

    lane: str
    season: int
    issued_at: datetime
    succeeded: bool
    reason: str | None = None
    release_id: str | None = None
    repair_id: UUID | None = None


def receipt_due(settings: Settings, lane: str, after: datetime) -> datetime:
    if lane == "live":
        scheduled = after + timedelta(seconds=max(settings.live_idle_seconds, settings.live_poll_seconds))
    else:
        scheduled = next_occurrence(settings.lane_schedule(lane), after)
    return scheduled + timedelta(seconds=settings.health_grace_seconds)


def lane_health(
    settings: Settings,
    lane: str,
    receipts: Sequence[Heard],
    seasons_begun: Collection[int],
    before: LaneReport | None,
    now: datetime,
) -> LaneReport:
    """`receipts` are the lane's own, newest first."""

    def health(state: LaneState, alarm: bool, detail: str) -> LaneReport:
        since = before.since if before and before.state == state else now
        kind = LaneReport if lane in TABLE_LANES else LaneHealth
        return kind(lane=lane, state=state, alarm=alarm, detail=detail, since=since)

    if not settings.lane_enabled(lane):
        return health("disabled", False, "it is switched off")
    if not receipts:
        # A lane runs as soon as it starts, so its first receipt has only the grace.
        waited = now - health("never_heard", False, "").since
        return health(
            "never_heard", waited.total_seconds() > settings.health_grace_seconds, "it has never had a receipt"
        )
    if now > receipt_due(settings, lane, receipts[0].issued_at):
        return health("silent", True, f"its last receipt was at {receipts[0].issued_at:%Y-%m-%d %H:%M} UTC")
    if failing := _failing_season(settings, receipts, seasons_begun, now):
        return health("failing", True, f"its runs for {failing.season} keep failing ({failing.reason})")
    if all(_is_not_in_the_folder(settings, receipt) for receipt in receipts):
        return health("ok", False, "the folder has no file for it")
    return health("ok", False, "it is on schedule")


def _is_not_in_the_folder(settings: Settings, receipt: Heard) -> bool:
    """A folder holds whichever tables its owner wants."""
    is_optional = receipt.lane in TABLE_LANES or (receipt.lane == "injuries" and settings.league != NFL)
    return is_optional and receipt.reason == Reason.NOT_FOUND and settings.folder is not None


def _failing_season(
    settings: Settings, receipts: Sequence[Heard], begun: Collection[int], now: datetime
) -> Heard | None:
    by_season = defaultdict(list)
    for receipt in receipts:
        by_season[receipt.season].append(receipt)
    for season, (newest, *earlier) in by_season.items():
        streak = [newest, *earlier][:FAILURES_BEFORE_ALARM]
        # A season's table file does not exist before the season does.
        too_early = newest.lane not in ("games", "live") and newest.reason == Reason.NOT_FOUND and season not in begun
        still_running = now <= receipt_due(settings, newest.lane, newest.issued_at)
        if (
            len(streak) == FAILURES_BEFORE_ALARM
            and not any(r.succeeded for r in streak)
            and still_running
            and not too_early
            and not _is_not_in_the_folder(settings, newest)
        ):
            return newest
    return None


def notice(league: str, before: LaneReport | None, after: LaneReport) -> str | None:
    """Once when an alarm is raised, and once when it clears."""
    if after.alarm == bool(before and before.alarm):
        return None
    what = "alarm" if after.alarm else "alarm cleared"
    return f"Gridwire {what} on the {lane_label(league, after.lane)} lane: {after.detail}."
