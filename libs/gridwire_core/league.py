"""What a league tells the services. The gate, the lock, the fence, the swap and the verdicts are theirs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Generic, TypeVar

from gridwire_core.parts import Bounds, Part
from gridwire_schemas.attestations import Check, Score
from gridwire_schemas.units import LeftOut

Game = TypeVar("Game")
ScheduleRow = TypeVar("ScheduleRow")


@dataclass(frozen=True, kw_only=True)
class League(Generic[Game, ScheduleRow]):
    parts: Sequence[Part]
    schedule_bounds: Bounds

    season_at: Callable[[datetime], int]
    """The season that is followed when none is named."""
    upstreams_chance: timedelta
    """How long after a game's start a result that fails a check is held. Then it is published, and says so."""
    settles_at: Callable[[Game], datetime]
    """Stats that are built from then on have had the league's corrections."""

    with_figures: Callable[[Game, ScheduleRow, bool | None], tuple[Game, list[str]]]
    """Gives a result what follows from its parts, and names what that contradicted. It is told of a live overtime."""
    score_by_plays: Callable[[Game], Score | None]
    """The score that a result's plays reach, whatever the schedule says."""
    score_by_lines: Callable[[Game], Score | None]
    """The points in its lines, which may fall short of its score."""
    failed_checks: Callable[[Game, bool, Sequence[LeftOut]], list[Check]]
    """Those that hold a result back. It is told whether plays are expected, and which rows were left out."""
    warnings: Callable[[Game], list[Check]]
    divergences: Callable[[Game, Game], list[Check]]
    """Between the live game's parts and the official one's."""
