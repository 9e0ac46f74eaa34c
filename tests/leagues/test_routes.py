"""The NBA's and MLB's routes, on one deployment that has all three leagues."""

import asyncio
import csv
import json
from collections import Counter

import pytest
import pytest_asyncio

from gridwire_client import Gridwire
from gridwire_gateway import admission
from gridwire_gateway.app import routed_app
from gridwire_local.stack.processes import free_port
from tests.leagues.played import played, start_live_game
from tests.support.accounts import new_account
from tests.support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="module")

STREAM = {"Accept": "text/event-stream"}
LISTS = ("nba/games", "nba/standings", "nba/totals", "mlb/games", "mlb/totals/batting", "mlb/totals/pitching")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def world(servers, tmp_path_factory):
    async with played(servers, tmp_path_factory.mktemp("leagues"), "nfl,nba,mlb") as made:
        yield made


@pytest_asyncio.fixture(loop_scope="module")
async def restarted(world):
    """Gives the gateway other settings for one test."""

    async def restart(**values):
        await world.stop("gateway")
        port = free_port()
        world.url = world.http.base_url = f"http://127.0.0.1:{port}"
        await world.start("gateway", gateway_port=port, **values)

    yield restart
    await restart()


async def items(world, path, **parameters):
    return (await world.get(f"/v1/{path}", **{"limit": 1000, **parameters}))["items"]


async def ids(world, path, **parameters):
    return [game["game_id"] for game in await items(world, path, **parameters)]


async def test_a_game_is_whole_and_judged_and_is_found_in_its_own_league_alone(world):
    match, opener = world.nba.counted[0], world.mlb.opener
    answer = await world.http.get(f"/v1/nba/games/{match.game_id}")
    game, ballgame = answer.json(), await world.get(f"/v1/mlb/games/{opener.game_id}")

    facts = ("status", "basis", "state", "revision", "stale")
    assert (
        [game[fact] for fact in facts]
        == [ballgame[fact] for fact in facts]
        == ["final", "official", "available", 2, False]
    )
    assert sum(line["points"] or 0 for line in game["players"]) == match.score(match.home) + match.score(match.away)
    assert (ballgame["away"]["stats"]["runs"], len(ballgame["plays"])) == (opener.score[0], len(opener.turns))
    assert (await world.http.get(answer.url, headers={"If-None-Match": answer.headers["etag"]})).status_code == 304
    (correction,) = await items(world, f"nba/games/{match.game_id}/corrections")
    assert {change["field"] for change in correction["changes"]} == {"assists"}
    for path in (f"mlb/games/{match.game_id}", f"games/{match.game_id}", "nba/games/%00", "nba/games/1/corrections"):
        missing = await world.http.get(f"/v1/{path}")
        assert (missing.status_code, missing.headers["content-type"]) == (404, "application/problem+json"), path


async def test_games_come_in_the_order_of_their_starts_and_pass_every_filter(world):
    mlb, nba = world.mlb, world.nba
    in_order = [game.game_id for game in (mlb.spring, mlb.opener, mlb.nightcap, mlb.tie, mlb.canceled)]

    assert await ids(world, "mlb/games") == await ids(world, "mlb/games", team="red sox", season=2025) == in_order
    assert await ids(world, "mlb/games", date="2025-06-10") == in_order[1:3]
    assert await ids(world, "mlb/games", status="canceled") == [mlb.canceled.game_id]
    assert await ids(world, "nba/games", game_type="cup") == [nba.cup.game_id]
    overdue = await items(world, "nba/games", status="scheduled", season=2026)
    assert [(game["game_id"], game["state"]) for game in overdue] == [(nba.overdue.game_id, "incomplete")]
    assert [game["game_id"] for game in (await world.get("/v1/nba/health"))["incomplete"]] == [nba.overdue.game_id]
    assert (await world.get("/v1/mlb/health"))["incomplete"] == (await world.get("/v1/health"))["incomplete"] == []


