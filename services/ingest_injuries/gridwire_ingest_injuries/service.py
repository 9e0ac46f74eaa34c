"""The injuries lane as a service."""

from gridwire_core.releases.scheduler import serve_lane
from gridwire_core.service import Runtime
from gridwire_nfl.datasets import INJURIES


async def serve(runtime: Runtime) -> None:
    await serve_lane(runtime, INJURIES)
