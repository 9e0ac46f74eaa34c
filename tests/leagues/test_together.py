"""Three leagues in one deployment."""

import json

import polars as pl

from gridwire_local.simulator import nba
from gridwire_local.simulator.feeds import Reply
from gridwire_schemas import topics
from tests.support.conformance import assert_every_public_record_conforms
from tests.support.leagues import states_of
from tests.support.waiting import eventually


async def finish(three):
    three.ballgame.finish()
    three.served.release(nba.tables(three.basketball, [three.match]))
    return [await three.world.refresh(league=league) for league in ("nba", "mlb")]


async def test_one_leagues_outage_and_locked_tables_delay_no_other(three, tables):
    world = three.world
    await world.refresh(league="nba")
    world.upstream.overrides["/mlb/"] = Reply(503)
    three.served.show(three.match, 20)
    await world.start("live_status", live_lane="enabled")
    await eventually(lambda: world.value("select count(*) from nba.situations"))
    assert (await world.refresh(league="mlb")).outcome == "failed"

    del world.upstream.overrides["/mlb/"]
    three.ballgame.show(30)
    async with world.connection() as connection, connection.transaction():
        await connection.execute("lock table nba.games, nba.situations, nba_ledger.runs")
        three.served.show(three.match, 30)
        assert (await world.release(tables)).outcome == "advanced"
        await eventually(lambda: world.value("select count(*) from mlb.situations"))

    score = three.match.score(three.match.home, 30)
    await eventually(lambda: world.value("select home_score = $1 from nba.situations", score))
    assert await world.value("select count(*) from nfl.games where length(game_id) < 12") == 0


async def test_each_league_tells_its_start_periods_and_final_once_through_the_swap(three):
    world, match, ballgame = three.world, three.match, three.ballgame
    for league in ("nba", "mlb"):
        await world.refresh(league=league)
    await world.start("live_status", live_lane="enabled")

    async def show(minute, turns):
        three.served.show(match, minute)
        ballgame.show(turns) if turns else ballgame.finish()
        scores = "select a.home_score = $1 and b.home_score = $2 from nba.situations a, mlb.situations b"
        await eventually(lambda: world.value(scores, match.score(match.home, minute), ballgame.score[1]))

    await show(0, 1)
    await show(30, 40)
    await show(match.length, None)
    await eventually(lambda: world.value("select status = 'final' from mlb.situations"))
    await finish(three)

    for league, game_id, periods in (("nba", match.game_id, 3), ("mlb", ballgame.game_id, 8)):
        told = [one for topic in (topics.LIVE_MOMENTS, topics.MOMENTS) for one in await world.events(topic.of(league))]
        told.sort(key=lambda one: one.sequence)
        assert [one.kind for one in told] == ["kickoff", *["period_end"] * periods, "final", "official"]
        assert {(one.league, one.game_id) for one in told} == {(league, game_id)}
        assert await states_of(world, league) == {game_id: "available"}
    assert await world.events(topics.LIVE_MOMENTS) == []


async def test_the_cloudevents_sdk_and_the_published_schemas_accept_every_leagues_records(three):
    world, match = three.world, three.match
    for league in ("nba", "mlb"):
        await world.refresh(league=league)
    three.served.show(match, 30)
    three.ballgame.show(40)
    await world.start("live_status", live_lane="enabled")
    await eventually(lambda: world.value("select count(*) from nba.situations, mlb.situations"))
    await world.stop("live_status")
    await finish(three)

    corrected = nba.tables(three.basketball, [match])
    corrected.correct_assists(match.game_id, -1)
    three.served.release(corrected)
    three.served.report({match.home.roster[0]: "Out"})
    three.ballgame.correct()
    await world.refresh("injuries", league="nba")

    for league in ("nba", "mlb"):
        await world.refresh(league=league)
        await states_of(world, league)
        await assert_every_public_record_conforms(world, league)


async def test_an_export_has_one_leagues_official_rows_and_its_terms(three, tmp_path):
    world, out = three.world, tmp_path / "out"
    await finish(three)
    await states_of(world, "mlb")

    done = await world.command("export", out, "--league", "mlb")
    mixed = await world.command("export", out, "--league", "nba")
    other = await world.command("export", tmp_path / "nba", "--league", "nba", "--format", "csv")
    past = await world.command("export", tmp_path / "past", "--league", "nba", "--known-at", "2026-01-01T00:00Z")

    assert (done.returncode, other.returncode) == (0, 0), done.stderr + other.stderr
    manifest = json.loads((out / "manifest.json").read_text())
    frames = {file["table"]: pl.read_parquet(out / file["name"]) for file in manifest["files"]}
    assert frames["games"].select("away_score", "home_score", "state").rows() == [(*three.ballgame.score, "available")]
    assert frames["batting_lines"]["runs"].sum() == sum(three.ballgame.score)
    assert frames["plays"].height == len(three.ballgame.turns)
    (credit,) = manifest["credits"]
    assert (manifest["league"], "personal" in credit.lower()) == ("mlb", True)
    lines = pl.read_csv(tmp_path / f"nba/player_game_stats_{three.basketball.season}.csv")
    assert lines["points"].sum() == three.match.score(three.match.home) + three.match.score(three.match.away)
    assert "has an export of the league mlb" in mixed.stderr
    assert "--known-at is for the NFL alone" in past.stderr


async def test_a_restore_supersedes_what_every_league_lost_whichever_the_shell_was_told_of(three):
    world, backup = three.world, three.world.folder / "backup"
    for league in ("nba", "mlb"):
        await world.refresh(league=league)
    assert (await world.command("backup", backup)).returncode == 0
    await finish(three)
    lost = {league: (await world.events(topics.GAMES.of(league)))[-1] for league in ("nba", "mlb")}
    await world.stop("publisher", "health")

    done = await world.command("restore", backup, leagues="nfl")

    assert done.returncode == 0, done.stderr
    await world.start("publisher")
    for league, final in lost.items():
        newest = (await world.events(topics.GAMES.of(league)))[-1]
        assert (final.status, newest.status, newest.version > final.version) == ("final", "scheduled", True)
    await finish(three)
    for league, final in lost.items():
        newest = (await world.events(topics.GAMES.of(league)))[-1]
        assert (newest.home.score, newest.revision > final.revision) == (final.home.score, True)


async def test_every_league_has_the_columns_that_the_shared_queries_use(three):
    columns = """
        select table_name, column_name, data_type from information_schema.columns
        where table_schema = $1
            and table_name in (select table_name from information_schema.tables where table_schema = $2)"""
    for league in ("nba", "mlb"):
        for schema in ("ledger", "health"):
            own = await three.world.sql(columns, f"{league}_{schema}", f"{league}_{schema}")
            assert own
            assert set(own) == set(await three.world.sql(columns, schema, f"{league}_{schema}"))
