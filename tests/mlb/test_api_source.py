"""The games lane over the Stats API: what it asks for, and what it will vouch for."""

from itertools import count

import pytest

from gridwire_core.feeds.transport import Transport, open_transport
from gridwire_core.settings import Settings
from gridwire_local.simulator.feeds import Reply
from gridwire_mlb.live import MlbDayFeed
from gridwire_mlb.seasons import SETTLES_AFTER
from gridwire_mlb.statsapi import client
from gridwire_schemas.games import Status
from tests.mlb.support import DAY, HOUR, START, asked, run, stats

FAILURES = [
    (Reply(503), "unreachable"),
    (Reply(403), "refused"),
    (Reply(404), "not_found"),
    (Reply(429), "rate_limited"),
    (Reply(200, b"<html>"), "corrupt"),
    (Reply(200, b"{}", {"Content-Length": "99"}), "unreachable"),
    (Reply(200, b"{}", {"Content-Encoding": "gzip"}), "corrupt"),
    (Reply(200, b"[]"), "changed_layout"),
    (Reply(200, b"{}"), "changed_layout"),
    (Reply(200, b" " * (20 * 2**20 + 1)), "too_large"),
]


def finished(mlb, *starts):
    games = [mlb.add(start) for start in starts]
    for game in games:
        game.finish()
    return games


async def test_a_final_is_read_twice_and_the_proof_is_recorded(started, upstream, final, clock):
    sent = await run(await started())
    assert {headers["user-agent"].split("/")[0] for _, headers in upstream.requests} == {"Gridwire"}
    assert asked(upstream) == [final.game_id] * 2
    assert {name: asset.proof for name, asset in sent.assets.items()} == {
        "schedule": "read_once",
        "finals": "read_twice",
    }
    assert (sent.results, sent.built_at, sent.observation.complete) == ({final.game_id}, clock.now, False)


@pytest.mark.parametrize(("reply", "reason"), FAILURES, ids=range(len(FAILURES)))
async def test_a_failure_is_typed_and_costs_a_game_or_the_run(started, upstream, mlb, reply, reason):
    bad, good = finished(mlb, START - HOUR, START)
    source = await started()
    upstream.overrides[bad.game_id] = reply
    sent = await run(source)
    assert (sent.results, sent.units[bad.game_id].unread) == ({good.game_id}, True)
    assert sent.held[f"feed/{bad.game_id}"].startswith(reason)
    upstream.overrides = {"schedule": reply}
    assert (await run(source)).error.reason == reason
    upstream.overrides = {}
    assert (await run(source)).results == {bad.game_id}


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda feed, reads=count(): stats(feed).update(doubles=next(reads)), "changed between two reads"),  # noqa: B008
        (lambda feed: feed["gameData"]["status"].update(codedGameState="O"), "its feed as"),
        (lambda feed: feed["gameData"]["game"].update(pk=5), "is that of 5"),
        (lambda feed: feed["liveData"]["linescore"]["teams"]["away"].update(runs=40), "the feed says 40-"),
    ],
)
async def test_a_final_in_doubt_is_not_sent(started, final, spoil, why):
    final.alter_feed = spoil
    sent = await run(await started())
    assert sent.results == set()
    assert why in sent.held[f"feed/{final.game_id}"]


async def test_what_is_not_content_may_change_between_the_reads(started, final):
    reads = count()
    final.alter_feed = lambda feed: feed["metaData"].update(wait=next(reads))
    assert (await run(await started())).results == {final.game_id}


async def test_a_look_changes_only_when_a_run_is_needed(started, mlb, upstream):
    game, source = mlb.add(START), await started()
    first = await run(source)
    for turns in (5, 40, 999):
        game.show(turns)
        assert (await run(source)).looked == first.looked
    game.finish()
    second = await run(source)
    assert second.looked != first.looked
    assert all(second.assets[name].updated_at > asset.updated_at for name, asset in first.assets.items())
    # The scheduler runs an unchanged look only if its last run was lost.
    again = await run(source)
    assert (again.looked, again.results, asked(upstream)) == (second.looked, {game.game_id}, [game.game_id] * 2)


async def test_a_changed_line_score_has_only_that_game_read_again(started, mlb, upstream):
    corrected, _ = finished(mlb, START, START + HOUR)
    source = await started()
    await run(source)
    upstream.requests.clear()
    corrected.correct()
    assert set((await run(source)).units) == set(asked(upstream)) == {corrected.game_id}


async def test_a_final_is_read_now_and_then_until_it_is_published_as_settled(
    started, mlb, final, upstream, clock, topic
):
    source, reads = await started(), []
    for _ in range(14 * 6):
        sent = await run(source)
        if asked(upstream):
            reads.append(sent.built_at)
            topic.publish(mlb.feed(final), settled=sent.built_at >= START + SETTLES_AFTER)
        clock.now += 4 * HOUR
    assert [(at - START) / HOUR for at in reads] == [4, 8, 16, 32, 64, 112, 160, 168]


async def test_a_feed_that_keeps_failing_is_asked_for_ever_more_rarely(started, final, upstream, clock):
    upstream.overrides[final.game_id], source = Reply(404), await started()
    for _ in range(48):
        await run(source)
        clock.now += HOUR / 4
    assert 4 < len(asked(upstream)) < 10


@pytest.mark.parametrize(("status", "requests"), [(429, 1), (403, 3), (500, 3), (404, 5)])
async def test_an_upstream_in_trouble_is_left_alone(started, mlb, upstream, status, requests):
    finished(mlb, *[START] * 5)
    upstream.overrides["feed/live"] = Reply(status)
    sent = await run(await started())
    assert (len(asked(upstream)), [unit.unread for unit in sent.units.values()]) == (requests, [True] * 5)


