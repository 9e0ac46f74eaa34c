"""A team plays once a week, so no game is ever counted twice."""

import json
from datetime import timedelta

import pytest

from gridwire_local.simulator import espn, nflverse
from gridwire_publisher.rules import identity
from gridwire_schemas import topics
from tests.support.data import day
from tests.support.lies import recoded, renamed, swapped, with_both
from tests.support.live import FINAL, competition, observe
from tests.support.verdicts import judged

RESULTS = "select game_id from nfl.games where status = 'final' order by 1"
LIES = {
    "sides swapped": swapped,
    "a code changed": lambda tables, game_id: recoded(tables, game_id, "XYZ"),
    "another week": lambda tables, game_id: (renamed(tables, game_id, new := game_id.replace("_01_", "_09_")), new),
    "another week and swapped": lambda tables, game_id: swapped(
        renamed(tables, game_id, new := game_id.replace("_01_", "_09_"), gameday="2025-11-02"), new
    ),
}


async def listed(world):
    return [game["game_id"] for game in (await world.get("/v1/games"))["items"]]


@pytest.fixture
def season(league):
    return nflverse.tables(league, league.matches)


@pytest.mark.parametrize("lie", LIES)
async def test_a_result_that_comes_back_under_another_id_is_held_until_upstream_reverts(verified, league, season, lie):
    game_id, before, games = league.week(1)[0].game_id, await verified.content(), await listed(verified)
    wrong, wrong_id = LIES[lie](season, game_id)

    receipt = await verified.release(wrong)

    assert {held.unit: held.reason for held in receipt.held}[wrong_id].startswith("ours_kept: identity:")
    assert (await judged(verified))[game_id][:2] == ("incomplete", "duplicate")
    assert await verified.content() == before
    assert lie == "another week" or await listed(verified) == games

    await verified.release(season)

    assert (await judged(verified))[game_id] == ("available",)
    assert (await verified.content(), await listed(verified)) == (before, games)


async def test_swapped_sides_do_not_turn_a_game_into_its_return_fixture(observing, league):
    first = league.week(1)[0]
    tables = nflverse.tables(league, [first])
    return_id = f"2025_15_{first.home.code}_{first.away.code}"
    fixture = {"game_id": return_id, "week": 15, "gameday": "2025-12-14", "espn": "1"}
    fixture |= {"away_team": first.home.code, "home_team": first.away.code}
    tables.rows["schedule"].append(tables.rows["schedule"][-1] | fixture)
    await observing.release(tables, day("09-08T09:00"))
    before = await observing.content()

    await observing.release(swapped(tables, first.game_id)[0], day("09-09"))

    assert (await observing.sql(RESULTS), await observing.content()) == ([(first.game_id,)], before)
    assert len(await listed(observing)) == 7


async def test_a_result_under_other_teams_than_the_schedule_had_is_held_however_late_it_comes(
    observing, league, tables
):
    game_id = league.week(1)[0].game_id
    await observing.release(nflverse.tables(league, []), day("09-01"))

    await observing.release(swapped(tables, game_id)[0])

    assert await observing.sql(RESULTS) == [(league.week(1)[1].game_id,)]
    assert "duplicate" in (await judged(observing))[game_id]


async def test_a_fixture_that_changes_its_host_or_its_opponents_code_stays_one_game(observing, today):
    one, other = (match.game_id for match in today.week(2))
    await observing.release(tables := nflverse.tables(today, []))
    await judged(observing)
    tables, new_one = swapped(tables, one)
    tables, new_other = recoded(tables, other, "XYZ")

    assert (await observing.release(tables)).held == []

    assert set((await judged(observing)).values()) == {("pending",)}
    assert [(await observing.game(old))["superseded_by"] for old in (one, other)] == [new_one, new_other]
    assert len(await listed(observing)) == 6


async def test_two_weeks_that_change_places_move_every_game(observing, today):
    await observing.release(nflverse.tables(today, []))
    for match in today.matches[2:]:
        match.kickoff += timedelta(weeks=5 - 2 * match.week)
        match.week = 5 - match.week

    assert (await observing.release(nflverse.tables(today, []))).held == []

    assert set((await judged(observing)).values()) == {("pending",)}
    assert await listed(observing) == sorted(match.game_id for match in today.matches)


@pytest.mark.parametrize("dated", [True, False], ids=["release", "undated folder"])
async def test_a_first_load_that_has_a_game_twice_counts_it_once_and_doubts_it(
    observing, league, tables, tmp_path, dated
):
    game_id = league.week(1)[0].game_id
    copy, copy_id = swapped(tables, game_id)
    both = with_both(tables, copy, copy_id)

    await (observing.release(both) if dated else observing.refresh(nflverse_folder=both.save(tmp_path)))

    (published,) = {game_id, copy_id} & {one for (one,) in await observing.sql(RESULTS)}
    assert (await judged(observing))[published][:2] == ("incomplete", "duplicate")

    done = await observing.command("withdraw", copy_id, "--reason", "the league's schedule")

    assert done.stdout == f"Withdrew {copy_id} in favour of {game_id}.\n"
    await (observing.refresh() if dated else observing.refresh(nflverse_folder=tmp_path))
    assert await observing.sql(RESULTS) == [(match.game_id,) for match in league.week(1)]
    assert (await judged(observing))[game_id] == ("available",)


