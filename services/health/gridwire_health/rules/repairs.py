"""Which repairs to ask for. Leases, budgets and backoff keep a finding that cannot be mended from looping."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal
from uuid import UUID

from gridwire_core.ids import NewId
from gridwire_core.settings import Settings
from gridwire_health.rules.lanes import Heard
from gridwire_schemas.base import Lane, Model

LEASES = [timedelta(minutes=minutes) for minutes in (5, 20, 80, 320, 1440)]
# Only repairs that ran count, so that an upstream's outage cannot spend the budget.
ANSWERS_PER_EPISODE = 3
# Each costs the games lane six of GitHub's 60 anonymous requests an hour.
REQUESTS_PER_HOUR = 3


class Limitation(Model):
    """Something that the controller would do and cannot."""

    kind: Literal["clock_skew", "dispatch_off", "lane_disabled", "budget_spent"]
    detail: str


@dataclass(frozen=True)
class Need:
    game_id: str
    lane: Lane
    season: int
    episode: str
    """Changes when the game is published again, which begins a new budget."""


@dataclass(frozen=True)
class Lease:
    repair_id: UUID
    need: Need
    requested_at: datetime
    leased_until: datetime


def plan_repairs(
    settings: Settings,
    needs: Sequence[Need],
    leases: Sequence[Lease],
    receipts: Sequence[Heard],
    now: datetime,
    new_id: NewId,
) -> tuple[list[Lease], list[Limitation]]:
    """`receipts` are newest first."""
    attempts = defaultdict(list)
    for lease in sorted(leases, key=lambda lease: lease.requested_at):
        attempts[lease.need].append(lease)
    planned: list[Lease] = []
    limitations = []
    for lane in sorted({need.lane for need in needs}):
        answers = {r.repair_id for r in receipts if r.lane == lane and r.succeeded}
        wanted = [need for need in needs if need.lane == lane and _worth_trying(need, attempts[need], receipts, now)]
        due = [n for n in wanted if sum(lease.repair_id in answers for lease in attempts[n]) < ANSWERS_PER_EPISODE]
        if spent := len(wanted) - len(due):
            detail = f"{ANSWERS_PER_EPISODE} repairs by the {lane} lane have not mended {spent} game(s)"
            limitations.append(Limitation(kind="budget_spent", detail=detail))
        if due and (limitation := _limitation(settings, lane, leases, now)):
            limitations.append(limitation)
        else:
            repair_id = new_id()
            planned += [Lease(repair_id, n, now, now + LEASES[min(len(attempts[n]), len(LEASES) - 1)]) for n in due]
    return planned, limitations


def _worth_trying(need: Need, attempts: Sequence[Lease], receipts: Sequence[Heard], now: datetime) -> bool:
    if not attempts:
        return True
    if now < attempts[-1].leased_until:
        return False
    runs = [r for r in receipts if (r.lane, r.season) == (need.lane, need.season) and r.succeeded]
    answer = next((r for r in runs if r.repair_id == attempts[-1].repair_id), None)
    # The repair ran, and upstream has not changed since, so it has nothing better.
    return answer is None or answer.release_id != runs[0].release_id


def _limitation(settings: Settings, lane: Lane, leases: Sequence[Lease], now: datetime) -> Limitation | None:
    if settings.health_repairs != "enabled":
        return Limitation(
            kind="dispatch_off", detail=f"the {lane} lane is not asked: GRIDWIRE_HEALTH_REPAIRS is disabled"
        )
    if not settings.lane_enabled(lane):
        return Limitation(kind="lane_disabled", detail=f"repairs are on, and GRIDWIRE_{lane.upper()}_LANE is disabled")
    recent = {
        lease.repair_id for lease in leases if lease.need.lane == lane and now - lease.requested_at < timedelta(hours=1)
    }
    if len(recent) >= REQUESTS_PER_HOUR:
        return Limitation(
            kind="budget_spent", detail=f"the {lane} lane has been asked {len(recent)} times within the hour"
        )
    return None
