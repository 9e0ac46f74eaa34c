"""The NFL, as the services know it."""

from datetime import timedelta

from gridwire_core.league import League
from gridwire_nfl import checks, figures, handover, weeks
from gridwire_nfl.bounds import SCHEDULE_BOUNDS
from gridwire_nfl.parts import PARTS
from gridwire_schemas.games import Game
from gridwire_schemas.units import ScheduleRow

NFL = League[Game, ScheduleRow](
    parts=PARTS,
    schedule_bounds=SCHEDULE_BOUNDS,
    season_at=weeks.current_season,
    upstreams_chance=timedelta(days=7),
    settles_at=weeks.settles_at,
    with_figures=figures.with_figures,
    score_by_plays=figures.score_by_plays,
    score_by_lines=checks.score_by_lines,
    failed_checks=checks.failed_checks,
    warnings=checks.warnings,
    divergences=handover.divergences,
)
