import json
import threading
from datetime import timedelta

import pytest

from gridwire_core.clock import utc_now
from gridwire_live_status import follower
from gridwire_local.simulator import espn, nflverse
from gridwire_local.simulator.feeds import Reply
from gridwire_schemas import topics
from gridwire_schemas.live import LiveConfirmed, LiveFinal, LiveSnapshot
from gridwire_schemas.releases import Reason
from tests.support.live import FINAL, competition, observe, with_home_score
from tests.support.waiting import eventually


@pytest.fixture
async def polling(running, today):
    """The games lane is off, and nothing official is stored."""
    for match in today.week(1):
        running.upstream.show(espn.summary(match, 10))
    await running.start("live_status", live_lane="enabled", seasons=str(today.season))
    for match in today.week(1):
        await running.game_when(match.game_id, plays=10)
    return running


def polls(upstream):
    return sum(path.endswith("/scoreboard") for path, _ in upstream.requests)


async def sent(world, match, kind):
    return [event for event in await world.events(topics.INGEST_LIVE, match.game_id) if isinstance(event, kind)]


async def after_polls(upstream, count):
    start = polls(upstream)
    await eventually(lambda: polls(upstream) >= start + count)


async def test_an_unchanged_game_is_not_sent_again_and_stays_fresh(polling, match):
    query = "select fresh_until from nfl.situations where game_id = $1"
    fresh_until = await polling.value(query, match.game_id)

    await after_polls(polling.upstream, 5)

    assert sum(isinstance(e, LiveSnapshot) for e in await polling.events(topics.INGEST_LIVE, match.game_id)) == 1
    assert await polling.value(query, match.game_id) > fresh_until


async def test_the_situation_is_the_scoreboards(polling, match):
    plays = next(at for at, snap in enumerate(match.snaps, 1) if at > 10 and snap.after.down == 3)
    spot = match.snaps[plays - 1].after

    polling.upstream.show(espn.summary(match, plays))

    async def third_down():
        return (now := (await polling.game(match.game_id))["situation"])["clock"] == spot.clock and now

    now = await eventually(third_down)
    assert (now["possession"], now["down"], now["ydstogo"]) == (spot.offense.code, 3, spot.ydstogo)
    assert (now["yardline_100"], now["home_timeouts"]) == (spot.yardline_100, 3)


async def test_plays_that_are_inserted_edited_and_removed_match_the_newest_poll(polling, match):
    summary = espn.summary(match, 30)
    plays = next(drive["plays"] for drive in summary["drives"]["previous"] if len(drive["plays"]) > 2)
    del plays[2]
    plays[1]["text"] = "Edited."
    plays.insert(0, plays[0] | {"id": f"{match.espn_id}9999", "text": "Inserted."})

    polling.upstream.show(summary)

    game = await polling.game_when(match.game_id, plays=30)
    assert [play["description"] for play in game["plays"]] == [
        play["text"] for drive in summary["drives"]["previous"] for play in drive["plays"]
    ]
    assert len(game["drives"]) == len(summary["drives"]["previous"])


async def test_a_null_score_is_unknown_and_not_zero(polling, match):
    polling.upstream.show(with_home_score(espn.summary(match, 11), None))

    async def unknown():
        return (await polling.game(match.game_id))["home"]["score"] is None

    await eventually(unknown)


async def test_a_refusal_backs_off_marks_the_game_stale_and_never_poses_as_a_browser(polling, match):
    polling.upstream.overrides["/espn/"] = Reply(403, b"<html>Access Denied</html>")
    before = polls(polling.upstream)

    await polling.game_when(match.game_id, stale=True, plays=10)

    agents = {headers["user-agent"] for _, headers in polling.upstream.requests}
    assert (await polling.events(topics.RECEIPTS))[-1].reason is Reason.REFUSED
    assert polls(polling.upstream) - before <= 5
    assert [agent.startswith("Gridwire/") and "(+https://" in agent for agent in agents] == [True]
    polling.upstream.overrides.clear()
    await polling.game_when(match.game_id, stale=False)


async def test_a_game_that_drops_off_the_scoreboard_is_followed_to_its_final(polling, match):
    polling.upstream.off_scoreboard.add(match.espn_id)
    await after_polls(polling.upstream, 2)

    polling.upstream.show(espn.summary(match, FINAL))

    await polling.game_when(match.game_id, status="final", basis="live", plays=len(match.snaps))


