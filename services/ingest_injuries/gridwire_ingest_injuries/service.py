"""The injuries lane as a service."""

from gridwire_core.releases.feeds import Upstream
from gridwire_core.releases.scheduler import serve_lanes
from gridwire_core.service import Runtime
from gridwire_core.settings import Settings
from gridwire_leagues.feeds import feeds_of
from gridwire_nfl.datasets import INJURIES
from gridwire_schemas.base import NFL


def upstream_of(settings: Settings) -> Upstream:
    return Upstream(INJURIES) if settings.league == NFL else feeds_of(settings.league).official["injuries"]


async def serve(runtime: Runtime) -> None:
    await serve_lanes(runtime, "injuries", upstream_of)
