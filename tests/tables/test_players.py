"""Who played, other providers' ids, current rosters and depth charts."""

from datetime import timedelta

import pytest

from gridwire_core.clock import utc_now
from gridwire_local.simulator import espn, nflverse
from gridwire_local.simulator.league import League
from gridwire_local.simulator.team_tables import team_tables
from gridwire_nfl.espn.inactives import decode_listings
from gridwire_nfl.espn.summary import decode_summary
from tests.support.data import ESPN, capture, needs_real_data
from tests.support.waiting import eventually


async def statuses(world, match, **parameters):
    """Of the home team's blocker, backup and inactive player."""
    found = (await world.get(f"/v1/games/{match.game_id}/appearances", **parameters))["items"]
    return [{one["player_id"]: one["status"] for one in found}.get(athlete.player_id) for athlete in match.home.bench]


async def test_absence_is_never_taken_for_not_playing(running, tables, more, league):
    match, snaps = league.week(1)[0], more.rows["snap_counts"]
    await running.release(tables)
    assert await statuses(running, match) == [None] * 3
    await running.release(more, lane="rosters")
    assert await statuses(running, match) == ["unknown", "unknown", "inactive"]
    assert await statuses(running, league.week(2)[0]) == ["unknown"] * 3

    (blocker,) = (row for row in snaps if row["pfr_player_id"] == match.home.blocker.pfr_id)
    for rows, expected in (
        ([row for row in snaps if row is not blocker], ["unknown", "unknown", "inactive"]),
        (
            [row | {"pfr_player_id": "Nobody00"} if row is blocker else row for row in snaps],
            ["unknown", "unknown", "inactive"],
        ),
        (snaps, ["played", "did_not_play", "inactive"]),
        ([*snaps, blocker | {"pfr_player_id": match.home.inactive.pfr_id}], ["played", "unknown", "played"]),
        (snaps, ["played", "unknown", "inactive"]),
    ):
        more.rows["snap_counts"] = rows
        await running.release(more, lane="snap_counts")
        assert await statuses(running, match) == expected


async def test_a_row_that_was_left_out_or_a_namesakes_id_proves_nothing(running, tables, more, league):
    unread, mistaken = league.week(1)
    (row,) = (row for row in more.rows["snap_counts"] if row["pfr_player_id"] == unread.home.blocker.pfr_id)
    more.rows["snap_counts"].append(row | {"pfr_player_id": unread.home.backup.pfr_id, "offense_snaps": "one"})
    register = {player["gsis_id"]: player for player in tables.rows["players"]}
    home, away = (register[club.blocker.player_id] for club in (mistaken.home, mistaken.away))
    home["pfr_id"], away["pfr_id"] = away["pfr_id"], home["pfr_id"]
    await running.release(more, lane="snap_counts")
    await running.release(more, lane="rosters")
    await running.release(tables)

    assert await statuses(running, unread) == ["played", "unknown", "inactive"]
    assert await statuses(running, mistaken) == ["unknown", "unknown", "inactive"]


async def test_games_played_counts_a_game_without_a_line_and_is_unknown_without_snaps(running, league):
    tables, blocker = nflverse.tables(league, league.matches), league.clubs[0].blocker
    line = next(row for row in tables.rows["player_stats"] if row["team"] == blocker.team and row["position"] == "P")
    blank = {
        name: 0 for name, value in line.items() if isinstance(value, int | float) and name not in ("season", "week")
    }
    tables.rows["player_stats"].append(line | blank | {"player_id": blocker.player_id})
    await running.release(tables)
    played = []
    for weeks in ([], [1, 2], [1, 2, 3]):
        await running.release(team_tables(league, [m for m in league.matches if m.week in weeks]), lane="snap_counts")
        (total,) = (await running.get("/v1/totals", player_id=blocker.player_id))["items"]
        played.append((total["games"], total["games_played"]))

    assert played == [(1, None), (1, None), (1, 3)]


async def test_an_id_finds_both_its_players_and_goes_when_upstream_corrects_it(running, more, league):
    first, second = league.clubs[0].roster[:2]
    shared = more.copy()
    for row in shared.rows["rosters"]:
        if row["gsis_id"] == second.player_id:
            row["sleeper_id"] = f"7{first.espn_id}"
    found = []
    for release in (shared, more):
        await running.release(release, lane="rosters")
        players = (await running.get("/v1/players", sleeper_id=f"7{first.espn_id}"))["items"]
        found.append({player["player_id"] for player in players})

    assert found == [{first.player_id, second.player_id}, {first.player_id}]
    assert (await running.get(f"/v1/players/{first.player_id}"))["ids"]["espn"] == [first.espn_id]
    assert "No stored roster" in (await running.get("/v1/players", yahoo_id="1"))["warnings"][0]


