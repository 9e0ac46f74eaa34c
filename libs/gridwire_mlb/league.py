"""MLB, as the services know it."""

from datetime import timedelta

from gridwire_core.league import League, Shapes
from gridwire_mlb import checks, handover, happenings, seasons
from gridwire_mlb.bounds import SCHEDULE_BOUNDS
from gridwire_mlb.parts import MlbParts
from gridwire_schemas.mlb import MlbGame, MlbSide, MlbSituation, MlbSnapshot, MlbSummary, MlbUnit

MLB = League(
    name="mlb",
    provider="statsapi",
    shapes=Shapes(
        game=MlbGame,
        summary=MlbSummary,
        side=MlbSide,
        situation=MlbSituation,
        parts=MlbParts,
        unit=MlbUnit,
        snapshot=MlbSnapshot,
    ),
    # In the wild-card round.
    wins_of_a_series=2,
    schedule_bounds=SCHEDULE_BOUNDS,
    live_is_witness=False,
    season_at=seasons.season_at,
    upstreams_chance=timedelta(days=3),
    settles_at=seasons.settles_at,
    score_by_plays=checks.score_by_plays,
    points_by_lines=checks.points_by_lines,
    failed_checks=checks.failed_checks,
    warnings=checks.warnings,
    divergences=handover.divergences,
    period_of=happenings.period_of,
    happenings=happenings.happenings,
)
