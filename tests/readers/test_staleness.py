"""A game says `stale` whenever live is behind."""

from datetime import timedelta

from gridwire_core.clock import utc_now
from gridwire_local.simulator import espn, nflverse
from gridwire_local.simulator.league import League
from tests.support.live import observe


async def stale(world, game_id):
    """As the game, the list, the game's page and the board all have it."""
    game = await world.game(game_id)
    week = {"season": game["season"], "week": game["week"]}
    (listed,) = (await world.get("/v1/games", team=game["home"]["team"], **week))["items"]
    page, board = (await world.http.get(f"/games/{game_id}")).text, (await world.http.get("/", params=week)).text
    card = board.partition(f'href="/games/{game_id}"')[2].partition("</a>")[0]
    (answer,) = {game["stale"], listed["stale"], "<b>Live updates have" in page, "Feed delayed" in card}
    return answer


async def test_a_final_is_stale_unless_its_box_is_complete_and_so_is_a_game_from_the_future(running, today):
    match = today.week(1)[0]
    await running.release(nflverse.tables(today, []))
    await observe(running, espn.summary(match, len(match.snaps)))

    async def stale_with(fresh_until, as_of):
        await running.sql(f"update nfl.situations set fresh_until = {fresh_until}, as_of = {as_of}")
        return await stale(running, match.game_id)

    assert (await running.game(match.game_id))["status"] == "final"
    assert not await stale_with("'infinity'", "now() - interval '1 hour'")
    assert await stale_with("now() - interval '1 second'", "now() - interval '1 hour'")
    assert not await stale_with("now() + interval '5 minutes'", "now() + interval '4 minutes'")
    assert await stale_with("now() + interval '1 day'", "now() + interval '1 day'")


async def test_a_game_that_should_have_begun_is_stale_until_live_or_a_result_comes(running):
    kickoff = (utc_now() - timedelta(minutes=50)).replace(second=0, microsecond=0)
    league = League(season=kickoff.year, teams=4, weeks=2, first_kickoff=kickoff)
    late, next_week = league.week(1)[0], league.week(2)[0]
    await running.release(nflverse.tables(league, []))
    assert (await stale(running, late.game_id), await stale(running, next_week.game_id)) == (True, False)

    etag = (await running.http.get(f"/v1/games/{late.game_id}")).headers["etag"]
    await running.sql(
        "insert into health.lanes (lane, state, alarm, detail, since) values ('live', 'disabled', false, '', now())"
    )
    polled = await running.http.get(f"/v1/games/{late.game_id}", headers={"If-None-Match": etag})
    assert (polled.status_code, await stale(running, late.game_id)) == (200, False)
    await running.sql("update health.lanes set state = 'failing'")
    assert await stale(running, late.game_id)

    await observe(running, espn.summary(late, 5))
    assert not await stale(running, late.game_id)
    await running.release(nflverse.tables(league, league.week(1)))
    assert not await stale(running, late.game_id)
