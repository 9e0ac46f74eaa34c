import asyncio
import csv
import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

from gridwire_gateway.app import routed_app
from gridwire_local.simulator import nflverse

LISTS = ["games", "players", "teams", "totals", "standings", "stats", "injuries", "players/99-0000100/games"]


async def test_every_list_pages_without_gap_or_repeat_and_has_the_same_rows_as_csv(season):
    for name in LISTS:
        whole, paged, cursor = (await season.get(f"/v1/{name}", limit=1000))["items"], [], ""
        while cursor is not None:
            page = await season.get(f"/v1/{name}", limit=max(len(whole) // 4, 2), cursor=cursor)
            paged, cursor = paged + page["items"], page["next"]
        sheet = await season.http.get(f"/v1/{name}", params={"limit": 1000, "format": "csv"})

        assert len(whole) > 2, name
        assert paged == whole, name
        assert len(list(csv.DictReader(io.StringIO(sheet.text)))) == len(whole), name


async def test_a_bad_parameter_is_named_in_a_problem(running):
    asked = {
        "games?limit=1001": "limit",
        "games?week=x": "week",
        "games?team=%00": "team",
        "games?cursor=%FF": "cursor",
        "totals?cursor=ImEi": "cursor",
        "totals?sort=1;drop table nfl.games": "sort",
        "players?q=%00": "q",
        "changes?cursor=-1": "cursor",
    }
    for target, parameter in asked.items():
        response = await running.http.get(f"/v1/{target}")
        assert (response.status_code, response.headers["content-type"]) == (422, "application/problem+json")
        assert [error["parameter"] for error in response.json()["errors"]] == [parameter]


async def test_what_does_not_exist_is_a_404_problem(running):
    for path in ("games/2025_01_GB_KC", "games/%00", "games/2025_01_GB_KC/lines", "players/nobody/games", "nothing"):
        response = await running.http.get(f"/v1/{path}")
        assert (response.status_code, response.json()["status"]) == (404, 404)


async def test_an_etag_holds_until_the_game_or_its_state_changes(season, league):
    game_id = league.week(1)[0].game_id

    async def status(etag):
        return (await season.http.get(f"/v1/games/{game_id}", headers={"If-None-Match": etag})).status_code

    async def etag():
        return (await season.http.head(f"/v1/games/{game_id}")).headers["etag"]

    first = await etag()
    assert [await status(held) for held in (first, f'"x", W/{first}', "*", '"x"')] == [304, 304, 304, 200]

    await season.start("health", health_sweep_seconds=60)
    await season.game_when(game_id, state="available")
    verified = await etag()
    assert (await status(first), await status(verified)) == (200, 304)

    tables = nflverse.tables(league, league.matches)
    tables.correct_rushing(game_id, 1)
    await season.release(tables)
    assert (await status(verified), (await season.game(game_id))["revision"]) == (200, 2)


async def test_totals_count_a_traded_player_once_take_the_longest_long_and_name_incomplete_games(running, league):
    tables, broken = nflverse.tables(league, league.matches), league.week(2)[0]
    punters = [row for row in tables.rows["player_stats"] if row["position"] == "P"]
    stints = [next(row for row in punters if (row["week"], row["team"]) == stint) for stint in ((1, "GB"), (3, "KC"))]
    for row in stints:
        row["player_id"] = "traded"
    tables.drop(broken.game_id, "plays")
    await running.release(tables)

    (total,) = (await running.get("/v1/totals", player_id="traded"))["items"]

    assert (total["games"], total["teams"], total["team"]) == (2, ["GB", "KC"], "KC")
    assert total["pt_yards"] == sum(row["pt_yards"] for row in stints)
    assert total["pt_long"] == max(row["pt_long"] for row in stints)
    assert total["incomplete_games"] == [broken.game_id]


async def test_leaders_follow_sort_and_position(season, league):
    rows = [row for row in nflverse.tables(league, league.matches).rows["player_stats"] if row["position"] == "WR"]
    points = {row["player_id"]: 0 for row in rows}
    for row in rows:
        points[row["player_id"]] += row["fantasy_points_ppr"]

    leaders = (await season.get("/v1/totals", sort="fantasy_points_ppr", position="wr"))["items"]

    assert [one["fantasy_points_ppr"] for one in leaders] == pytest.approx(sorted(points.values(), reverse=True))
    assert (await season.get("/v1/totals", season_type="POST"))["items"] == []
    alone = await season.get("/v1/totals", sort="fantasy_points_ppr", position="wr", player_id=leaders[4]["player_id"])
    assert alone["items"] == [leaders[4]]


async def test_equal_records_share_a_rank(running, tables):
    await running.release(tables)

    standings = (await running.get("/v1/standings"))["items"]

    assert [(row["rank"], row["wins"], row["losses"]) for row in standings] == [(1, 1, 0)] * 2 + [(3, 0, 1)] * 2


async def test_games_are_graded_against_their_lines(running, league):
    tables = nflverse.tables(league, league.week(1) + league.week(2))
    for row, edge in zip(tables.rows["schedule"], (-0.5, 0, 0.5, None), strict=False):
        home, away = row["home_score"], row["away_score"]
        row["spread_line"], row["total_line"] = (
            (None, None) if edge is None else (home - away + edge, home + away + edge)
        )
    await running.release(tables)

    grades = [(await running.game(match.game_id))["grade"] for match in league.matches[:5]]

    assert [grade and (grade["spread"], grade["total"]) for grade in grades] == [
        *(("home", "over"), ("push", "push"), ("away", "under"), (None, None), None)
    ]
    for match, grade in zip(league.matches, grades[:4], strict=False):
        in_sql = f"select {', '.join(grade)} from nfl.game_grades where game_id = $1"
        assert await running.sql(in_sql, match.game_id) == [tuple(grade.values())]


async def test_search_text_is_only_text_and_csv_starts_no_formula(running, tables):
    for row, name in zip(tables.rows["players"], ("A.J. O'Test", '=HYPERLINK("x")', "100% _sure_"), strict=False):
        row["display_name"] = name
    await running.release(tables)

    async def found(words):
        return [player["name"] for player in (await running.get("/v1/players", q=words))["items"]]

    sheet = await running.http.get("/v1/players", params={"q": "hyperlink"}, headers={"Accept": "text/csv"})

    assert (await found("otest AJ"), await found("%"), await found("x' or 1=1 --")) == (
        ["A.J. O'Test"],
        ["100% _sure_"],
        [],
    )
    assert [row["name"] for row in csv.DictReader(io.StringIO(sheet.text))] == ['\'=HYPERLINK("x")']


@pytest.mark.parametrize(
    ("setting", "allowed"), [("", None), ("https://a.example, https://b.example", "https://b.example")]
)
async def test_cross_origin_reads_are_by_setting(world, setting, allowed):
    await world.start("gateway", cors_origins=setting)

    answers = [await world.http.get("/v1/games", headers={"Origin": f"https://{host}.example"}) for host in "bc"]

    assert [answer.headers.get("access-control-allow-origin") for answer in answers] == [allowed, None]


async def test_the_gateway_comes_back_after_its_connections_are_cut(season, servers):
    await season.get("/v1/games")
    await servers.administer("select pg_terminate_backend(pid) from pg_stat_activity where usename = 'reader'")

    statuses = [(await season.http.get("/v1/games")).status_code for _ in range(10)]

    assert (set(statuses) <= {200, 503}, statuses[-1]) == (True, 200)


async def test_schemathesis_finds_no_server_error_and_no_undocumented_answer(season, tmp_path):
    # On a busy machine, making the document takes longer than schemathesis waits for it.
    await season.get("/openapi.json")
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    command = [
        Path(sys.executable).with_name("schemathesis"),
        "run",
        f"{season.url}/openapi.json",
        f"--checks={checks}",
    ]
    command += ["--seed=1", "--max-examples=25", "--phases=examples,fuzzing", "--suppress-health-check=all"]
    environment = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}

    done = await asyncio.to_thread(
        subprocess.run, command, cwd=tmp_path, env=environment, capture_output=True, text=True
    )

    assert done.returncode == 0, done.stdout
    assert f"Tested: {sum(map(len, routed_app().openapi()['paths'].values()))}" in done.stdout
