from dataclasses import replace
from datetime import timedelta

import pytest

from gridwire_core.clock import utc_now
from gridwire_local.simulator import nflverse
from gridwire_local.simulator.feeds import Reply
from gridwire_schemas import topics
from gridwire_schemas.releases import Reason
from tests.support.data import day
from tests.support.runs import receipts_after, recorded_run

MONDAY, TUESDAY, WEDNESDAY = day("09-08T09:00"), day("09-09T09:00"), day("09-10T09:00")


@pytest.fixture
async def corrected(running, league, tables):
    """Tuesday's release is stored, and these tables differ from it."""
    await running.release(tables, TUESDAY)
    tables.correct_rushing(league.week(1)[0].game_id, 5)
    return tables


@pytest.mark.parametrize(
    ("dated", "reason"),
    [
        (MONDAY, Reason.STALE_RELEASE),
        (TUESDAY, Reason.STALE_RELEASE),
        (utc_now() + timedelta(days=2), Reason.FUTURE_RELEASE),
    ],
    ids=["older", "equal", "future"],
)
async def test_a_release_out_of_order_changes_nothing(running, corrected, dated, reason):
    before = await running.content()

    receipt = await running.release(corrected, dated)

    assert (receipt.outcome, receipt.reason, receipt.counts.refused) == ("refused", reason, 6)
    assert await running.content() == before


async def test_content_can_go_back_to_what_it_was(running, league, corrected):
    await running.release(corrected, WEDNESDAY)

    await running.release(nflverse.tables(league, league.week(1)), WEDNESDAY + timedelta(hours=1))

    assert (await running.game(league.week(1)[0].game_id))["revision"] == 3


async def test_a_download_that_does_not_match_its_digest_changes_nothing(running, corrected):
    before = await running.content()
    running.upstream.release(corrected, WEDNESDAY)
    running.upstream.files["stats_team", "stats_team_week_2025.csv"].digest = "sha256:" + "0" * 64

    receipt = await running.refresh()

    assert (receipt.outcome, receipt.reason) == ("failed", Reason.CORRUPT)
    assert await running.content() == before


async def test_a_file_without_a_digest_has_the_weaker_proof(running, tables):
    running.upstream.release(tables, MONDAY)
    running.upstream.files["schedules", "games.csv"].digest = None

    proofs = {asset.dataset: asset.proof for asset in (await running.refresh()).assets}

    assert (proofs["schedule"], proofs["plays"]) == ("size", "digest")


async def test_a_file_that_has_gone_fails_the_run(running, corrected):
    before = await running.content()
    running.upstream.release(corrected, WEDNESDAY)
    del running.upstream.files["pbp", "play_by_play_2025.csv.gz"]

    receipt = await running.refresh()

    assert (receipt.outcome, receipt.reason) == ("failed", Reason.NOT_FOUND)
    assert await running.content() == before


@pytest.mark.parametrize(
    ("damage", "reason", "named"),
    [
        (lambda body: body[:-40], Reason.CORRUPT, "cut short"),
        (lambda body: body.replace(b"GB", b"G\xe9", 1), Reason.CORRUPT, "not UTF-8"),
        (lambda body: body.replace(b"rushing_yards", b"rush_yards", 1), Reason.CHANGED_LAYOUT, "rushing_yards"),
    ],
    ids=["cut", "encoding", "column"],
)
async def test_a_damaged_file_is_a_typed_failure_and_old_data_is_still_served(
    running, corrected, damage, reason, named
):
    before, name = await running.content(), "stats_team_week_2025.csv"
    running.upstream.put_file("stats_team", name, damage(nflverse.as_csv(corrected.rows["team_stats"])), WEDNESDAY)

    receipt = await running.refresh()

    assert (receipt.outcome, receipt.reason) == ("failed", reason)
    assert name in receipt.detail
    assert named in receipt.detail
    assert await running.content() == before


@pytest.mark.parametrize(
    ("tamper", "reason"),
    [
        (lambda unit: replace(unit, headers=unit.headers | {"ce_releaseid": "another"}), Reason.WRONG_RELEASE),
        (lambda unit: replace(unit, value=unit.value + b" "), Reason.WRONG_DIGEST),
    ],
    ids=["release", "bytes"],
)
async def test_a_unit_that_its_release_does_not_vouch_for_changes_nothing(running, corrected, tmp_path, tamper, reason):
    before = await running.content()
    opened, *units, closed = await recorded_run(corrected, tmp_path, WEDNESDAY)

    *_, receipt = await receipts_after(running, [opened, *map(tamper, units), closed])

    assert (receipt.outcome, receipt.reason) == ("refused", reason)
    assert await running.content() == before


async def test_units_of_a_run_that_was_never_opened_are_refused(running, tables, tmp_path):
    _, *rest = await recorded_run(tables, tmp_path, MONDAY)

    (receipt,) = await receipts_after(running, rest)

    assert (receipt.outcome, receipt.reason) == ("refused", Reason.UNKNOWN_RELEASE)
    assert await running.value("select count(*) from nfl.games") == 0


