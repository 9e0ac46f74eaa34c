"""Where MLB's data comes from."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from gridwire_core.feeds.transport import open_transport
from gridwire_core.releases.feeds import Feeds, Upstream
from gridwire_core.releases.sources import Source
from gridwire_core.service import Runtime
from gridwire_mlb.league import MLB
from gridwire_mlb.live import MlbDayFeed
from gridwire_mlb.official.api_source import ApiSource
from gridwire_mlb.official.folder_source import FolderSource
from gridwire_mlb.official.lane import GamesLane
from gridwire_mlb.statsapi.client import StatsApi

TERMS = (
    "MLB's terms allow only personal use of its data, neither commercial nor in bulk, without its written permission: "
    "see http://gdx.mlb.com/components/copyright.txt. Gridwire asks slowly, and fetches games only from the day that "
    "MLB is switched on, unless you name seasons."
)


@asynccontextmanager
async def open_source(runtime: Runtime, as_of: datetime | None) -> AsyncIterator[Source]:
    settings = runtime.settings.of_league(MLB.name)
    with TemporaryDirectory(prefix="gridwire-") as store:
        if settings.folder:
            yield FolderSource(settings.folder, as_of, Path(store))
            return
        async with open_transport(settings) as transport:
            yield ApiSource(runtime, StatsApi(transport, settings.mlb_api_url, settings.mlb_pause_seconds), Path(store))


FEEDS = Feeds(official={"games": Upstream(GamesLane(), open_source)}, live=MlbDayFeed, terms=TERMS)