@pytest.mark.parametrize("fault", ["slow", "malformed summary", "malformed event"])
async def test_one_bad_game_delays_no_other(polling, today, fault):
    bad, good = today.week(1)
    released, asked = threading.Event(), sum(f"event={bad.espn_id}" in path for path, _ in polling.upstream.requests)
    if fault == "malformed event":
        competition(polling.upstream.summaries[bad.espn_id])["date"] = "never"
    elif fault == "slow":
        polling.upstream.overrides[f"event={bad.espn_id}"] = lambda: released.wait(60) and None
    else:
        polling.upstream.overrides[f"event={bad.espn_id}"] = Reply(200, b'{"header": 3}')

    for plays in (20, 30, 40):
        polling.upstream.show(espn.summary(good, plays))
        await polling.game_when(good.game_id, plays=plays)

    assert fault != "slow" or sum(f"event={bad.espn_id}" in path for path, _ in polling.upstream.requests) <= asked + 3
    assert len((await polling.game(bad.game_id))["plays"]) == 10
    released.set()


async def test_the_score_goes_out_even_when_the_summary_does_not_come(polling, match):
    polling.upstream.overrides["summary"] = Reply(500)

    polling.upstream.show(espn.summary(match, FINAL))

    await polling.game_when(match.game_id, status="final", plays=10)
    last = (await sent(polling, match, LiveSnapshot))[-1]
    assert not last.complete
    assert last.fresh_until <= last.observed_at
    polling.upstream.overrides.clear()
    await polling.game_when(match.game_id, plays=len(match.snaps), stale=False)
    assert (await sent(polling, match, LiveSnapshot))[-1].complete


async def test_games_that_ended_while_the_lane_was_down_are_picked_up_and_every_week_is_observed(running, today):
    for match in today.matches:
        running.upstream.show(espn.summary(match, FINAL if match.week == 1 else None))

    await running.start("live_status", live_lane="enabled", seasons=str(today.season))

    await running.game_when(today.week(1)[0].game_id, status="final", plays=len(today.week(1)[0].snaps))
    weeks = {seen.week: len(seen.games) for seen in await running.events(topics.OBSERVATIONS) if seen.week}
    assert weeks == {week: 2 * (week <= 3) for week in range(1, 23)}


async def test_with_no_game_near_it_polls_slowly_and_still_leaves_a_receipt(running, today, match):
    match.kickoff = utc_now() + timedelta(days=3)
    running.upstream.show(espn.summary(match))

    await running.start("live_status", live_lane="enabled", live_idle_seconds=600, seasons=str(today.season))

    await eventually(lambda: running.events(topics.RECEIPTS))
    await eventually(lambda: any("seasontype=3&week=5" in path for path, _ in running.upstream.requests))
    assert polls(running.upstream) == 1
    assert not any("summary" in path for path, _ in running.upstream.requests)


async def test_official_games_publish_with_espn_down(polling, today, match):
    polling.upstream.overrides["/espn/"] = Reply(503)

    await polling.release(nflverse.tables(today, [match]))

    assert (await polling.game(match.game_id))["basis"] == "official"


async def test_summaries_that_all_fail_make_the_game_stale_and_fail_the_receipt(polling, match):
    polling.upstream.overrides["summary"] = Reply(500)

    await polling.game_when(match.game_id, stale=True)

    assert (await polling.events(topics.RECEIPTS))[-1].reason is Reason.UNREACHABLE


async def test_a_game_that_vanishes_altogether_gets_its_final_from_the_scan_and_is_then_let_go(
    running, today, match, monkeypatch
):
    ahead, upstream = [timedelta(0)], running.upstream
    upstream.show(espn.summary(match, 10))
    await running.stop("publisher")
    for service in ("publisher", "live_status"):
        await running.start(service, live_lane="enabled", seasons=str(today.season), clock=lambda: utc_now() + ahead[0])
    await running.game_when(match.game_id, plays=10)
    upstream.overrides["summary"] = Reply(404)
    upstream.off_scoreboard.add(match.espn_id)
    await after_polls(upstream, 3)
    upstream.show(espn.summary(match, FINAL))

    ahead[0] = timedelta(days=1, hours=1)

    await running.game_when(match.game_id, status="final")
    monkeypatch.setattr(follower, "GIVE_UP_AFTER", timedelta(0))
    await after_polls(upstream, 3)
    upstream.requests.clear()
    await after_polls(upstream, 3)
    assert not any("summary" in path for path, _ in upstream.requests)


async def test_a_week_that_fails_costs_the_scan_no_other_and_is_tried_alone(running, today):
    running.upstream.overrides["seasontype=2&week=2"] = Reply(500)
    await running.start("live_status", live_lane="enabled", seasons=str(today.season))

    def asked(week):
        return sum(path.endswith(f"seasontype=2&week={week}") for path, _ in running.upstream.requests)

    async def named():
        return [held.unit for receipt in await running.events(topics.RECEIPTS) for held in receipt.held]

    await eventually(lambda: asked(2) >= 3)
    assert (asked(1), asked(18), set(await eventually(named))) == (1, 1, {"week 2"})


