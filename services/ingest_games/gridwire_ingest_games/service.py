"""The games lane as a service."""

from gridwire_ingest_games.lane import GamesLane
from gridwire_releases.scheduling import serve_lane
from gridwire_runtime.service import Runtime


async def serve(runtime: Runtime) -> None:
    await serve_lane(runtime, GamesLane(plays=runtime.settings.plays == "enabled"))
