"""ESPN's final and an operator's word stand until they are replaced, and cover no more than they say."""

from datetime import timedelta

import pytest

from gridwire_core.clock import utc_now
from gridwire_local.simulator import espn, nflverse
from gridwire_local.simulator.feeds import Reply
from gridwire_nfl.espn.summary import decode_summary
from gridwire_schemas import topics
from gridwire_schemas.envelope import wrap
from gridwire_schemas.live import LiveFinal
from tests.support.data import day
from tests.support.lies import score_in, with_a_safety
from tests.support.live import FINAL, observe, with_home_score, with_status
from tests.support.verdicts import judged

DISPUTED = ("incomplete", "score_dispute")


@pytest.fixture
def match(today):
    return today.week(1)[0]


@pytest.fixture
def right(today, match):
    return nflverse.tables(today, [match])


@pytest.fixture
def wrong(right, match):
    return with_a_safety(right, match.game_id)


@pytest.fixture
async def playless(observing):
    observing.values["plays"] = "disabled"
    return observing


async def scan_finds(world, summary):
    state = decode_summary(summary).state
    await world.send(wrap(topics.INGEST_LIVE, state.game_id, LiveFinal(observed_at=utc_now(), state=state)))
    await world.consumed("publisher", topics.INGEST_LIVE)


async def vouch(world, tables, game_id):
    done = await world.command("attest", game_id, "--reason", "the gamebook", "--score", score_in(tables, game_id))
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("status", ["IN_PROGRESS", "SCHEDULED", "POSTPONED"])
async def test_a_dispute_outlasts_espn_taking_its_final_back(playless, match, wrong, status):
    await observe(playless, espn.summary(match, FINAL), at=utc_now() - timedelta(hours=1))
    await playless.release(wrong)

    await observe(playless, with_status(espn.summary(match, FINAL), status))
    await playless.refresh()

    assert (await judged(playless))[match.game_id] == DISPUTED
    await observe(playless, espn.summary(match, FINAL))
    assert ((await judged(playless))[match.game_id], (await playless.game(match.game_id))["basis"]) == (
        DISPUTED,
        "live",
    )


@pytest.mark.parametrize("tell", [observe, scan_finds], ids=["a snapshot", "the scan"])
async def test_a_final_that_comes_after_the_official_result_is_compared_with_it(playless, match, right, wrong, tell):
    await observe(playless, espn.summary(match, 100))
    await playless.release(wrong)

    await tell(playless, espn.summary(match, FINAL))

    assert (await judged(playless))[match.game_id] == DISPUTED
    assert "the live final was" in (await playless.command("explain", match.game_id)).stdout
    await playless.release(right)
    assert (await judged(playless))[match.game_id] == ("available",)


async def test_a_correction_of_the_score_against_espns_final_is_held_until_espn_follows(playless, match, right, wrong):
    await observe(playless, espn.summary(match, FINAL))
    await playless.release(right)

    await playless.release(wrong)

    assert ((await judged(playless))[match.game_id], (await playless.game(match.game_id))["revision"]) == (DISPUTED, 1)
    await scan_finds(playless, with_home_score(espn.summary(match, FINAL), str(match.snaps[-1].after.home_score + 2)))
    assert (await judged(playless))[match.game_id] == ("available",)
    assert (await playless.game(match.game_id))["revision"] == 2


async def test_a_dispute_that_runs_out_is_published_and_still_not_available(playless, league, tables):
    match = league.week(1)[0]
    await observe(playless, espn.summary(match, FINAL))

    await playless.release(wrong := with_a_safety(tables, match.game_id), day("09-20"))

    assert (await playless.game(match.game_id))["basis"] == "official"
    assert (await judged(playless))[match.game_id] == DISPUTED
    await playless.command("attest", match.game_id, "--reason", "it looks fine")
    assert (await judged(playless))[match.game_id] == DISPUTED
    await vouch(playless, wrong, match.game_id)
    assert (await judged(playless))[match.game_id] == ("available",)


async def test_a_conflict_is_not_ended_by_a_release_that_says_nothing(verified, league):
    game_id, tables = league.week(1)[0].game_id, nflverse.tables(league, league.matches)
    await verified.release(with_a_safety(tables, game_id))
    tables.of("schedule", game_id)[0].update(away_score=None, home_score=None)

    await verified.release(tables)

    assert (await judged(verified))[game_id] == DISPUTED


async def test_a_new_score_in_the_schedule_counts_even_when_its_run_fails(verified, league):
    game_id = league.week(1)[0].game_id
    verified.upstream.overrides["stats_team"] = Reply(404)

    receipt = await verified.release(with_a_safety(nflverse.tables(league, league.matches), game_id))

    assert (receipt.outcome, (await judged(verified))[game_id]) == ("failed", DISPUTED)


async def test_vouching_for_a_score_hides_no_other_finding_and_outlasts_later_reviews(observing, match, right):
    summary = with_home_score(espn.summary(match, FINAL), "99")
    del summary["drives"]["previous"][3:9]
    await observe(observing, summary)
    await observing.release(right)

    await vouch(observing, right, match.game_id)
    assert (await judged(observing))[match.game_id] == ("available", "handover_divergence")

    await observing.command("attest", match.game_id, "--reason", "ESPN lost some drives")
    assert (await judged(observing))[match.game_id] == ("available",)

    await scan_finds(observing, with_home_score(summary, "98"))
    assert (await judged(observing))[match.game_id] == DISPUTED


async def test_a_vouch_against_a_release_stands_after_a_review_without_a_score(verified, league):
    game_id, tables = league.week(1)[0].game_id, nflverse.tables(league, league.matches)
    await verified.release(with_a_safety(tables, game_id))
    await vouch(verified, tables, game_id)

    await verified.command("attest", game_id, "--reason", "a note")

    assert (await judged(verified))[game_id] == ("available",)


async def test_a_failed_check_is_accepted_only_by_name_and_only_for_the_figures_seen(observing, league, tables):
    game_id = league.week(1)[0].game_id
    tables.of("team_stats", game_id)[0]["carries"] += 1
    await observing.release(tables, day("10-01"))
    await vouch(observing, tables, game_id)
    assert (await judged(observing))[game_id] == ("incomplete", "failed_check")
    await observing.command("attest", game_id, "--reason", "one carry is the team's own")
    assert (await judged(observing))[game_id] == ("available",)

    tables.of("team_stats", game_id)[0]["carries"] += 40
    await observing.release(tables, day("10-02"))

    assert (await judged(observing))[game_id] == ("incomplete", "failed_check")


async def test_not_played_outlasts_other_reviews_and_hides_no_game_that_was_played(observing, league):
    match = league.week(1)[0]
    await observing.release(nflverse.tables(league, []))
    await observing.command("attest", match.game_id, "--not-played", "--reason", "a storm")
    assert (await judged(observing))[match.game_id] == ("pending",)

    await scan_finds(observing, espn.summary(match, FINAL))

    assert (await judged(observing))[match.game_id] == ("incomplete", "missing_game")