async def test_games_of_a_season_that_is_not_collected_are_not_followed(running, match):
    running.upstream.show(espn.summary(match, 10))
    running.upstream.overrides["dates="] = Reply(200, b'{"events": []}')
    await running.start("live_status", live_lane="enabled", seasons="2019")

    await after_polls(running.upstream, 3)

    assert await running.events(topics.INGEST_LIVE, match.game_id) == []


@pytest.mark.parametrize("error", [timedelta(days=1), timedelta(days=-1), timedelta(minutes=2)], ids=str)
async def test_what_happened_under_a_wrong_clock_arrives_once_it_is_right(running, today, match, error):
    wrong, upstream = [timedelta(0)], running.upstream
    upstream.show(espn.summary(match, 10))
    await running.start(
        "live_status", live_lane="enabled", seasons=str(today.season), clock=lambda: utc_now() + wrong[0]
    )
    await running.game_when(match.game_id, plays=10)

    async def has_sent_twenty():
        return len((await sent(running, match, LiveSnapshot))[-1].plays) == 20

    wrong[0] = error
    upstream.show(espn.summary(match, 20))
    await eventually(has_sent_twenty)
    wrong[0] = timedelta(0)

    await running.game_when(match.game_id, plays=20)
    upstream.show(espn.summary(match, 30))
    await running.game_when(match.game_id, plays=30)
    upstream.overrides["/espn/"] = Reply(500)
    await running.game_when(match.game_id, stale=True)


async def test_a_quiet_game_whose_snapshot_was_displaced_is_sent_again(polling, match, monkeypatch):
    await observe(polling, espn.summary(match, 12))
    await polling.game_when(match.game_id, plays=12)

    monkeypatch.setattr(follower, "RESEND_IN_PLAY_AFTER", timedelta(seconds=1))

    await polling.game_when(match.game_id, plays=10, stale=False)


async def test_a_scoreboard_stuck_on_a_cached_body_makes_the_game_stale(polling, match):
    cached = {"events": [espn.scoreboard_event(espn.summary(match, 10))]}
    polling.upstream.overrides["scoreboard"] = Reply(200, json.dumps(cached).encode())

    polling.upstream.show(espn.summary(match, 60))

    await polling.game_when(match.game_id, plays=60, stale=True)


async def test_a_game_still_scheduled_after_its_kickoff_is_confirmed(running, today, match):
    running.upstream.show(espn.summary(match))

    await running.start("live_status", live_lane="enabled", seasons=str(today.season))

    assert (await eventually(lambda: sent(running, match, LiveConfirmed)))[0].matchup.endswith(match.home.code)


async def test_the_scan_sends_every_final_that_has_both_scores(running, today):
    (scored, unscored), later = today.week(1), today.week(3)[0]
    running.upstream.show(espn.summary(scored, FINAL))
    running.upstream.show(with_home_score(espn.summary(unscored, FINAL), None))
    much_later = espn.summary(later, FINAL)
    much_later["header"]["week"] = 12
    running.upstream.show(much_later)

    await running.start("live_status", live_lane="enabled", seasons=str(today.season))

    final = (await eventually(lambda: sent(running, scored, LiveFinal)))[0]
    assert final.state.home_score == scored.snaps[-1].after.home_score
    assert await sent(running, unscored, LiveFinal) == []
    assert await sent(running, scored, LiveSnapshot) == []


@pytest.mark.parametrize("fault", ["absurd line", "too large for a record", "thousands of events"])
async def test_a_monstrous_body_stops_neither_the_lane_nor_the_game(polling, match, fault):
    summary = espn.summary(match, 30)
    if fault == "absurd line":
        summary["boxscore"]["players"][0]["statistics"][0]["athletes"][0]["stats"][1] = "40000"
    elif fault == "too large for a record":
        plays = summary["drives"]["previous"][0]["plays"]
        plays += [plays[0] | {"id": f"9{at}", "text": "\N{AMERICAN FOOTBALL}" * 1500} for at in range(200)]
    else:
        events = {"events": [espn.scoreboard_event(summary)] * 3000}
        replies = [Reply(200, json.dumps(events).encode())]
        polling.upstream.overrides["scoreboard"] = lambda: replies and replies.pop()

    polling.upstream.show(summary)

    async def has_moved_on():
        return (await polling.game(match.game_id))["situation"]["clock"] == match.snaps[29].after.clock

    await eventually(has_moved_on)
    polling.upstream.show(espn.summary(match, 40))
    await polling.game_when(match.game_id, plays=40, stale=False)
