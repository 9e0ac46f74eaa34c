"""A test's deployment of leagues beside the NFL."""

from contextlib import asynccontextmanager

from gridwire_schemas import topics
from tests.support.world import new_world

_URLS = ("nba_releases_api_url", "nba_espn_url", "mlb_api_url", "mlb_espn_url")


@asynccontextmanager
async def league_world(servers, upstream, folder, leagues, **values):
    """A publisher runs, and health keeps observations until a test sweeps. No upstream is outside this machine."""
    told = {"leagues": leagues, "seasons": None, "mlb_pause_seconds": 0, **dict.fromkeys(_URLS, upstream.url), **values}
    async with new_world(servers, upstream, folder, **told) as world:
        await world.start("publisher")
        await world.start("health", health_controller_write="disabled", health_sweep_seconds=3600)
        yield world


async def states_of(world, league):
    """Each game's state after a sweep."""
    await world.consumed("health", topics.OBSERVATIONS.of(league))
    await world.sweep(league=league, health_sweep_seconds=600)
    return dict(await world.sql(f"select game_id, state from {league}_health.game_states where superseded_by is null"))