async def test_a_teams_current_players_follow_cuts_and_trades_through_a_bye(running, tables, more, league):
    resting, other = league.clubs[:2]
    cut, traded = resting.roster[:2]
    rows = more.rows["rosters"] = [r for r in more.rows["rosters"] if (r["team"], r["week"]) != (resting.code, 3)]
    last = {row["gsis_id"]: row for row in rows}
    last[cut.player_id]["status"] = "CUT"
    rows.append(last[traded.player_id] | {"week": 3, "team": other.code})
    await running.release(tables)
    await running.release(more, lane="rosters")

    async def current(club, **asked):
        found = await running.get("/v1/players", team=club.code, current=True, **asked)
        return {player["player_id"] for player in found["items"]}

    assert await current(resting) == {athlete.player_id for athlete in (*resting.roster[2:], *resting.bench)}
    assert await current(other, q=traded.name) == {traded.player_id}


async def test_every_table_route_pages_through_all_its_rows(running, tables, more):
    await running.release(tables)
    routes = {
        "rosters": "rosters",
        "snap_counts": "snap_counts",
        "charting": "ftn_charting",
        "next_gen/rushing": "ngs_rushing",
    }
    for route, dataset in routes.items():
        assert "does not mean that there were none" in (await running.get(f"/v1/{route}"))["warnings"][0]
        await running.release(more, lane=route.partition("/")[0])
        page, rows = {"next": ""}, []
        while page["next"] is not None:
            page = await running.get(f"/v1/{route}", limit=7 if dataset == "ngs_rushing" else 50, cursor=page["next"])
            rows += map(str, page["items"])
        assert len(set(rows)) == len(rows) == len(more.rows[dataset]), route


@pytest.mark.parametrize("season", [2024, 2025], ids=["weekly", "daily"])
async def test_a_depth_chart_of_any_week_and_as_it_was_known(running, season):
    league = League(season=season, teams=4, weeks=3)
    first, second = (athlete.player_id for athlete in league.clubs[0].playing("RB"))
    whole, early = team_tables(league, []), team_tables(league, [])
    early.rows["depth_charts"] = early.rows["depth_charts"][: len(early.rows["depth_charts"]) // 3]
    await running.release(nflverse.tables(league, []))
    before = await running.value("select now()")
    await running.release(early, lane="depth_charts")
    then = await running.value("select now()")
    await running.release(whole, lane="depth_charts")

    async def starters(**asked):
        slots = (await running.get("/v1/depth_charts", team=league.clubs[0].code, **asked))["items"]
        return [(slot["player_id"], slot["until"]) for slot in slots if (slot["slot"], slot["depth"]) == ("RB", 1)]

    assert [(await starters(week=week))[0][0] for week in (1, 2, 3)] == [first, second, first]
    assert await starters(known_at=then.isoformat()) == [(first, None)]
    assert await starters(known_at=before.isoformat()) == []
    # A clock that was set back dates the newest revision before the first.
    await running.sql("alter table nfl.depth_chart_revisions disable trigger append_only")
    await running.sql("update nfl.depth_chart_revisions set recorded_at = '2000-01-01' where revision = 2")
    assert await starters(known_at=before.isoformat()) == []


def listed(summary, match, athlete, status, at):
    entry = {
        "date": at.isoformat(),
        "athlete": {"id": athlete.espn_id},
        "details": {"fantasyStatus": {"description": status}},
    }
    return summary | {"injuries": [{"team": {"id": match.home.espn_id}, "injuries": [entry]}]}


async def test_espns_inactives_stay_behind_the_fence_until_the_official_result(running):
    kickoff = (utc_now() + timedelta(minutes=4)).replace(second=0, microsecond=0)
    league = League(season=kickoff.year, teams=4, weeks=1, first_kickoff=kickoff)
    match = league.matches[0]
    await running.release(nflverse.tables(league, []))
    running.upstream.show(listed(espn.summary(match), match, match.home.backup, "INACTIVE", utc_now()))
    await running.start("live_status", live_lane="enabled", seasons=str(league.season), live_poll_seconds=0.02)

    async def shows(expected):
        return await statuses(running, match, live=True) == expected

    await eventually(lambda: shows([None, "inactive", None]))
    assert (await statuses(running, match), await running.sql("select from nfl.inactives", login="reader")) == (
        [None] * 3,
        [],
    )
    running.upstream.show(listed(espn.summary(match), match, match.home.inactive, "INACTIVE", utc_now()))
    await eventually(lambda: shows([None, "inactive", "inactive"]))
    running.upstream.show(listed(espn.summary(match), match, match.home.backup, "QUESTIONABLE", utc_now()))
    await eventually(lambda: shows([None, None, "inactive"]))

    await running.release(nflverse.tables(league, league.matches))
    assert (await statuses(running, match, live=True), await running.sql("select from nfl.inactives")) == (
        [None] * 3,
        [],
    )


@needs_real_data
def test_only_listings_of_the_games_own_day_count():
    def inactive(path):
        body = capture(ESPN / "summary" / path)
        return [one.name for one in decode_listings(body, decode_summary(body).state.kickoff) if one.inactive]

    before = inactive("pregame/401772921_GB_DAL.json.gz")

    assert (len(before), "Zach Tom" in before) == (10, True)
    assert inactive("final/2025/w01/401772827_NYG_WSH.json.gz") == []