async def test_every_list_pages_without_gap_or_repeat_and_has_the_same_rows_as_csv(world):
    for name in LISTS:
        whole, paged, cursor = await items(world, name), [], ""
        while cursor is not None:
            page = await world.get(f"/v1/{name}", limit=max(len(whole) // 4, 1), cursor=cursor)
            paged, cursor = paged + page["items"], page["next"]
        sheet = await world.http.get(f"/v1/{name}", params={"limit": 1000, "format": "csv"})
        assert paged == whole, name
        assert len(list(csv.DictReader(sheet.text.splitlines()))) == len(whole) > 2, name


async def test_what_is_wrong_with_a_request_is_named(world):
    refused = {
        "nba/games?game_type=WC": "game_type",
        "nba/games?status=over": "status",
        "nba/games?team=%00%00": "team",
        "nba/games?cursor=nonsense": "cursor",
        "nba/games?known_at=2025-12-01": "known_at",
        "nba/totals?sort=name": "sort",
        "nba/totals?season_type=ALLSTAR": "season_type",
        "mlb/totals/pitching?season_type=PLAYIN": "season_type",
    }
    for path, parameter in refused.items():
        assert [error["parameter"] for error in (await world.http.get(f"/v1/{path}")).json()["errors"]] == [parameter]
    assert (await world.get("/v1/mlb/games", week=1, season=2001, team="Celtics"))["warnings"] == [
        "'week' is not a parameter of this route, and was ignored.",
        "Season 2001 is not loaded.",
        "There is no team 'CELTICS'. /v1/mlb/standings has the codes.",
    ]
    assert (await world.get("/v1/nba/totals", player_id="1"))["warnings"] == ["The player '1' has no official line."]
    assert (await world.get("/v1/mlb/changes", topic="injuries"))["warnings"] == ["This league has no injuries topic."]


async def test_only_regular_season_results_count_and_a_doubt_is_named(world):
    nba, wins, points = world.nba, Counter(), Counter()
    for match in nba.counted:
        wins[max((match.away, match.home), key=match.score).code] += 1
        points.update({player.player_id: line["points"] for player, line in match.lines(match.length).items()})
    table, totals = await items(world, "nba/standings"), await items(world, "nba/totals")

    assert Counter({row["team"]: row["wins"] for row in table}) == wins
    assert sum(row["losses"] for row in table) == len(nba.counted)
    assert Counter({row["player_id"]: row["points"] for row in totals}) == points
    assert [row["points"] for row in totals] == sorted((row["points"] for row in totals), reverse=True)
    for rows in (table, totals):
        doubted = {(row["team"], *row["incomplete_games"]) for row in rows if row["incomplete_games"]}
        assert doubted == {(club.code, nba.overdue.game_id) for _, club in nba.overdue.sides}
    playoffs = await items(world, "nba/totals", season_type="POST", team=nba.playoff.home.name)
    assert sum(row["points"] for row in playoffs) == nba.playoff.score(nba.playoff.home)


async def test_a_tie_is_no_part_of_the_percentage_and_spring_training_counts_for_nothing(world):
    mlb = world.mlb
    wins = sum(away > home for away, home in (mlb.opener.score, mlb.nightcap.score))
    runs = sum(game.score[0] for game in (mlb.opener, mlb.nightcap, mlb.tie))
    (row,) = [row for row in await items(world, "mlb/standings") if row["team"] == "NYY"]

    record = [row[name] for name in ("wins", "losses", "ties", "win_percentage", "points_for", "division")]
    assert record == [wins, 2 - wins, 1, wins / 2, runs, "AL East"]
    assert sum(line["runs"] for line in await items(world, "mlb/totals/batting", team="NYY")) == runs
    assert sum(line["runs"] for line in await items(world, "mlb/totals/pitching", team="BOS")) == runs


async def test_kept_totals_follow_a_correction_at_once(world):
    line = world.nba.tables.correct_assists(world.nba.counted[1].game_id, -1)
    (before,) = await items(world, "nba/totals", player_id=line["athlete_id"], season=2026)
    world.nba.served.release(world.nba.tables)
    await world.refresh(league="nba")
    (after,) = await items(world, "nba/totals", player_id=line["athlete_id"], season=2026)
    assert after["assists"] == before["assists"] - 1


async def test_a_feed_has_its_own_leagues_events_and_finds_teams_and_players_that_no_key_names(world):
    match, mlb = world.nba.counted[0], world.mlb
    everything = ["games", "corrections", "verdicts", "moments"]

    async def found(league, **filters):
        await eventually(lambda: world.value("select count(*) = 0 from relay.outbox where sent_at is null"))
        return {(one["topic"], one["key"]) for one in await items(world, f"{league}/changes", **filters)}

    of_the_game = {(f"nba.{topic}", match.game_id) for topic in everything}
    assert await found("nba", game_id=match.game_id, topic=everything) == of_the_game
    assert await found("nba", game_id=match.game_id, topic=everything, team=match.home.name) == of_the_game
    assert await found("nba", game_id=match.game_id, topic=everything, team=world.nba.counted[1].home.code) == set()
    assert await found("nba", player_id=world.nba.corrected["athlete_id"]) == {("nba.corrections", match.game_id)}
    assert await found("mlb", player_id=mlb.corrected.player_id) == {("mlb.corrections", mlb.opener.game_id)}
    assert {key for _, key in await found("mlb", team="BOS")} == mlb.league.games.keys()
    assert await items(world, "changes", live=True) == []


async def test_injuries_are_each_teams_newest_list_with_its_history(world):
    player, served = world.nba.league.clubs[1].roster[0], world.nba.served
    for status in ("Day-To-Day", "Out"):
        served.report({player: status})
        await world.refresh("injuries", league="nba")

    (report,) = await items(world, "nba/injuries", team=player.team.lower(), history=True)
    assert [(entry["player_id"], entry["status"]) for entry in report["players"]] == [(player.player_id, "Out")]
    assert [change["kind"] for step in report["history"] for change in step["changes"]] == ["listed", "changed"]
    await eventually(
        lambda: items(world, "nba/changes", topic="injuries", team=player.team, player_id=player.player_id)
    )
    assert (await world.http.get("/v1/mlb/injuries")).status_code == 404


async def test_the_client_reads_every_route_and_feed_as_it_was_sent(world):
    games = {"nba": world.nba.counted[0].game_id, "mlb": world.mlb.opener.game_id}
    with Gridwire(world.url) as client:
        for path, operations in routed_app().openapi()["paths"].items():
            if (game_id := games.get(path.split("/")[2])) and not path.endswith(("changes", "health")):
                method = getattr(client, operations["get"]["operationId"].partition("_")[2])
                found = await asyncio.to_thread(method, *([game_id] if "{" in path else []))
                sent = await world.get(path.format(game_id=game_id), limit=1000)
                rows = zip(found, sent["items"], strict=True) if "items" in sent else [(found, sent)]
                assert all(row.model_dump(mode="json") == one and not row.model_extra for row, one in rows), path
        changes = await asyncio.to_thread(list, client.changes(league="mlb", topic="games", follow=False))
    assert {type(change.data).__name__ for change in changes} == {"MlbSummary"}


async def test_a_live_game_is_shown_and_streamed_and_counts_for_nothing(world):
    match = await start_live_game(world)
    asked = {"cursor": "now", "live": True, "team": match.home.code}
    async with asyncio.timeout(60), world.http.stream("GET", "/v1/nba/changes", params=asked, headers=STREAM) as stream:
        world.nba.served.show(match, match.length)
        async for line in stream.aiter_lines():
            if line.startswith("data:") and json.loads(line[5:])["data"].get("status") == "final":
                break

    async def boxed():
        return (game := await world.get(f"/v1/nba/games/{match.game_id}"))["players"] and game

    game = await eventually(boxed)
    await world.stop("live_status")
    assert (game["basis"], game["state"], game["home"]["score"]) == ("live", "pending", match.score(match.home))
    assert await items(world, "nba/totals", season=match.season) == []
    assert [row["wins"] + row["losses"] for row in await items(world, "nba/standings", season=match.season)] == [0, 0]
    stable = await items(world, "nba/changes", game_id=match.game_id, topic=["games", "moments"])
    assert {change["data"]["basis"] for change in stable} == {"schedule"}


async def test_a_league_whose_tables_hang_keeps_no_other_waiting(world, restarted, monkeypatch):
    monkeypatch.setattr("gridwire_gateway.service.DATABASE_SECONDS", 60)
    await restarted()
    paths = ("/v1/nba/games", f"/v1/nba/games/{world.nba.cup.game_id}") * (admission._AT_WORK + 2)
    async with world.connection() as connection, connection.transaction():
        await connection.execute("lock table nba.games")
        asked = [asyncio.create_task(world.http.get(path)) for path in paths]
        await eventually(
            lambda: world.value(
                "select count(*) >= 4 from pg_locks where relation = 'nba.games'::regclass and not granted"
            )
        )
        for path in ("games", "changes", "mlb/standings", "mlb/changes?team=BOS", f"mlb/games/{world.mlb.tie.game_id}"):
            assert (await world.http.get(f"/v1/{path}")).status_code == 200, path
        assert not any(task.done() for task in asked)
    await asyncio.gather(*asked)


async def test_a_league_that_is_off_says_so_before_anything_else(world, restarted):
    await restarted(leagues="mlb")
    for path in ("/v1/nba/games?season=x", "/v1/nba/changes", "/v1/nba/games/1", "/v1/games", "/nba", "/standings"):
        answer = await world.http.get(path)
        assert (answer.status_code, "GRIDWIRE_LEAGUES" in answer.text) == (404, True), path
    assert (await world.http.get("/")).headers["location"] == "/mlb"
    for path in ("/mlb", "/docs", "/privacy"):
        page = await world.http.get(path)
        assert (page.status_code, 'href="/mlb/standings"' in page.text, 'class="leagues"' in page.text) == (
            200,
            True,
            False,
        )


async def test_every_feeds_stream_counts_against_the_limit_and_needs_a_key(world, restarted):
    await restarted(access="keys", gateway_max_streams=1)
    _, key = await new_account(world, "ada@example.org")
    assert (await world.http.get("/v1/nba/changes")).status_code == 401
    async with world.http.stream("GET", "/v1/nba/changes", headers=STREAM | key) as first:
        for path in ("/v1/mlb/changes", "/v1/changes%0A"):
            async with world.http.stream("GET", path, headers=STREAM | key) as second:
                assert (first.status_code, second.status_code) == (200, 503), path
