from datetime import timedelta

import pytest

from gridwire_core.clock import utc_now
from gridwire_local.simulator import espn, nflverse
from gridwire_local.simulator.feeds import Reply
from gridwire_local.simulator.league import League
from gridwire_schemas import topics
from tests.support.data import day
from tests.support.live import FINAL, observe, with_home_score, with_status
from tests.support.verdicts import judged
from tests.support.waiting import eventually


async def scan_espn(world, season, *summaries):
    """One daily scan of ESPN's schedule by the real lane."""
    for summary in summaries:
        world.upstream.show(summary)
    before = len(await world.records(topics.OBSERVATIONS))
    await world.start("live_status", live_lane="enabled", seasons=str(season))

    async def scanned():
        return any(record.key.endswith("_22") for record in (await world.records(topics.OBSERVATIONS))[before:])

    await eventually(scanned)
    await world.stop("live_status")
    await world.consumed("publisher", topics.INGEST_LIVE)


async def test_a_game_that_nflverse_omits_is_noticed_from_espns_schedule(observing, league):
    omitted = league.week(1)[0]
    tables = nflverse.tables(league, league.matches)
    tables.drop(omitted.game_id, "schedule", "player_stats", "team_stats", "plays")
    await observing.release(tables)
    await observing.stop("publisher")
    observing.upstream.show(espn.summary(omitted, FINAL))
    await observing.start("live_status", live_lane="enabled")
    await eventually(lambda: observing.value("select count(*) from health.sightings where provider = 'espn'"))

    assert (await judged(observing))[omitted.game_id] == ("incomplete", "missing_game", "provider_omission")

    game = await observing.game(omitted.game_id)
    assert await observing.value("select count(*) from nfl.games where game_id = $1", omitted.game_id) == 0
    assert (game["state"], game["reason"], game["home"]["score"]) == (
        "incomplete",
        "The official result is overdue.",
        None,
    )
    assert omitted.game_id in [listed["game_id"] for listed in (await observing.get("/v1/games", week=1))["items"]]
    assert "incomplete" in (await observing.http.get(f"/games/{omitted.game_id}")).text


async def test_games_that_our_ingestion_fails_to_deliver_are_noticed_from_the_schedule(observing, tables):
    observing.upstream.overrides["stats_player"] = Reply(404)

    assert (await observing.release(tables)).outcome == "failed"

    assert list((await judged(observing)).values()) == [("incomplete", "missing_game")] * 6


async def test_games_go_overdue_when_the_files_stop_changing(observing, today):
    await observing.release(nflverse.tables(today, []))
    assert set((await judged(observing)).values()) == {("pending",)}

    states = await judged(observing, health_overdue_seconds=1e-3)

    assert [states[m.game_id] for m in today.matches] == [("incomplete", "missing_game")] * 2 + [("pending",)] * 4


async def test_a_new_correction_is_not_available_on_the_old_verdict(verified, league):
    game_id, tables = league.week(1)[0].game_id, nflverse.tables(league, league.matches)
    tables.correct_rushing(game_id, 4)

    await verified.release(tables)

    game = await verified.game(game_id)
    assert (game["revision"], game["state"]) == (2, "pending")
    assert (await judged(verified))[game_id] == ("available",)
    verdicts = await verified.events(topics.VERDICTS, game_id)
    assert [(verdict.state, verdict.revision) for verdict in verdicts] == [("available", 1), ("available", 2)]
    assert verdicts[1].supersedes == verdicts[0].verdict_id


async def test_verdicts_are_written_only_on_change(verified):
    before = await verified.sql("select * from health.verdicts order by 1")

    await verified.sweep()

    assert await verified.sql("select * from health.verdicts order by 1") == before


async def test_a_release_that_lacks_a_published_game_is_a_finding_and_ours_stays_available(verified, league):
    game_id, tables = league.week(1)[0].game_id, nflverse.tables(league, league.matches)
    tables.drop(game_id, "schedule")

    await verified.release(tables)
    assert (await judged(verified))[game_id] == ("available", "provider_omission", "upstream_regressed")

    await verified.release(nflverse.tables(league, league.matches))
    assert (await judged(verified))[game_id] == ("available",)


async def test_an_incomplete_release_with_another_score_takes_availability_away(verified, league):
    game_id, tables = league.week(1)[0].game_id, nflverse.tables(league, league.matches)
    tables.of("schedule", game_id)[0]["home_score"] += 1

    await verified.release(tables)

    assert (await judged(verified))[game_id] == ("incomplete", "score_dispute")

    await verified.command("attest", game_id, "--reason", "it looks fine")
    assert (await judged(verified))[game_id] == ("incomplete", "score_dispute")

    end = league.week(1)[0].snaps[-1].after
    await verified.command("attest", game_id, "--reason", "the gamebook", f"--score={end.away_score}-{end.home_score}")
    assert (await judged(verified))[game_id] == ("available",)


