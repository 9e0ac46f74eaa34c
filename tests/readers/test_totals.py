"""Totals come from memory, and are never stale."""

from gridwire_gateway import totals
from gridwire_local.simulator import nflverse

SUMMED = """select rank() over (order by {0} desc nulls last), player_id, {0} from nfl.player_season_totals
    where season = 2025 and season_type = 'REG' order by 1, 2"""


async def served(world, sort="rushing_yards"):
    """The gateway's totals, which must be what the database adds up at this moment."""
    items = (await world.get("/v1/totals", sort=sort, limit=1000))["items"]
    rows = [(total["rank"], total["player_id"], total[sort]) for total in items]
    assert rows == await world.sql(SUMMED.format(sort), login="reader")
    return rows


async def test_a_season_is_added_up_once_until_a_result_changes(world, league, tables, monkeypatch):
    sums, read_season = [], totals._read_season
    monkeypatch.setattr(totals, "_read_season", lambda *given: sums.append(1) or read_season(*given))
    await world.start("publisher", "gateway")
    await world.release(tables)

    first = await served(world)
    for sort in ("fantasy_points", "fg_long", "def_sacks", "games"):
        await served(world, sort)
    assert len(sums) == 1

    tables.correct_rushing(league.week(1)[0].game_id, 3)
    await world.release(tables)
    corrected = await served(world)
    await world.release(nflverse.tables(league, league.matches))
    assert first != corrected != await served(world)


async def test_totals_follow_a_withdrawal_and_a_restore(season, league):
    game_id = league.week(1)[0].game_id
    whole = await served(season)
    await season.sql("create table saved_games as table nfl.games")
    await season.sql("create table saved_lines as table nfl.player_game_stats")

    await season.sql("delete from nfl.player_game_stats where game_id = $1", game_id)
    await season.sql(
        """update nfl.games set status = 'postponed', superseded_by = $2, revision = 0, publication_id = null,
            away_score = null, home_score = null, version = version + 1 where game_id = $1""",
        game_id,
        league.week(1)[1].game_id,
    )
    assert await served(season) != whole

    await season.sql("insert into nfl.player_game_stats select * from saved_lines where game_id = $1", game_id)
    columns = "status, superseded_by, revision, publication_id, away_score, home_score, version"
    await season.sql(
        f"update nfl.games g set ({columns}) = (select {columns} from saved_games where game_id = g.game_id)"
    )
    assert await served(season) == whole


async def test_incomplete_games_are_current_though_no_result_has_changed(running, today):
    await running.release(nflverse.tables(today, today.week(1)))
    overdue = today.week(2)[0].game_id

    async def doubted():
        return {game for total in (await running.get("/v1/totals"))["items"] for game in total["incomplete_games"]}

    assert await doubted() == set()
    await running.sql("update nfl.games set kickoff = now() - interval '2 days' where game_id = $1", overdue)
    assert await doubted() == {overdue}


async def test_an_absurd_stored_figure_makes_its_own_total_unknown_and_no_other(season):
    await season.sql(
        """update nfl.player_game_stats set fantasy_points = 1e308, fantasy_points_ppr = -1e308, def_sacks = 1e308
        where player_id = '99-0000100'"""
    )

    for season_type in ("REG", "ALL"):
        *others, absurd = (await season.get("/v1/totals", season_type=season_type, limit=1000))["items"]
        assert (absurd["player_id"], absurd["games"]) == ("99-0000100", 3)
        assert [absurd[stat] for stat in ("fantasy_points", "fantasy_points_ppr", "def_sacks")] == [None] * 3
        assert None not in [total["fantasy_points"] for total in others]
    for path in ("/leaders", "/leaders?category=fantasy", "/players/99-0000100", "/v1/players?q=a"):
        assert (await season.http.get(path)).status_code == 200, path
