"""Upstreams that repeat a game, drop one, or break one off."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from gridwire_local.simulator import nba
from gridwire_local.simulator.mlb import MlbLeague
from gridwire_schemas import topics
from gridwire_schemas.leagues import POSTSEASON
from tests.support.leagues import league_world, states_of
from tests.support.waiting import eventually

DAY = timedelta(days=1)
PLAYOFFS = datetime(2025, 5, 1, 23, tzinfo=UTC)


@pytest.fixture
def served(upstream):
    return nba.NbaUpstream(upstream)


@pytest.fixture
async def world(servers, upstream, served, tmp_path):
    async with league_world(servers, upstream, tmp_path, "nba", **served.settings) as made:
        yield made


async def release(world, served, tables):
    served.release(tables)
    return await world.refresh(league="nba", nba_seasons=str(tables.season))


async def test_a_result_that_comes_again_on_another_day_is_in_doubt_until_one_is_withdrawn(world, served):
    league = nba.League(teams=2, days=2)
    real, rematch = league.matches
    tables = nba.tables(league, league.matches)
    for dataset, rows in tables.rows.items():
        moved = {"date": f"{real.tip_off + 5 * DAY:%Y-%m-%dT%H:%MZ}"} if dataset == "schedule" else {}
        rows += [row | moved | {"game_id": "7"} for row in tables.of(dataset, real.game_id)]
    await release(world, served, tables)
    assert await states_of(world, "nba") == {
        real.game_id: "incomplete",
        "7": "incomplete",
        rematch.game_id: "available",
    }

    done = await world.command("withdraw", "7", "--reason", "a copy")

    assert done.stdout.strip() == f"Withdrew 7 in favour of {real.game_id}.", done.stderr
    await release(world, served, tables)
    assert await states_of(world, "nba") == dict.fromkeys((real.game_id, rematch.game_id), "available")
    assert await world.sql("select distinct wins + losses from nba.standings") == [(2,)]


async def test_a_ballgame_that_comes_again_as_its_own_doubleheader_is_in_doubt(servers, upstream, tmp_path):
    mlb = MlbLeague(upstream)
    real, second = mlb.add(PLAYOFFS), mlb.add(PLAYOFFS + DAY)
    real.finish()
    second.finish()
    mlb.games["7"] = replace(real, game_id="7", number=2)
    async with league_world(servers, upstream, tmp_path, "mlb", mlb_seasons="2025", **mlb.settings) as world:
        await world.refresh(league="mlb")
        states = await states_of(world, "mlb")
    assert states == {real.game_id: "incomplete", "7": "incomplete", second.game_id: "available"}


async def test_a_scoreboard_does_not_bring_back_a_game_that_was_withdrawn(world, served):
    league = nba.League(teams=2, days=1, first_tip_off=datetime.now(UTC).replace(second=0, microsecond=0))
    (real,) = league.matches
    copy = league.add(real.away, real.home, real.tip_off)
    await release(world, served, nba.tables(league, []))
    done = await world.command("withdraw", copy.game_id, "--reason", "a copy")
    assert done.returncode == 0, done.stderr

    served.show(copy, 20)
    await world.start("live_status", live_lane="enabled", nba_seasons=str(league.season))
    await eventually(lambda: world.value("select count(*) from nba_ledger.runs where lane = 'live'"))
    await world.consumed("publisher", topics.INGEST_LIVE.of("nba"))

    assert await world.value("select superseded_by from nba.games where game_id = $1", copy.game_id) == real.game_id
    assert await world.sql("select * from nba.situations") == []


@pytest.mark.parametrize(("wins", "status", "state"), [(4, "canceled", "pending"), (3, "scheduled", "incomplete")])
async def test_a_playoff_game_that_is_dropped_is_canceled_only_once_its_series_is_decided(
    world, served, wins, status, state
):
    league = nba.League(teams=2, days=1, first_tip_off=PLAYOFFS - 30 * DAY)
    one, other = league.clubs
    games = [league.add(one, other, PLAYOFFS + day * DAY, POSTSEASON) for day in range(25)]
    *won, dropped = [game for game in games if game.score(one) > game.score(other)][: wins + 1]
    league.matches = [*won, dropped]
    await release(world, served, nba.tables(league, won[:-1]))
    league.matches = won

    receipt = await release(world, served, nba.tables(league, won))

    assert await world.value("select status from nba.games where game_id = $1", dropped.game_id) == status
    assert (await world.events(topics.GAMES.of("nba"), dropped.game_id))[-1].status == status
    assert (await states_of(world, "nba"))[dropped.game_id] == state
    assert [held.unit for held in receipt.held] == ([] if status == "canceled" else [dropped.game_id])


async def test_a_suspended_games_moments_stand_and_none_is_told_twice(three):
    world, game = three.world, three.ballgame
    await world.refresh(league="mlb")
    await world.start("live_status", live_lane="enabled")

    async def shows(status):
        query = "select coalesce(s.status, g.status) = $1 from mlb.games g left join mlb.situations s using (game_id)"
        await eventually(lambda: world.value(query, status))

    game.show(30)
    await shows("in_progress")
    game.suspend(30)
    await shows("postponed")
    await world.refresh(league="mlb")
    game.code = "P"
    await shows("scheduled")
    game.show(50)
    await shows("in_progress")
    game.finish()
    await shows("final")
    await world.refresh(league="mlb")

    told = [one for topic in (topics.LIVE_MOMENTS, topics.MOMENTS) for one in await world.events(topic.of("mlb"))]
    told.sort(key=lambda one: one.sequence)
    assert [one.kind for one in told] == ["kickoff", *["period_end"] * 8, "final", "official"]
    assert await states_of(world, "mlb") == {game.game_id: "available"}
