from datetime import timedelta

from gridwire_core.clock import utc_now
from gridwire_local.simulator import nflverse
from gridwire_local.simulator.feeds import Reply
from gridwire_local.simulator.league import League
from gridwire_schemas import topics
from gridwire_schemas.releases import Reason
from tests.support.runs import recorded_run
from tests.support.waiting import eventually


def listings(upstream):
    return sum("/github/" in path for path, _ in upstream.requests)


async def receipts(world, count):
    await eventually(lambda: world.value("select count(receipt) >= $1 from ledger.runs", count))
    return await world.events(topics.RECEIPTS)


async def test_a_lane_that_is_not_enabled_asks_for_nothing(running, tables):
    running.upstream.release(tables)
    await running.start("ingest_games")
    await running.start("ingest_injuries", injuries_lane="enabled")

    assert [receipt.lane for receipt in await receipts(running, 1)] == ["injuries"]
    assert not [path for path, _ in running.upstream.requests if "injuries" not in path]


async def test_a_lane_runs_when_the_listing_moves_and_daily_whatever_changed(running, league, tables):
    ahead = [timedelta(0)]
    running.upstream.release(tables)
    await running.start("ingest_games", games_lane="enabled", clock=lambda: utc_now() + ahead[0])
    await eventually(lambda: listings(running.upstream) >= 18)
    assert len(await receipts(running, 1)) == 1

    tables.rows["schedule"][-1]["spread_line"] = 20
    running.upstream.release(tables)
    await receipts(running, 2)
    ahead[0] = timedelta(days=1)

    assert [receipt.outcome for receipt in await receipts(running, 3)] == ["advanced", "advanced", "unchanged"]


async def test_a_lane_that_was_down_for_weeks_catches_up_with_games_added_meanwhile(running, league, tables):
    await running.release(tables)
    later = nflverse.tables(league, league.matches)
    playoff = later.rows["schedule"][0] | {"week": 19, "game_type": "WC", "gameday": "2026-01-10"}
    playoff |= {"game_id": playoff["game_id"].replace("_01_", "_19_"), "away_score": None, "home_score": None}
    later.rows["schedule"].append(playoff)
    running.upstream.release(later)

    await running.start("ingest_games", games_lane="enabled")

    counts = (await receipts(running, 2))[-1].counts
    assert (counts.inserted, counts.replaced, counts.held) == (1, 4, 0)


async def test_a_lane_recovers_by_itself_after_a_failure(running, tables):
    running.upstream.release(tables)
    running.upstream.overrides["/github/"] = Reply(503)
    await running.start("ingest_games", games_lane="enabled")
    assert (await receipts(running, 1))[0].reason is Reason.UNREACHABLE

    running.upstream.overrides.clear()

    await eventually(lambda: running.value("select count(*) = 6 from nfl.games"))


async def test_a_backfill_of_27_seasons_makes_one_listing_request_for_each_tag(running):
    leagues = [League(season=season, teams=2, weeks=1) for season in range(1999, 2026)]
    schedule = []
    for league in leagues:
        tables = nflverse.tables(league, league.matches)
        schedule += tables.rows["schedule"]
        tables.rows["schedule"] = schedule
        running.upstream.release(tables, utc_now())

    await running.refresh(seasons="1999-2025", github_token="a-secret-token")

    authorised = {path.split("/")[1] for path, headers in running.upstream.requests if "authorization" in headers}
    assert await running.value("select count(*) from nfl.games where status = 'final'") == 27
    assert listings(running.upstream) == 6
    assert authorised == {"github"}


async def test_a_run_that_never_closes_times_out_as_failed(world, tables, tmp_path):
    await world.start("publisher", run_timeout_seconds=0.5)

    await world.send(*(await recorded_run(tables, tmp_path, None))[:-2])

    (receipt,) = await receipts(world, 1)
    assert (receipt.outcome, receipt.reason) == ("failed", Reason.TIMED_OUT)
