"""A backtest that asks what was known at a time never sees what came later."""

import json
from dataclasses import dataclass
from datetime import datetime

import pytest

from gridwire_local.simulator import espn, nflverse
from tests.support.data import day
from tests.support.lies import moved
from tests.support.live import observe
from tests.support.verdicts import judged

RELEASED = [day("09-09"), day("09-11")]


@dataclass
class Story:
    empty: datetime
    before_correction: datetime
    answers: dict


async def now(world):
    return await world.value("select clock_timestamp()")


async def answers(world, game_id, **parameters):
    game = f"/v1/games/{game_id}"
    lists = ["/v1/games", f"{game}/lines", f"{game}/corrections", f"{game}/versions"]
    found = {path: (await world.get(path, **parameters))["items"] for path in lists}
    found["injuries"] = (await world.get("/v1/injuries", week=1, history=True, **parameters))["items"]
    found["game"] = await world.get(game, **parameters)
    # Unplayed games are judged anew on each read, and `stale` is about now.
    found["/v1/games"] = [game | {"stale": False} for game in found["/v1/games"] if game["revision"]]
    return found


@pytest.fixture
async def story(observing, tables, league):
    """Week 1 is published and verified. Then a stat, a line and an injury change, and week 2 is played."""
    game_id, empty = league.week(1)[0].game_id, await now(observing)
    await observing.release(tables, RELEASED[0])
    await observing.refresh("injuries")
    await judged(observing)
    told = Story(empty, await now(observing), await answers(observing, game_id))

    later = nflverse.tables(league, league.week(1) + league.week(2))
    later.correct_rushing(game_id, 3)
    later.of("schedule", game_id)[0]["spread_line"] += 40
    for row in later.rows["injuries"]:
        row["report_primary_injury"] = "Learned later"
    await observing.release(later, RELEASED[1])
    await observing.refresh("injuries")
    await judged(observing)
    return told


async def test_every_answer_is_the_one_that_was_given_at_the_time(observing, story, league):
    game_id = league.week(1)[0].game_id
    today = await answers(observing, game_id)

    then = await answers(observing, game_id, known_at=story.before_correction.isoformat())

    assert then == story.answers
    assert [name for name in today if today[name] == then[name]] == []
    assert (then["game"]["state"], then["game"]["revision"], today["game"]["revision"]) == ("available", 1, 2)
    assert await answers(observing, game_id, known_at=(await now(observing)).isoformat()) == today
    for version, whole in zip(today[f"/v1/games/{game_id}/versions"], (then["game"], today["game"]), strict=True):
        found = await observing.get(f"/v1/games/{game_id}", known_at=version["recorded_at"])
        assert (found["players"], found["state"]) == (whole["players"], "pending")


async def test_before_the_first_record_it_says_so(observing, story, league):
    game_id, asked = league.week(1)[0].game_id, {"known_at": story.empty.isoformat()}

    game = await observing.http.get(f"/v1/games/{game_id}", params=asked)

    assert (game.status_code, "Its first record is of" in game.json()["detail"]) == (404, True)
    for path in ("games", "injuries", *(f"games/{game_id}/{name}" for name in ("lines", "versions", "corrections"))):
        page = await observing.get(f"/v1/{path}", **asked)
        assert (page["items"], "had been recorded by" in page["warnings"][0]) == ([], True), path


async def test_in_sql_a_time_gives_what_was_known_and_a_null_time_nothing(observing, story):
    assert await observing.sql("select * from nfl.injuries_known_at(now()) order by 1, 2, 3, 5", login="reader") == (
        await observing.sql("select * from nfl.injuries order by 1, 2, 3, 5")
    )
    for function in ("nfl.game_versions", "nfl.lines", "nfl.injuries", "health.states"):
        counts = [
            await observing.value(f"select count(*) from {function}_known_at($1)", moment, login="reader")
            for moment in (None, story.empty, story.before_correction, await now(observing))
        ]
        assert 0 == counts[0] == counts[1] < counts[2] < counts[3], function


