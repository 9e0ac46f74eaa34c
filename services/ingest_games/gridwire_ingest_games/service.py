"""The games lane as a service."""

from gridwire_core.releases.scheduler import serve_lane
from gridwire_core.service import Runtime
from gridwire_ingest_games.lane import GamesLane


async def serve(runtime: Runtime) -> None:
    await serve_lane(runtime, GamesLane.of(runtime.settings))
