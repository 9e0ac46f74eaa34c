"""The outcome of one check."""

from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum

from gridwire_health.controller import CLOCKS_MAY_DIFFER


class State(StrEnum):
    OK = "ok"
    SKIPPED = "skipped"
    WARNING = "warning"
    FAULT = "fault"


@dataclass(frozen=True)
class Check:
    name: str
    state: State
    detail: str
    advice: str | None = None


def judged(name: str, detail: str, sound: bool, advice: str, otherwise: State = State.FAULT) -> Check:
    return Check(name, State.OK, detail) if sound else Check(name, otherwise, detail, advice)


def clock_check(name: str, whose: str, ahead: timedelta) -> Check:
    seconds = ahead.total_seconds()
    detail = f"this clock is {abs(seconds):.0f} s {'ahead of' if seconds >= 0 else 'behind'} {whose}"
    advice = "Synchronise the clocks, with NTP. With a wrong one, releases are refused and no game is available."
    return judged(name, detail, abs(ahead) <= CLOCKS_MAY_DIFFER, advice)
