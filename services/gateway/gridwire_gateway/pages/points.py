"""Fantasy points on the pages, which are a preset's and so count a kicker's kicks."""

from typing import get_args

from gridwire_schemas.scoring import Preset, Scorer
from gridwire_schemas.stats import PlayerLine

USUAL_SCORING: Preset = "ppr"
SCORINGS: dict[Preset, str] = {"ppr": "PPR", "half_ppr": "Half PPR", "standard": "Standard"}

_SCORERS = {preset: Scorer(preset) for preset in get_args(Preset)}


def points_of(line: PlayerLine, scoring: Preset) -> float | None:
    """A preset only weighs stats, so it scores a season's totals as it does a game's line."""
    scored = _SCORERS[scoring].player(line)
    return None if scored.unknown and not scored.by_stat else scored.points
