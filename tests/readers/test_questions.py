"""The current week, a day's games, live games, a team's next game, a week's lines, and the table after a week."""

from datetime import UTC, datetime, timedelta

from gridwire_local.simulator import espn, nflverse
from gridwire_local.simulator.league import League
from tests.support.live import observe


async def ids(world, **parameters):
    return [game["game_id"] for game in (await world.get("/v1/games", **parameters))["items"]]


def ids_of(matches):
    return sorted(match.game_id for match in matches)


async def test_games_are_found_by_the_current_week_their_day_and_their_status(running):
    began = datetime.now(UTC).replace(second=0, microsecond=0) - timedelta(weeks=1)
    league = League(season=began.year, teams=4, weeks=3, first_kickoff=began)
    live, waiting = league.week(2)
    await running.release(nflverse.tables(league, league.week(1)))
    await observe(running, espn.summary(live, 60))

    assert await ids(running, week="current") == ids_of(league.week(2))
    assert await ids(running, date=nflverse.local_start(began)["gameday"]) == ids_of(league.week(1))
    assert await ids(running, status="live") == await ids(running, status="in_progress") == [live.game_id]
    assert await ids(running, status="final") == ids_of(league.week(1))
    assert await ids(running, status="Scheduled", team=waiting.home.code, limit=1) == [waiting.game_id]
    assert await ids(running, status="upcoming") == ids_of(league.week(3))
    assert (await running.get("/v1/stats", week="current"))["items"] == []
    assert {report["week"] for report in (await running.get("/v1/injuries", week="current"))["items"]} == {2}


async def test_with_nothing_stored_the_current_week_is_empty_and_a_bad_question_is_named(running):
    for path in ("games", "stats", "standings", "injuries"):
        assert (await running.get(f"/v1/{path}", week="current"))["items"] == []
    assert await ids(running, date="today") == []
    for name, value in (("week", "next"), ("week", "0"), ("date", "12/25/2025"), ("status", "over")):
        response = await running.http.get("/v1/games", params={name: value})
        assert [error["parameter"] for error in response.json()["errors"]] == [name]


async def test_a_weeks_lines_are_every_players(season, league):
    rows = [row for row in nflverse.tables(league, league.matches).rows["player_stats"] if row["week"] == 2]

    lines = (await season.get("/v1/stats", season=2025, week=2, limit=1000))["items"]
    (kicker,) = (await season.get("/v1/stats", week=2, team="gnb", position="k"))["items"]

    assert [(line["game_id"], line["player_id"], line["rushing_yards"]) for line in lines] == sorted(
        (row["game_id"], row["player_id"], row["rushing_yards"]) for row in rows
    )
    assert (kicker["team"], kicker["position"], kicker in lines) == ("GB", "K", True)


async def test_the_table_after_a_week_is_the_table_as_it_stood_and_agrees_with_sql(running, league):
    columns = ("rank", "team", "wins", "losses", "ties", "win_percentage", "points_for", "points_against")
    stood = {}
    for week in (1, 2, 3):
        await running.release(nflverse.tables(league, [match for match in league.matches if match.week <= week]))
        stood[week] = (await running.get("/v1/standings", week=week))["items"]
        assert [tuple(map(row.get, columns)) for row in stood[week]] == await running.sql(
            f"select {', '.join(columns)} from nfl.standings order by 1, 2", login="reader"
        )

    assert {week: (await running.get("/v1/standings", week=week))["items"] for week in stood} == stood
    assert {(row["team"], row["division"], row["division_rank"]) for row in stood[3] if row["conference"] == "NFC"} == {
        ("GB", "NFC North", 1),
        ("DAL", "NFC East", 1),
    }
    assert sorted(row["seed"] for row in stood[3]) == [1, 1, 2, 2]
