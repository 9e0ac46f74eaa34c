"""What every benchmark is given, and how figures are printed."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median


@dataclass(frozen=True)
class Bench:
    data: Path
    files: Path
    rounds: int
    clients: int


def show(what: str, values: Sequence[float], unit: str = "") -> None:
    middle, least, most = (f"{value:,.0f}" if value >= 100 else f"{value:.2f}" for value in _spread(values))
    print(f"{what:<62} {middle:>7} {unit:<5} ({least} to {most})", flush=True)


def show_ratio(what: str, ours: Sequence[float], theirs: Sequence[float]) -> None:
    """Round by round, so that a slow minute on the machine falls on both sides."""
    show(what, [one / other for one, other in zip(ours, theirs, strict=True)], "x")


def _spread(values: Sequence[float]) -> tuple[float, float, float]:
    return median(values), min(values), max(values)
