"""The games lane as a service."""

import structlog

from gridwire_core.releases.feeds import Upstream
from gridwire_core.releases.scheduler import serve_lanes
from gridwire_core.service import Runtime
from gridwire_core.settings import Settings
from gridwire_ingest_games.lane import GamesLane
from gridwire_leagues.feeds import feeds_of
from gridwire_schemas.base import NFL

log = structlog.get_logger()


def upstream_of(settings: Settings) -> Upstream:
    if settings.league == NFL:
        return Upstream(GamesLane.of(settings))
    if (feeds := feeds_of(settings.league)).terms:
        log.warning("league.terms", league=settings.league, terms=feeds.terms)
    return feeds.official["games"]


async def serve(runtime: Runtime) -> None:
    await serve_lanes(runtime, "games", upstream_of)
