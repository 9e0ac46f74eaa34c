"""Whether a candidate decoder has earned its promotion. Missing evidence has earned nothing."""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import timedelta
from statistics import fmean
from typing import Literal

from gridwire_schemas.pilots import Comparison, PromotionGate, Trial


@dataclass(frozen=True)
class Criterion:
    name: str
    figure: float | None
    """None where there is no evidence."""
    bound: Literal["at least", "at most"]
    limit: float | None
    met: bool


@dataclass(frozen=True)
class Report:
    decision: Literal["promote", "not yet"]
    comparisons: int
    criteria: list[Criterion]
    unexplained: list[Comparison]


def assess(gate: PromotionGate, comparisons: Sequence[Comparison], explained: Collection[str]) -> Report:
    # An input that neither side can read shows nothing of the candidate.
    comparisons = [one for one in comparisons if not (one.baseline.failed and one.candidate.failed)]
    moments = [one.compared_at for one in comparisons]
    unexplained = [one for one in comparisons if one.affects_canonical and one.comparison_id not in explained]
    criteria = [
        _at_least("days", (max(moments) - min(moments)) / timedelta(days=1) if moments else None, gate.days),
        _at_least("provider_events", len({one.provider_event for one in comparisons}), gate.provider_events),
        _at_least("parity", fmean(one.agrees for one in comparisons) if comparisons else None, gate.parity),
        _at_most("unexplained_disagreements", len(unexplained) if comparisons else None, 0),
        _no_regression("p95_seconds", gate, comparisons, lambda trials: _p95([t.seconds for t in trials])),
        _no_regression("mean_cpu_seconds", gate, comparisons, lambda trials: fmean(t.cpu_seconds for t in trials)),
    ]
    decision: Literal["promote", "not yet"] = "promote" if all(one.met for one in criteria) else "not yet"
    return Report(decision, len(comparisons), criteria, sorted(unexplained, key=lambda one: one.compared_at))


def _at_least(name: str, figure: float | None, limit: float) -> Criterion:
    return Criterion(name, figure, "at least", limit, figure is not None and figure >= limit)


def _at_most(name: str, figure: float | None, limit: float | None) -> Criterion:
    return Criterion(name, figure, "at most", limit, figure is not None and limit is not None and figure <= limit)


def _no_regression(
    name: str, gate: PromotionGate, comparisons: Sequence[Comparison], measure: Callable[[list[Trial]], float]
) -> Criterion:
    if not comparisons:
        return _at_most(name, None, None)
    allowed = measure([one.baseline for one in comparisons]) * (1 + gate.tolerance) + gate.noise_seconds
    return _at_most(name, measure([one.candidate for one in comparisons]), allowed)


def _p95(values: Sequence[float]) -> float:
    return sorted(values)[math.ceil(0.95 * len(values)) - 1]
