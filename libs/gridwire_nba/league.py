"""The NBA, as the services know it."""

from datetime import timedelta

from gridwire_core.league import League, Shapes
from gridwire_nba import checks, handover, happenings, seasons
from gridwire_nba.parts import Parts
from gridwire_schemas.nba import NbaGame, NbaSide, NbaSituation, NbaSnapshot, NbaSummary, NbaUnit

NBA = League(
    name="nba",
    provider="sportsdataverse",
    shapes=Shapes(
        game=NbaGame,
        summary=NbaSummary,
        side=NbaSide,
        situation=NbaSituation,
        parts=Parts,
        unit=NbaUnit,
        snapshot=NbaSnapshot,
    ),
    wins_of_a_series=4,
    schedule_bounds={},
    season_at=seasons.current_season,
    # The files are rebuilt daily, so upstream has had three tries.
    upstreams_chance=timedelta(days=3),
    settles_at=seasons.settles_at,
    with_figures=checks.with_periods,
    failed_checks=checks.failed_checks,
    warnings=checks.warnings,
    divergences=handover.divergences,
    period_of=happenings.period_of,
    happenings=happenings.happenings,
)
