"""`/v1/fantasy`."""

import csv
import json
import re
from pathlib import Path

from gridwire_local.simulator import espn, nflverse
from tests.support.live import FINAL, observe

WEEK = {"season": 2025, "week": 1}
MANUAL = Path(__file__).parents[2] / "docs/fantasy.md"


def points(page):
    return {row["player_id"] or row["team"]: row["points"] for row in page["items"]}


async def test_a_week_is_ranked_paged_and_filtered(season, tables):
    whole = await season.get("/v1/fantasy", **WEEK, scoring="ppr", limit=1000)

    paged, more = [], {}
    while more is not None:
        page = await season.get("/v1/fantasy", **WEEK, scoring="ppr", limit=7, **more)
        paged, more = paged + page["items"], page["next"] and {"cursor": page["next"]}
    assert paged == whole["items"]
    assert [row["rank"] for row in paged] == [1 + sum(o["points"] > row["points"] for o in paged) for row in paged]
    assert [row["rank"] for row in paged] == sorted(row["rank"] for row in paged)
    lines = [line for line in tables.rows["player_stats"] if line["position"] != "K"]
    assert points(whole).items() >= {line["player_id"]: line["fantasy_points_ppr"] for line in lines}.items()
    kicker = max(tables.rows["player_stats"], key=lambda line: line["fg_made"])
    assert points(whole)[kicker["player_id"]] >= 3 * kicker["fg_made"] - kicker["fg_missed"] > 0
    for spelling in ("DST", "def", "D/ST"):
        assert len((await season.get("/v1/fantasy", **WEEK, position=spelling))["items"]) == 4

    player, team = lines[0]["player_id"], lines[0]["team"]
    roster = await season.get("/v1/fantasy", **WEEK, player_id=[player, team.lower(), "00-nobody"])
    assert (points(roster).keys(), roster["warnings"]) == (
        {player, team},
        ["These have no line, or do not pass the other filters: 00-nobody."],
    )
    sheet = await season.http.get("/v1/fantasy", params=WEEK | {"format": "csv", "scoring": "ppr", "limit": 1000})
    assert [float(row["points"]) for row in csv.DictReader(sheet.text.splitlines())] == [r["points"] for r in paged]
    assert (await season.get("/v1/fantasy", season=2003, week=1))["warnings"] == ["Season 2003 is not loaded."]


async def test_live_games_count_only_when_asked_and_follow_each_change(running, league):
    first, second = league.week(1)
    await running.release(nflverse.tables(league, [first]))
    stable = await running.get("/v1/fantasy", **WEEK, limit=1000)

    await observe(running, espn.summary(second, 40))
    early = await running.get("/v1/fantasy", **WEEK, limit=1000, live="true")
    await observe(running, espn.summary(second, FINAL))
    late = await running.get("/v1/fantasy", **WEEK, limit=1000, live="true")

    assert await running.get("/v1/fantasy", **WEEK, limit=1000) == stable
    assert stable["warnings"] == [
        f"These games have no box score yet: {second.game_id}. Games under way count with live=true."
    ]
    assert {(row["game_id"], row["basis"]) for row in early["items"]} == {
        (first.game_id, "official"),
        (second.game_id, "live"),
    }
    assert (points(early) != points(late), late["warnings"]) == (True, [])
    tables = nflverse.tables(league, league.week(1))
    await running.release(tables)
    official = await running.get("/v1/fantasy", **WEEK, limit=1000)
    assert {key: value for key, value in points(official).items() if value} == {
        k: v for k, v in points(late).items() if v
    }

    runner = max(tables.of("player_stats", second.game_id), key=lambda line: line["rushing_yards"])
    for row in (runner, *(one for one in tables.of("team_stats", second.game_id) if one["team"] == runner["team"])):
        row["rushing_yards"] += 10
    await running.release(tables)
    corrected = points(await running.get("/v1/fantasy", **WEEK, limit=1000))
    assert round(corrected[runner["player_id"]] - points(official)[runner["player_id"]], 2) == 1


async def test_the_manuals_rules_are_taken_and_bad_ones_refused_by_name(season, tables):
    async def post(body, **more):
        return await season.http.post("/v1/fantasy", params=WEEK | {"limit": 1000} | more, content=body)

    rules = re.search(r"```json\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1]
    passer = max(tables.rows["player_stats"], key=lambda line: line["passing_tds"])

    for saved in (rules.encode(), rules.replace("\n", "\r\n").encode("utf-8-sig")):
        (row,) = (await post(saved, player_id=passer["player_id"])).json()["items"]
        assert row["by_stat"]["passing_tds"] == 6 * passer["passing_tds"] > 0
    for body, status, words in (
        (
            json.dumps({"players": {"weights": {"passing_td": 6}}}),
            422,
            "players: Value error, there is no stat 'passing_td'",
        ),
        (json.dumps({"defenses": {"tiers": {"sacks": [{"point": 1}]}}}), 422, "defenses.tiers.sacks.0.point"),
        ("", 422, "rules: Invalid JSON"),
        (b"\xff\xfe{\x00", 422, "rules: Invalid JSON"),
        ("[" * 5000, 422, "rules: Invalid JSON"),
        (" " * 70_000 + "{}", 413, "65,536 bytes"),
    ):
        refused = await post(body)
        assert (refused.status_code, words in refused.json()["detail"]) == (status, True), refused.text
    assert (await post("{}", scoring="ppr")).json()["errors"][0]["parameter"] == "scoring"
    assert "count nothing" in (await post("{}")).json()["warnings"][0]