@pytest.mark.parametrize("command", [("withdraw",), ("attest", "--not-played")], ids=str)
async def test_a_duplicate_that_is_already_stored_is_noticed_and_can_be_withdrawn(
    verified, league, season, monkeypatch, command
):
    game_id, standings = league.week(1)[0].game_id, await verified.get("/v1/standings")
    wrong, copy_id = swapped(season, game_id)
    with monkeypatch.context() as patch:
        patch.setattr(identity, "_relation", lambda *_: "unrelated")
        await verified.release(wrong)
    await verified.release(season)
    states = await judged(verified)
    assert states[game_id][:2] == states[copy_id][:2] == ("incomplete", "duplicate")
    assert "gridwire withdraw" in (await verified.command("explain", game_id)).stdout

    done = await verified.command(*command, copy_id, "--reason", "upstream had the sides swapped")

    assert done.returncode == 0, done.stderr
    published, withdrawn = await verified.events(topics.GAMES, copy_id)
    assert (withdrawn.superseded_by, withdrawn.players, withdrawn.home.score) == (game_id, [], None)
    assert withdrawn.version > published.version
    history = await verified.sql("select event from nfl.game_versions where game_id = $1 order by version", copy_id)
    assert [json.loads(event) for (event,) in history] == [e.model_dump(mode="json") for e in (published, withdrawn)]
    await verified.release(with_both(season, wrong, copy_id))
    states = await judged(verified)
    assert (states[game_id], states[copy_id]) == (("available",), ("pending",))
    assert await verified.get("/v1/standings") == standings
    assert (await verified.events(topics.VERDICTS, copy_id))[-1].state == "pending"


async def test_a_withdrawal_can_be_reversed_and_uses_no_revision_twice(verified, league, season):
    game_id = league.week(1)[0].game_id
    wrong, other_id = swapped(season, game_id)
    await verified.release(wrong)
    await verified.command("withdraw", game_id, "--reason", "a mistake")
    assert (await judged(verified))[other_id] == ("available",)
    await verified.release(season)

    await verified.command("withdraw", other_id, "--reason", "it was right the first time")

    assert ((await judged(verified))[game_id], (await verified.game(game_id))["revision"]) == (("available",), 2)
    assert len(await verified.sql(RESULTS)) == 6


async def test_a_game_that_repeats_no_other_cannot_be_withdrawn(verified, league):
    before, (one, other) = await verified.content(), league.week(1)

    done = await verified.command("withdraw", one.game_id, "--for", other.game_id, "--reason", "a slip")

    assert (done.returncode, "repeats no other game" in done.stderr, await verified.content()) == (1, True, before)


async def test_espn_with_the_sides_swapped_makes_no_second_game_and_its_score_still_counts(observing, today):
    match = today.week(1)[0]
    await observing.release(nflverse.tables(today, []))
    summary = espn.summary(match, FINAL)
    home, away = competition(summary)["competitors"]
    home["homeAway"], away["homeAway"] = "away", "home"

    await observe(observing, summary)

    end = match.snaps[-1].after
    assert len(await listed(observing)) == 6
    finals = await observing.sql("select game_id, away_score, home_score from ledger.live_finals")
    assert finals == [(match.game_id, end.away_score, end.home_score)]


@pytest.mark.parametrize("where", ["upstream", "the database"])
async def test_a_row_whose_teams_contradict_its_id_flags_that_game_and_stops_nothing(verified, league, season, where):
    match = league.week(1)[0]
    if where == "upstream":
        season.of("schedule", match.game_id)[0]["away_team"] = "SEA"
        await verified.release(season)
    else:
        await verified.sql("update nfl.games set away_team = 'SEA' where game_id = $1", match.game_id)

    states = await judged(verified)

    flagged = ("available", "upstream_regressed") if where == "upstream" else ("incomplete", "rows_differ")
    assert (states.pop(match.game_id), set(states.values())) == (flagged, {("available",)})
    assert len(await listed(verified)) == 6


async def test_a_real_game_that_a_wrong_day_holds_back_is_explained_and_comes_with_the_right_day(observing, league):
    truth = nflverse.tables(league, league.matches)
    misdated, tables = league.week(1)[0].game_id, truth.copy()
    tables.of("schedule", misdated)[0].update(gameday="2025-09-13", weekday="Saturday")

    held = (await observing.release(tables)).held[0].unit
    await judged(observing)

    refusal = await observing.command("explain", held)
    assert f"{held} is held" in refusal.stderr
    assert f"`gridwire explain {misdated}`" in refusal.stderr
    assert "If both are real" in (await observing.command("explain", misdated)).stdout
    await observing.release(truth)
    assert list((await judged(observing)).values()) == [("available",)] * len(league.matches)