async def test_a_moved_game_leaves_no_lasting_finding(observing, today):
    match = today.week(1)[0]
    old_id = match.game_id
    await observing.release(nflverse.tables(today, []))
    assert (await judged(observing, health_overdue_seconds=1e-3))[old_id][0] == "incomplete"
    match.week, match.kickoff = 11, match.kickoff + timedelta(weeks=10)

    await observing.release(nflverse.tables(today, []))

    states = await judged(observing, health_overdue_seconds=1e-3)
    assert states[old_id] == states[match.game_id] == ("pending",)


async def test_a_canceled_game_raises_nothing_even_after_nflverse_drops_it(observing, league):
    canceled = league.week(1)[0]
    played = [match for match in league.matches if match is not canceled]
    await observing.release(nflverse.tables(league, played))
    others = [espn.summary(match, FINAL) for match in played]
    await scan_espn(observing, 2025, *others, with_status(espn.summary(canceled), "CANCELED"))
    assert (await judged(observing))[canceled.game_id] == ("pending",)

    league.matches.remove(canceled)
    await observing.release(nflverse.tables(league, played))

    assert set((await judged(observing)).values()) == {("pending",), ("available",)}


async def test_the_off_season_raises_nothing(observing):
    coming = League(season=utc_now().year + 1, teams=4, weeks=3)
    tables = nflverse.tables(coming, [])
    tables.rows["injuries"] = []
    await observing.release(tables)
    for _ in range(3):
        await observing.refresh("injuries", seasons=str(coming.season))

    assert set((await judged(observing, games_lane="enabled", injuries_lane="enabled")).values()) == {("pending",)}
    assert await observing.sql("select lane from health.lanes where alarm") == []


async def test_a_gap_in_injury_coverage_is_a_finding_that_blocks_nothing(verified, league):
    tables = nflverse.tables(league, league.matches)
    tables.rows["injuries"] = [row for row in tables.rows["injuries"] if row["week"] != 2]

    await verified.release(tables, lane="injuries")

    states = await judged(verified)
    assert {game_id for game_id, state in states.items() if state != ("available",)} == {
        m.game_id for m in league.week(2)
    }
    assert states[league.week(2)[0].game_id] == ("available", "injury_gap")


@pytest.mark.parametrize(("token", "finding"), [("IN_PROGRESS", "stuck_live"), ("ABANDONED", "unknown_status")])
async def test_a_game_that_is_never_marked_finished_is_a_finding_until_its_result(observing, today, token, finding):
    match = today.week(1)[0]
    await observing.release(nflverse.tables(today, []))
    await observe(observing, with_status(espn.summary(match, 100), token))

    assert finding in (await judged(observing, health_stuck_seconds=1e-3))[match.game_id]

    await observing.release(nflverse.tables(today, [match]))
    assert (await judged(observing, health_stuck_seconds=1e-3))[match.game_id] == ("available",)


async def test_a_score_dispute_is_incomplete(observing, today):
    match = today.week(1)[0]
    await observe(observing, with_home_score(espn.summary(match, FINAL), "99"))

    await observing.release(nflverse.tables(today, [match]))

    assert (await judged(observing))[match.game_id] == ("incomplete", "score_dispute")


async def test_handover_divergence_is_a_finding(observing, today):
    match = today.week(1)[0]
    summary = espn.summary(match, FINAL)
    del summary["drives"]["previous"][3:9]
    await observe(observing, summary)

    await observing.release(nflverse.tables(today, [match]))

    assert (await judged(observing))[match.game_id] == ("available", "handover_divergence")


async def test_a_review_is_one_more_entry_and_accepts_a_failed_check_but_no_absent_box(observing, league, tables):
    flawed, empty = (match.game_id for match in league.week(1))
    tables.of("team_stats", flawed)[0]["carries"] += 1
    tables.drop(empty, "player_stats")
    await observing.release(tables, day("10-01"))
    assert (await judged(observing))[flawed] == ("incomplete", "failed_check")

    for game_id in (flawed, empty):
        await observing.command("attest", game_id, "--reason", "checked against the gamebook")

    states, story = await judged(observing), (await observing.command("explain", flawed)).stdout
    assert (states[flawed], states[empty]) == (("available",), ("incomplete", "missing_part"))
    assert story.index("1. ") < story.index("failed_check") < story.index("2. ") < story.index("checked against")


async def test_readers_are_told_no_provider_detail(observing, league, tables):
    tables.drop(league.week(1)[0].game_id, "plays")
    await observing.release(tables)
    await judged(observing, games_lane="enabled")

    told = str(
        [await observing.get("/v1/health"), await observing.sql("select * from health.game_states", login="reader")]
    )

    assert "Part of the official record is missing." in told
    assert not [word for word in ("nflverse", "espn", "github", "127.0.0.1") if word in told.lower()]
