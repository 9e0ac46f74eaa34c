"""Every real ESPN final, scored through the gateway while it is live and again once it is official."""

from collections import Counter

from tests.real.test_live_scoring import finals, official_lines
from tests.support.data import ESPN, RELEASE, capture, needs_real_data
from tests.support.live import observe

pytestmark = needs_real_data


async def scored(world, **asked):
    found = {}
    for season, week in sorted({(int(game_id[:4]), int(game_id[5:7])) for game_id in finals()}):
        more = {}
        while more is not None:
            page = await world.get("/v1/fantasy", season=season, week=week, scoring="ppr", limit=1000, **asked | more)
            found |= {(row["game_id"], row["player_id"] or row["team"]): row for row in page["items"]}
            more = page["next"] and {"cursor": page["next"]}
    return {key: row for key, row in found.items() if key[0] in finals()}


async def test_live_finals_score_as_the_official_games_do(running):
    # An earlier season brings the register of players, and none of these games.
    await running.refresh(seasons="2019", nflverse_folder=RELEASE, plays="disabled")
    await observe(running, *map(capture, sorted(ESPN.glob("summary/final/**/*.json.gz"))))
    live = await scored(running, live="true")
    assert await scored(running) == {}

    await running.refresh(seasons="2024,2025", nflverse_folder=RELEASE, plays="disabled")
    official = await scored(running)

    rows, unequal = Counter(), []
    for key, row in official.items():
        kind = row["position"] if row["position"] in ("K", "DST") else "others"
        if kind == "others" and row["position"] != "P":
            assert row["points"] == round(official_lines()[key]["fantasy_points_ppr"], 2), key
        points = live[key]["points"] if key in live else 0
        rows[kind] += kind != "others" or bool(points or row["points"])
        if points != row["points"]:
            unequal.append(row["name"])
    print(f"{dict(rows)}, of which these differ: {unequal}")
    assert {row["basis"] for row in live.values()} == {"live"}
    assert [row for row in (*live.values(), *official.values()) if row["unknown"]] == []
    assert (rows["DST"], rows["K"] > 120, rows["others"] > 1000) == (2 * len(finals()), True, True)
    # test_live_scoring.py says why these three have no live line under their ids.
    assert sorted(unequal) == ["Chris Manhertz", "Julian Hill", "Justin Watson"]

    for game_id, team, defensive, special in (
        # A receiver scores on his own side's pass, which was intercepted and fumbled.
        ("2025_05_TEN_ARI", "TEN", None, None),
        # A receiver recovers the other team's fumble, and no defender had the ball.
        ("2024_04_NO_ATL", "ATL", 6, 6),
    ):
        season, week = game_id.split("_")[:2]
        (row,) = (await running.get("/v1/fantasy", season=season, week=week, player_id=team))["items"]
        assert (row["by_stat"].get("defensive_tds"), row["by_stat"].get("special_teams_tds")) == (defensive, special)
    # A safety scores with a teammate's recovery.
    (row,) = (await running.get("/v1/fantasy", season=2019, week=14, player_id="DEN"))["items"]
    assert row["by_stat"]["defensive_tds"] == 6
