"""A simulated NBA through the publisher, health and the live lane."""

from datetime import UTC, datetime, timedelta

from gridwire_local.simulator import nba
from gridwire_schemas import topics
from gridwire_schemas.releases import Reason
from tests.support.leagues import states_of
from tests.support.waiting import eventually

MORNING = datetime(2025, 11, 4, 7, tzinfo=UTC)


async def release(world, served, tables, days):
    served.release(tables, MORNING + timedelta(days=days))
    return await world.refresh(league="nba")


async def game(world, match, columns):
    (row,) = await world.sql(f"select {columns} from nba.games where game_id = $1", match.game_id, login="reader")
    return row


async def test_a_result_is_held_published_corrected_and_settled(world, served, league, tables, match):
    spoiled = nba.tables(league, league.day(1))
    spoiled.of("player_stats", match.game_id)[0]["points"] += 2
    assert [held.unit for held in (await release(world, served, spoiled, 0)).held] == [match.game_id]
    assert await game(world, match, "status, home_score") == ("scheduled", None)
    assert await world.sql("select wins + losses, count(*) from nba.standings group by 1 order by 1") == [
        (0, 2),
        (1, 2),
    ]

    await release(world, served, tables, 1)
    assert await game(world, match, "home_score, revision, settled") == (match.score(match.home), 1, False)
    line = tables.correct_assists(match.game_id, -1)
    await release(world, served, tables, 3)
    assert await game(world, match, "revision, settled") == (2, True)
    assists = "select assists from nba.player_totals where player_id = $1"
    assert await world.value(assists, line["athlete_id"], login="reader") == line["assists"]

    assert (await release(world, served, spoiled, 2)).reason == Reason.STALE_RELEASE
    await release(world, served, spoiled, 4)
    assert await game(world, match, "revision, failed_checks") == (2, [])
    assert (await states_of(world, "nba"))[match.game_id] == "available"


async def test_what_a_later_release_loses_is_kept(world, served, league, tables, match):
    await release(world, served, tables, 0)
    stored = """
        select status, home_periods, stadium, revision, name, steals, plus_minus, starter
        from nba.games join nba.player_game_stats using (game_id) order by game_id, player_id"""
    before = await world.sql(stored)
    for line in tables.rows["player_stats"]:
        del line["steals"], line["athlete_display_name"], line["plus_minus"], line["starter"]
    for row in tables.rows["schedule"]:
        del row["home_linescores"], row["away_linescores"], row["venue_full_name"]
    assert len((await release(world, served, tables, 1)).held) >= 2
    assert await world.sql(stored) == before
    await release(world, served, nba.tables(league, []), 2)
    assert await world.sql(stored) == before


async def test_a_makeup_counts_once_and_a_copy_never(world, served, league, match):
    await release(world, served, nba.tables(league, []), -1)
    makeup = league.postpone(match, match.tip_off + timedelta(days=4))
    await release(world, served, nba.tables(league, league.matches), 5)
    assert (await game(world, match, "status"), await game(world, makeup, "status")) == (("postponed",), ("final",))
    assert "incomplete" not in (await states_of(world, "nba")).values()
    copy = league.add(makeup.away, makeup.home, makeup.tip_off)
    receipt = await release(world, served, nba.tables(league, league.matches), 6)
    assert copy.game_id in [held.unit for held in receipt.held]
    assert await world.sql("select distinct wins + losses from nba.standings") == [(3,)]


async def test_a_live_game_stays_out_of_totals_until_its_swap(world, served):
    league = nba.League(teams=2, days=1, first_tip_off=datetime.now(UTC).replace(second=0, microsecond=0))
    (match,) = league.matches
    match.overtimes = 1
    world.values["nba_seasons"] = str(league.season)
    served.release(nba.tables(league, []))
    await world.refresh(league="nba")

    async def shown(minute, status):
        served.show(match, minute)
        query = """
            select s.status = $1 and s.home_score = $2 and sum(points) = $2
            from nba.situations s join nba.player_game_stats using (game_id) where team = $3 group by s.game_id"""
        await eventually(lambda: world.value(query, status, match.score(match.home, minute), match.home.code))

    served.show(match, None)
    await world.start("live_status", live_lane="enabled")
    await shown(24, "halftime")
    await shown(match.length, "final")
    for login in ("", "reader"):
        assert await world.sql("select * from nba.player_totals", login=login) == []
        assert await world.sql("select distinct wins + losses from nba.standings", login=login) == [(0,)]
    assert await world.sql("select * from nba.player_game_stats", login="reader") == []

    served.release(nba.tables(league, [match]))
    await world.refresh(league="nba")
    assert await game(world, match, "status, overtime") == ("final", True)
    assert await world.sql("select * from nba.situations") == []
    handovers = "select body -> 'checks' = '[]' from nba_ledger.attestations where kind = 'handover'"
    assert await world.sql(handovers) == [(True,)]
    assert await states_of(world, "nba") == {match.game_id: "available"}


async def test_injuries_keep_their_history_and_lose_nothing_to_a_bad_answer(world, served, league):
    first, second = league.clubs[0].roster[:2]

    async def report(hours, statuses, spoil=lambda answer: None, **settings):
        spoil(served.report(statuses, MORNING + timedelta(hours=hours)))
        receipt = await world.refresh("injuries", league="nba", **settings)
        return receipt, await world.sql("select player_id, status from nba.injuries order by 1", login="reader")

    await report(0, {first: "Day-To-Day"})
    await report(1, {first: "Day-To-Day"})
    _, both = await report(3, {first: "Out", second: "Out"})
    assert both == [(first.player_id, "Out"), (second.player_id, "Out")]

    receipt, listed = await report(2, {first: "Day-To-Day"})
    assert (receipt.reason, listed) == (Reason.STALE_RELEASE, both)
    receipt, listed = await report(4, {}, lambda answer: answer.update(injuries=answer["injuries"][-3:]))
    assert (len(receipt.held), listed) == (1, both)
    statuses = {first: "Out", second: "Out"}
    receipt, listed = await report(5, statuses, lambda answer: answer["injuries"][0]["injuries"][0].pop("athlete"))
    assert (len(receipt.held), listed) == (1, both)

    assert (await report(6, {}, lambda answer: answer["injuries"].pop(0)))[1] == []
    history = await world.events(topics.INJURIES.of("nba"), first.team)
    assert [(one.revision, [change.kind for change in one.changes]) for one in history] == [
        (1, ["listed"]),
        (2, ["changed", "listed"]),
        (3, ["not_listed", "not_listed"]),
    ]


async def test_an_old_answer_under_another_season_overwrites_no_list(world, served, league):
    player = league.clubs[0].reserve
    served.report({player: "Out"}, MORNING)
    await world.refresh("injuries", league="nba")
    served.report({}, MORNING - timedelta(days=300))
    await world.refresh("injuries", league="nba", nba_seasons="2025")
    assert await world.sql("select player_id from nba.injuries") == [(player.player_id,)]