async def test_requests_keep_their_distance(started, final, monkeypatch):
    waits = []

    async def sleep(seconds):
        waits.append(round(seconds, -2))

    monkeypatch.setattr(client, "asyncio", type("Recorder", (), {"sleep": sleep}))
    await run(await started(mlb_pause_seconds=600))
    assert waits == [600, 600]


async def test_nothing_is_fetched_from_before_it_was_switched_on(started, mlb, topic):
    last_year, _, today = finished(mlb, START - 300 * DAY, START - DAY, START)
    topic.publish(mlb.feed(last_year))
    assert set((await run(await started())).units) == {today.game_id}


async def test_a_restart_catches_up_and_spares_what_has_settled(started, mlb, topic, clock, upstream):
    _, settled, unsettled, missed = finished(mlb, START - DAY, START + HOUR, START, START + 15 * DAY)
    topic.publish(mlb.feed(settled), settled=True)
    topic.publish(mlb.feed(unsettled))
    clock.now += 20 * DAY
    source = await started()
    assert set((await run(source)).units) == set(asked(upstream)) == {unsettled.game_id, missed.game_id}
    settled.correct()
    assert (await run(source)).results == {settled.game_id}


async def test_after_a_long_absence_the_window_is_bounded(started, mlb, final, topic, clock, upstream):
    topic.publish(mlb.feed(final))
    clock.now += 150 * DAY
    await run(await started())
    assert min(asked(upstream, "startDate=([0-9-]+)")) == str((clock.now - 60 * DAY).date())


async def test_a_repair_reads_a_game_wherever_it_is(started, mlb):
    old, _ = finished(mlb, START - 40 * DAY, START)
    source = await started()
    await run(source)
    source.read_again([old.game_id, "404", "2025_01_GB_DAL"])
    assert (await run(source)).results == {old.game_id}


async def test_a_repair_does_not_load_a_season_that_was_not_named(started, mlb):
    old = finished(mlb, *(START - days * DAY for days in range(20, 40)))
    source = await started()
    source.read_again([game.game_id for game in old])
    assert len((await run(source)).results) == 15


async def test_a_named_season_is_asked_for_whole_once_a_day(started, mlb, upstream, clock):
    games = finished(mlb, START - 85 * DAY, START)
    source = await started(mlb_seasons="2025")
    sent = await run(source)
    assert (sent.results, sent.observation.complete) == ({game.game_id for game in games}, True)
    assert asked(upstream, "startDate=([0-9-]+)")[0] == "2025-01-01"
    assert (await run(source)).observation.games == sent.observation.games
    assert asked(upstream, "startDate=([0-9-]+)") == ["2025-05-31"]
    clock.now += DAY
    await run(source)
    assert asked(upstream, "endDate=([0-9-]+)")[-1] == "2025-12-31"


async def test_an_unreadable_row_is_not_taken_for_a_game_that_has_gone(started, mlb):
    bad, good = finished(mlb, START, START + HOUR)
    bad.alter_row = lambda row: row.update(officialDate="rain")
    sent = await run(await started(mlb_seasons="2025"))
    assert (sent.results, list(sent.held)) == ({good.game_id}, [f"schedule/{bad.game_id}"])
    assert not sent.observation.complete


async def test_a_long_read_is_dated_by_its_end_and_settles_by_its_beginning(started, final, upstream, clock):
    began = clock.now
    upstream.overrides["feed/live"] = lambda: setattr(clock, "now", clock.now + HOUR)
    sent = await run(await started())
    assert sent.built_at == began
    assert all(asset.updated_at >= began + 2 * HOUR for asset in sent.assets.values())


async def test_a_clock_that_was_wrong_puts_nothing_off(started, final, clock):
    source = await started()
    await run(source)
    clock.now += 30 * DAY
    await run(source)
    clock.now -= 30 * DAY
    sent = await run(source)
    assert (sent.results, sent.assets["schedule"].updated_at) == ({final.game_id}, clock.now)


async def test_the_live_feed_gives_a_board_a_box_and_a_witness(mlb, upstream):
    game, put_off = mlb.add(START, "CWS", "AZ"), mlb.add(START)
    game.show(40)
    put_off.postpone(START + DAY)
    settings = Settings(**mlb.settings, simulated=True)
    async with open_transport(settings) as transport:
        feed = MlbDayFeed(transport, settings)
        board = await feed.board(game.gameday)
        assert [state.status for state in board.states] == [Status.IN_PROGRESS, Status.POSTPONED]
        box = await feed.box(board.states[0])
        assert (box.state, len(box.parts.plays), box.lags_its_score) == (board.states[0], 40, False)
        game.alter_feed = lambda document: document["liveData"]["linescore"]["teams"]["away"].update(runs=30)
        assert (await feed.box(board.states[0])).lags_its_score
        first, _ = await feed.witnessed(game.gameday, board)
        assert (first.game_id, first.away_score, first.home_score) == (game.game_id, *game.score)


async def test_the_small_hours_belong_to_the_day_before(started, final, clock):
    clock.now = START + 13 * HOUR
    assert (await run(await started())).results == {final.game_id}


async def test_a_clock_that_is_ahead_of_upstreams_settles_nothing_early(started, final, clock, monkeypatch):
    monkeypatch.setattr(Transport, "clock_ahead", 8 * DAY)
    assert (await run(await started())).built_at == clock.now - 8 * DAY
