import json
import threading
from dataclasses import replace
from datetime import timedelta
from functools import partial

import asyncpg
import pytest

from gridwire_core.clock import utc_now
from gridwire_core.feeds import shadow
from gridwire_live_status import season_scan
from gridwire_live_status.odds import ODDS_PILOT
from gridwire_live_status.service import serve
from gridwire_local.simulator import espn, nflverse
from gridwire_schemas import topics
from tests.support.live import competition
from tests.support.waiting import eventually


async def espn_spreads(world, match):
    lines = (await world.get(f"/v1/games/{match.game_id}/lines"))["items"]
    return [line["spread_line"] for line in lines if line["provider"] == "espn"]


async def offer(world, match, *spreads):
    for spread in spreads:
        before, match.spread_line = await espn_spreads(world, match), spread
        world.upstream.show(espn.summary(match))

        async def kept(before=before, spread=spread):
            return await espn_spreads(world, match) == [*before, spread]

        await eventually(kept)


async def comparisons(world, count):
    await eventually(lambda: world.value("select count(*) >= $1 from ledger.pilot_comparisons", count))
    return await world.events(topics.PILOTS)


async def test_a_games_line_history_is_kept_beside_the_official_line_which_alone_is_graded(scheduled, today, match):
    official, end = match.spread_line, match.snaps[-1].after
    await scheduled.start("live_status", live_lane="enabled")
    await offer(scheduled, match, 30.5, -30.5, 30.5)
    await scheduled.stop("live_status")
    await scheduled.start("live_status", live_lane="enabled")
    await offer(scheduled, match, 0)
    match.spread_line = official

    await scheduled.release(nflverse.tables(today, [match]))

    lines = (await scheduled.get(f"/v1/games/{match.game_id}/lines"))["items"]
    assert [line["spread_line"] for line in lines] == [official, 30.5, -30.5, 30.5, 0]
    assert (await scheduled.game(match.game_id))["grade"]["spread_margin"] == end.home_score - end.away_score - official
    with pytest.raises(asyncpg.RestrictViolationError):
        await scheduled.sql("update nfl.lines set spread_line = 1")


@pytest.mark.parametrize("odds", ["text", [7], [{"details": "XYZ -3"}], [{"overUnder": "high"}], {"a": 1}], ids=str)
async def test_bad_odds_never_hold_up_a_score(scheduled, today, odds):
    waiting, playing = (espn.summary(match, plays) for match, plays in zip(today.week(1), (None, 25), strict=True))
    for summary in (waiting, playing):
        competition(summary)["odds"] = odds
        scheduled.upstream.show(summary)

    await scheduled.start("live_status", live_lane="enabled")

    await scheduled.game_when(today.week(1)[1].game_id, plays=25)
    assert await espn_spreads(scheduled, today.week(1)[0]) == []


async def test_a_line_that_a_slow_clock_refused_is_no_dead_letter_and_comes_with_the_next_scan(
    scheduled, match, monkeypatch
):
    behind = [timedelta(hours=1)]
    await scheduled.stop("publisher")
    await scheduled.start("publisher", clock=lambda: utc_now() - behind[0])
    scheduled.upstream.show(espn.summary(match))
    await scheduled.start("live_status", live_lane="enabled")
    await eventually(lambda: scheduled.events(topics.INGEST_LIVE, "lines"))
    await scheduled.consumed("publisher", topics.INGEST_LIVE)
    assert (await espn_spreads(scheduled, match), await scheduled.records(topics.DEAD_LETTERS)) == ([], [])

    behind[0] = timedelta(0)
    monkeypatch.setattr(season_scan, "SCAN_EVERY", timedelta(0))

    assert await eventually(lambda: espn_spreads(scheduled, match)) == [match.spread_line]


def crash(odds):
    raise RuntimeError("the candidate is broken")


def vandalise(odds):
    odds.clear()


def hang(odds):
    threading.Event().wait(20)


@pytest.mark.parametrize("candidate", [crash, vandalise, hang])
async def test_a_bad_candidate_changes_no_published_line(scheduled, match, candidate, monkeypatch):
    monkeypatch.setattr(shadow, "PATIENCE_SECONDS", 0.2)
    broken = partial(serve, pilot=replace(ODDS_PILOT, candidate=candidate))
    await scheduled.start("live_status", serve=broken, live_lane="enabled")

    await offer(scheduled, match, 3.5, -1, 7)

    assert await espn_spreads(scheduled, match) == [3.5, -1, 7]
    assert [(one.agrees, one.affects_canonical) for one in await comparisons(scheduled, 3)] == [(False, True)] * 3


async def test_promotion_is_a_setting_and_ends_the_pilot(scheduled, match):
    summary = espn.summary(match)
    competition(summary)["odds"][0] |= {"details": "EVEN", "spread": -9.5}
    scheduled.upstream.show(summary)

    await scheduled.start("live_status", live_lane="enabled", odds_decoder="structured")

    assert await eventually(lambda: espn_spreads(scheduled, match)) == [9.5]
    await scheduled.stop("live_status")
    assert await scheduled.records(topics.PILOTS) == []


async def test_the_gate_is_fixed_and_a_disagreement_can_be_explained(scheduled, match):
    strict = replace(ODDS_PILOT, candidate=crash, gate=ODDS_PILOT.gate.model_copy(update={"days": 99}))
    await scheduled.start("live_status", serve=partial(serve, pilot=strict), live_lane="enabled")
    await offer(scheduled, match, 2.5)
    (disagreement,) = await comparisons(scheduled, 1)

    refused = await scheduled.command("pilot", "--explain", "nothing", "--reason", "because")
    await scheduled.command("pilot", "--explain", disagreement.comparison_id, "--reason", "the baseline is right")

    report = json.loads((await scheduled.command("pilot", "--json")).stdout)
    criteria = {one["name"]: one for one in report["criteria"]}
    assert (refused.returncode, report["decision"], criteria["days"]["limit"]) == (1, "not yet", 99)
    assert (criteria["unexplained_disagreements"]["met"], criteria["parity"]["figure"]) == (True, 0)
