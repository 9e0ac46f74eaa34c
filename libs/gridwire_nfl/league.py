"""The NFL, as the services know it."""

from datetime import timedelta

from gridwire_core.league import League, Shapes
from gridwire_nfl import checks, figures, handover, happenings, weeks
from gridwire_nfl.bounds import SCHEDULE_BOUNDS
from gridwire_nfl.identity import Identity
from gridwire_nfl.parts import Parts
from gridwire_schemas.corrections import Correction
from gridwire_schemas.games import Fixture, Game, GameSummary, Side, Situation
from gridwire_schemas.live import LiveSnapshot
from gridwire_schemas.observations import Sighting
from gridwire_schemas.units import GameUnit, ScheduleRow

NFL = League(
    name="nfl",
    provider="nflverse",
    shapes=Shapes(
        game=Game,
        summary=GameSummary,
        side=Side,
        situation=Situation,
        parts=Parts,
        unit=GameUnit,
        snapshot=LiveSnapshot,
        row=ScheduleRow,
        fixture=Fixture,
        sighting=Sighting,
        correction=Correction,
    ),
    identity=Identity.of,
    one_at_a_time="a team plays once a week",
    schedule_bounds=SCHEDULE_BOUNDS,
    other_live_tables=("inactives",),
    season_at=weeks.current_season,
    upstreams_chance=timedelta(days=7),
    settles_at=weeks.settles_at,
    with_figures=figures.with_figures,
    score_by_plays=figures.score_by_plays,
    points_by_lines=checks.points_by_lines,
    failed_checks=checks.failed_checks,
    warnings=checks.warnings,
    divergences=handover.divergences,
    period_of=happenings.period_of,
    happenings=happenings.happenings,
)
