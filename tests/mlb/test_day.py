"""The demo's day of baseball, through the live lane and the games lane as services."""

from datetime import UTC, datetime, timedelta

from gridwire_local.simulator.mlb import MlbDay
from gridwire_schemas import topics
from tests.support.leagues import league_world, states_of
from tests.support.waiting import eventually

LIVE = "select status, away_score, home_score from mlb.situations where game_id = $1"
STORED = "select status, revision from mlb.games where game_id = $1"
# Just after New Year, the earlier days fall in two seasons.
MOST_GAMES = "select max(games) from (select sum(games) as games from mlb.batting_totals group by player_id) players"


async def test_the_day_is_shown_live_then_swapped_then_corrected(servers, upstream, tmp_path):
    day = MlbDay(upstream, datetime.now(UTC) - timedelta(minutes=2))
    game, suspended = day.corrected_game, day.extra_innings_game
    seasons = ",".join(map(str, day.seasons))
    async with league_world(servers, upstream, tmp_path, "mlb", mlb_seasons=seasons, **day.settings) as world:

        async def reaches(query, one, *expected):
            async def is_there():
                return await world.sql(query, one.game_id) == [expected]

            await eventually(is_there)

        await world.refresh(league="mlb")
        day.advance(0.5)
        await world.start("live_status", live_lane="enabled")
        await reaches(LIVE, game, "in_progress", *game.score)
        await reaches(STORED, day.postponed_game, "postponed", 0)
        assert await world.value("select count(*) from mlb.plays where game_id = $1", game.game_id) == game.shown
        assert await world.value(MOST_GAMES) == 3
        suspended.suspend(suspended.shown)
        await reaches(STORED, suspended, "postponed", 0)

        day.advance(1.4)
        played = [one for one in day.league.games.values() if one is not day.postponed_game]
        for one in (game, suspended, day.shortened_game, *day.doubleheader):
            await reaches(LIVE, one, "final", *one.score)
        await world.start("ingest_games", games_lane="enabled")
        for one in played:
            await reaches(STORED, one, "final", 1)
        day.advance(1.5)
        await reaches(STORED, game, "final", 2)

        states = await states_of(world, "mlb")
        assert {states[one.game_id] for one in played} == {"available"}
        assert await world.value("select count(*) from mlb.situations") == 0
        assert await world.value("select count(*) from mlb_ledger.attestations where kind = 'handover'") >= 5
        assert await world.value("select count(*) from mlb_ledger.live_finals where game_id = $1", game.game_id) == 1
        assert len(await world.events(topics.CORRECTIONS.of("mlb"))) == 1
