"""Running a candidate decoder beside the one in use. Nothing that it returns is ever published."""

import asyncio
import copy
import hashlib
import json
import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from gridwire_schemas.pilots import Comparison, PromotionGate, Trial

Decoder = Callable[[Any], Any]

PATIENCE_SECONDS = 2.0
# The least of a few runs leaves out the pauses that the rest of the process causes.
_RUNS = 5


@dataclass(frozen=True)
class Pilot:
    name: str
    baseline: Decoder
    candidate: Decoder
    candidate_version: int
    """Raise it with any change to either decoder or to the gate. The evidence then starts again."""
    gate: PromotionGate


@dataclass(frozen=True)
class _Result:
    value: Any
    """None if the decoder raised."""
    trial: Trial


class Shadow:
    def __init__(self, pilot: Pilot) -> None:
        self._pilot = pilot
        self._threads: dict[Decoder, threading.Thread] = {}

    async def compare(
        self, provider_event: str, captured: Any, canonical: Callable[[Any], Hashable], now: datetime
    ) -> Comparison:
        """`canonical` gives what would be stored for a decoder's result, which is None where it raised."""
        pilot = self._pilot
        baseline, candidate = await self._try(pilot.baseline, captured), await self._try(pilot.candidate, captured)
        identity = json.dumps([pilot.name, pilot.candidate_version, provider_event, captured], sort_keys=True)
        return Comparison(
            comparison_id=hashlib.sha256(identity.encode()).hexdigest()[:12],
            pilot=pilot.name,
            candidate_version=pilot.candidate_version,
            gate=pilot.gate,
            provider_event=provider_event,
            compared_at=now,
            agrees=baseline.trial.outcome == candidate.trial.outcome,
            affects_canonical=canonical(baseline.value) != canonical(candidate.value),
            baseline=baseline.trial,
            candidate=candidate.trial,
        )

    async def _try(self, decode: Decoder, captured: Any) -> _Result:
        """On a daemon thread, and never on two, so a decoder that hangs holds up neither the lane nor its exit."""
        trial = Trial(outcome="timed out", failed=True, seconds=PATIENCE_SECONDS, cpu_seconds=PATIENCE_SECONDS)
        hung = _Result(None, trial)
        if (earlier := self._threads.get(decode)) and earlier.is_alive():
            return hung
        done: Future[_Result] = Future()
        done.set_running_or_notify_cancel()
        thread = threading.Thread(target=lambda: done.set_result(_measure(decode, captured)), daemon=True)
        thread.start()
        try:
            return await asyncio.wait_for(asyncio.wrap_future(done), PATIENCE_SECONDS)
        except TimeoutError:
            self._threads[decode] = thread
            return hung


def _measure(decode: Decoder, captured: Any) -> _Result:
    seconds, cpu_seconds = [], []
    for _ in range(_RUNS):
        own_copy = copy.deepcopy(captured)
        started, cpu_started = time.perf_counter(), time.thread_time()
        try:
            value, error = decode(own_copy), None
        except Exception as raised:
            value, error = None, raised
        cpu_seconds.append(time.thread_time() - cpu_started)
        seconds.append(time.perf_counter() - started)
    outcome = f"raised {type(error).__name__}" if error else ascii(value)[:1000]
    return _Result(
        value, Trial(outcome=outcome, failed=bool(error), seconds=min(seconds), cpu_seconds=min(cpu_seconds))
    )
