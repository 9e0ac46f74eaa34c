"""New games are committed a batch at a time, and no game pays for another's fault."""

import asyncio

import pytest

from gridwire_local.simulator import nflverse
from gridwire_local.simulator.league import League
from gridwire_publisher.batches import BATCH_GAMES
from gridwire_schemas import topics
from tests.support.data import day
from tests.support.lies import swapped, with_both
from tests.support.runs import receipts_after, recorded_run

TRANSACTIONS = "select count(distinct xmin::text) from nfl.games"
REFUSE = """
    create function public.refuse() returns trigger language plpgsql as $$
    begin raise exception 'not this one' using errcode = 'check_violation'; end $$;
    create trigger refuse before insert on nfl.drives
    for each row when (new.game_id = '{}') execute function public.refuse()
"""


@pytest.fixture
def season():
    league = League(teams=16, weeks=4)
    return nflverse.tables(league, league.matches)


async def publish(world, tables):
    """The whole run waits in Kafka, as in a backfill."""
    await world.send(*await recorded_run(tables, world.folder, day("10-10")))
    await world.start("publisher")
    (receipt,) = await receipts_after(world, [])
    return receipt


async def test_a_backfill_takes_few_transactions_and_no_reader_sees_half_a_game(world, season):
    halves = """
        select count(*) from nfl.games g where not exists (select from nfl.plays p where p.game_id = g.game_id)
            or not exists (select from nfl.player_game_stats s where s.game_id = g.game_id)"""
    loading, seen = asyncio.create_task(publish(world, season)), set()
    async with world.connection("reader") as reader:
        while not loading.done():
            seen.add(await reader.fetchval(halves))

    games = len(season.rows["schedule"])
    assert (seen, loading.result().counts.inserted) == ({0}, games)
    assert games / BATCH_GAMES <= await world.value(TRANSACTIONS) <= games / 4
    assert len(await world.events(topics.GAMES)) == games


async def test_a_game_that_the_database_refuses_blocks_no_other_of_its_batch(world, season):
    bad = season.rows["schedule"][5]["game_id"]
    async with world.connection() as connection:
        await connection.execute(REFUSE.format(bad))

    receipt = await publish(world, season)

    others = {row["game_id"] for row in season.rows["schedule"]} - {bad}
    assert [(held.unit, held.reason) for held in receipt.held] == [(bad, "malformed: not this one")]
    assert sorted(game.game_id for game in await world.events(topics.GAMES)) == sorted(others)
    assert {game_id for (game_id,) in await world.sql("select game_id from nfl.plays")} == others


async def test_a_game_and_its_duplicate_in_one_batch_are_not_both_published(world):
    league = League(teams=8, weeks=1)
    tables, game_id = nflverse.tables(league, league.matches), league.matches[0].game_id
    other, twin = swapped(tables, game_id)

    receipt = await publish(world, with_both(tables, other, twin))

    assert [(held.unit, "a team plays once a week" in held.reason) for held in receipt.held] in (
        [(twin, True)],
        [(game_id, True)],
    )
    assert await world.value("select count(*) from nfl.games") == len(league.matches)
