import pytest

from gridwire_schemas import topics
from gridwire_simulator import nflverse


@pytest.fixture
async def observing(running):
    """Health keeps observations and writes no verdict, so that a test can sweep when it chooses."""
    await running.start("health", health_controller_write="disabled", health_sweep_seconds=3600)
    running.values["health_sweep_seconds"] = 1e-6
    return running


async def judged(world, **overrides):
    """Sweep, and give each game's state with the kinds of its findings."""
    await world.consumed("health", topics.OBSERVATIONS)
    await world.sweep(**overrides)
    rows = await world.sql("""
        select s.game_id, s.state, array(select distinct f ->> 'kind' from jsonb_array_elements(findings) f order by 1)
        from health.game_states s left join health.expected_games e using (game_id)
        left join health.verdicts v using (verdict_id)""")
    return {game_id: (state, *kinds) for game_id, state, kinds in rows}


@pytest.fixture
async def verified(observing, league):
    """A whole season is published and available."""
    await observing.release(nflverse.tables(league, league.matches))
    assert set((await judged(observing)).values()) == {("available",)}
    return observing