async def test_a_run_that_is_overtaken_cannot_undo_the_newer_one(running, league, tables, tmp_path):
    game_id = league.week(1)[0].game_id
    opened, *older = await recorded_run(tables, tmp_path / "old", MONDAY)
    line = tables.correct_rushing(game_id, 5)
    newer = await recorded_run(tables, tmp_path / "new", TUESDAY)

    receipts = await receipts_after(running, [opened, *newer, *older])

    query = "select rushing_yards from nfl.player_game_stats where (game_id, player_id) = ($1, $2)"
    assert [(r.outcome, r.reason) for r in receipts] == [("advanced", None), ("refused", Reason.STALE_RELEASE)]
    assert await running.value(query, game_id, line["player_id"]) == line["rushing_yards"]


async def test_a_run_delivered_twice_has_one_effect_and_one_receipt(running, tables, tmp_path):
    run = await recorded_run(tables, tmp_path, MONDAY)

    (receipt,) = await receipts_after(running, [*(twice for message in run for twice in (message, message)), *run])

    assert receipt.counts.inserted == len(await running.events(topics.GAMES)) == 6


async def test_a_run_that_lost_units_fails_and_the_next_one_heals_it(running, tables, tmp_path):
    run = await recorded_run(tables, tmp_path, MONDAY)

    (receipt,) = await receipts_after(running, [*run[:-3], run[-1]])
    healing = await running.refresh(nflverse_folder=tmp_path, as_of=MONDAY)

    assert (receipt.outcome, receipt.reason) == ("failed", Reason.MISSING_UNITS)
    assert (healing.counts.inserted, healing.counts.reused) == (2, 4)


async def test_an_undated_folder_adds_what_is_missing_and_changes_nothing_stored(running, league, tables, tmp_path):
    await running.release(tables, TUESDAY)
    stored, marks = await running.game(league.week(1)[0].game_id), await running.sql("select * from ledger.marks")
    folder = nflverse.tables(league, league.week(1) + league.week(2))
    folder.correct_rushing(stored["game_id"], 9)

    receipt = await running.refresh(nflverse_folder=folder.save(tmp_path))

    assert (receipt.reason, receipt.counts.replaced, receipt.counts.held) == (Reason.UNDATED_FOLDER, 2, 1)
    assert await running.game(stored["game_id"]) == stored
    assert await running.sql("select * from ledger.marks") == marks


async def test_an_old_folder_cannot_take_a_result_away(running, league, tables, tmp_path):
    await running.release(tables, TUESDAY)
    before, folder = await running.content(), nflverse.tables(league, []).save(tmp_path)

    undated = await running.refresh(nflverse_folder=folder)
    dated = await running.refresh(nflverse_folder=folder, as_of=day("09-01"))

    assert (undated.outcome, undated.reason) == ("unchanged", Reason.UNDATED_FOLDER)
    assert (dated.outcome, dated.reason) == ("refused", Reason.STALE_RELEASE)
    assert await running.content() == before


async def test_a_reset_mark_admits_an_older_release_and_keeps_the_reason(running, corrected):
    done = await running.command("reset-mark", "games", 2025, "--reason", "Tuesday's upload was bad")

    receipt = await running.release(corrected, MONDAY)

    assert (done.returncode, receipt.outcome) == (0, "advanced")
    assert await running.value("select reason from ledger.mark_resets") == "Tuesday's upload was bad"


async def test_a_failing_lane_stalls_only_itself(running, tables):
    running.upstream.release(tables, MONDAY)
    running.upstream.overrides["tags/injuries"] = Reply(500)
    assert [(await running.refresh(lane)).outcome for lane in ("injuries", "games")] == ["failed", "advanced"]

    running.upstream.overrides = {"tags/schedules": Reply(500)}
    assert [(await running.refresh(lane)).outcome for lane in ("games", "injuries")] == ["failed", "advanced"]


async def test_an_undated_folder_that_adds_a_part_does_not_end_a_score_conflict(running, league, tables, tmp_path):
    game_id, folder = league.week(1)[0].game_id, tables.save(tmp_path)
    await running.release(tables, MONDAY, plays="disabled")
    tables.of("schedule", game_id)[0]["home_score"] += 1
    await running.release(tables, TUESDAY, plays="disabled")

    await running.refresh(nflverse_folder=folder)

    assert (await running.game(game_id))["plays"]
    assert await running.sql("select game_id, kind from ledger.holds") == [(game_id, "score_conflict")]


async def test_an_undated_folder_files_a_moved_games_result_under_the_week_it_was_played(running, league, tmp_path):
    match = league.week(1)[0]
    await running.release(nflverse.tables(league, []), day("09-01"))
    match.week, match.kickoff = 11, day("11-16T18:00")

    await running.refresh(nflverse_folder=nflverse.tables(league, [match]).save(tmp_path))

    assert await running.sql("select game_id, week from nfl.games where status = 'final'") == [(match.game_id, 11)]
