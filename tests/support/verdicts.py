from gridwire_schemas import topics


async def judged(world, **overrides):
    """Sweep, and give each game's state with the kinds of its findings."""
    await world.consumed("health", topics.OBSERVATIONS)
    await world.sweep(**overrides)
    rows = await world.sql("""
        select s.game_id, s.state, array(select distinct f ->> 'kind' from jsonb_array_elements(findings) f order by 1)
        from health.game_states s left join health.expected_games e using (game_id)
        left join health.verdicts v using (verdict_id)""")
    return {game_id: (state, *kinds) for game_id, state, kinds in rows}