async def test_a_clock_that_was_set_back_dates_no_correction_before_what_it_corrects(observing, story, league):
    game_id = league.week(1)[0].game_id
    backdated = {
        "game_versions": ("recorded_at", "revision = 2"),
        "injury_reports": ("first_seen_at", "revision = 2"),
        "lines": ("first_seen_at", "spread_line > 20"),
    }
    for table, (column, later) in backdated.items():
        await observing.sql(f"alter table nfl.{table} disable trigger append_only")
        assert await observing.sql(f"update nfl.{table} set {column} = '2020-01-01' where {later} returning 1")

    game = await observing.http.get(f"/v1/games/{game_id}", params={"known_at": "2021-01-01"})

    assert game.status_code == 404
    for path in ("injuries", f"games/{game_id}/lines", f"games/{game_id}/corrections"):
        assert (await observing.get(f"/v1/{path}", known_at="2021-01-01"))["items"] == [], path


async def test_a_route_without_history_refuses_the_question_and_so_does_a_time_that_is_none(running):
    asked = [f"{path}?known_at=2025-10-01" for path in ("totals", "standings", "stats", "players", "health", "changes")]
    asked += [f"games?known_at={text}" for text in ("yesterday", "2025", "", "0001-01-01T00:00%2B14:00")]

    assert (await running.http.get("/standings?known_at=2025-10-01")).status_code == 422
    assert (await running.http.get("/v1/games?week=current&known_at=2025-10-01")).status_code == 422
    assert "in the future" in (await running.get("/v1/games", known_at="2999-01-01"))["warnings"][0]
    assert "T10:00:00+00:00" in (await running.http.get("/v1/games?known_at=2025-10-01T12:00+02:00")).text
    for target in asked:
        response = await running.http.get(f"/v1/{target}")
        assert (response.status_code, response.json()["errors"][0]["parameter"]) == (422, "known_at"), target


async def test_a_moved_game_is_given_under_the_id_that_it_had_then(running, league):
    tables, game_id = nflverse.tables(league, []), league.week(1)[0].game_id
    await running.release(tables, RELEASED[0])
    then = (await now(running)).isoformat()
    tables, new_id = moved(tables, game_id, 5, gameday="2025-10-05")
    await running.release(tables, RELEASED[1])

    game = await running.get(f"/v1/games/{new_id}", known_at=then)
    today = (await running.get("/v1/games", known_at=(await now(running)).isoformat()))["items"]

    assert (game["game_id"], game["superseded_by"], game["week"]) == (game_id, None, 1)
    assert {game_id, new_id} & {one["game_id"] for one in today} == {new_id}
    versions = (await running.get(f"/v1/games/{new_id}/versions"))["items"]
    assert [(one["game_id"], one["superseded_by"]) for one in versions] == [
        (game_id, None),
        (game_id, new_id),
        (new_id, None),
    ]


async def test_nothing_live_is_in_the_history(running, today):
    match = today.week(1)[0]
    await running.release(nflverse.tables(today, []))
    await observe(running, espn.summary(match, 60))

    game = await running.get(f"/v1/games/{match.game_id}", known_at=(await now(running)).isoformat())

    assert (await running.game(match.game_id))["basis"] == "live"
    assert (game["basis"], game["plays"], game["home"]["score"]) == ("schedule", [], None)


async def test_an_export_of_what_was_known_equals_the_export_made_then(observing, tables, league, tmp_path):
    async def exported(name, *flags):
        done = await observing.command("export", tmp_path / name, "--format", "csv", *flags)
        assert done.returncode == 0, done.stderr
        return {path.name: path.read_text() for path in (tmp_path / name).iterdir()}

    tables = nflverse.tables(league, league.matches)
    await observing.release(tables, RELEASED[0])
    await observing.refresh("injuries")
    await judged(observing)
    made_then, then = await exported("then"), await now(observing)
    tables.correct_rushing(league.week(1)[0].game_id, 3)
    tables.rows["injuries"][0]["report_primary_injury"] = "Learned later"
    await observing.release(tables, RELEASED[1])
    await observing.refresh("injuries")

    known = await exported("known", "--known-at", then.isoformat())

    manifest = json.loads(known.pop("manifest.json"))
    assert ({"players", "teams", "pbp", "rosters"} <= set(manifest["without_history"]), len(known)) == (True, 8)
    assert known == {name: made_then[name] for name in known}
    too_early = await observing.command("export", tmp_path / "early", "--known-at", "2020-01-01")
    assert (too_early.returncode, "had been recorded by 2020-01-01" in too_early.stderr) == (1, True)
    assert not (tmp_path / "early").exists()
