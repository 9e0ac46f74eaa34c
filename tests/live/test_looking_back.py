"""ESPN's word on a day that is over, in the leagues that are listed by the day."""

from datetime import timedelta
from types import SimpleNamespace

import pytest

from gridwire_core.feeds.transport import open_transport
from gridwire_core.service import Runtime
from gridwire_core.settings import Settings
from gridwire_live_status.day_poller import DayPoller
from gridwire_local.simulator.feeds import Reply
from gridwire_local.simulator.mlb import MlbLeague
from gridwire_mlb.league import MLB
from gridwire_mlb.live import MlbDayFeed
from gridwire_schemas.leagues import LeagueFinal
from tests.mlb.support import START, asked


@pytest.fixture
def mlb(upstream):
    return MlbLeague(upstream)


@pytest.fixture
async def finals_sent(mlb):
    """Polls so many hours after the first pitch, and gives the home score of each final that was sent."""
    settings, now, sent = Settings(**mlb.settings, leagues="mlb").of_league("mlb"), SimpleNamespace(hours=0), []

    async def send(messages):
        sent.extend(one.value for one in messages if one.headers["ce_type"] == LeagueFinal.TYPE)

    async def poll(hours):
        now.hours, sent[:] = hours, []
        await poller.step()
        return [LeagueFinal.model_validate_json(one).state.home_score for one in sent]

    runtime = Runtime(settings, lambda: START + timedelta(hours=now.hours), lambda: now.hours * 3600)
    # So that no poll waits for the next.
    runtime.stopping.set()
    async with open_transport(settings) as transport:
        poller = DayPoller(runtime, MLB, MlbDayFeed(transport, settings), SimpleNamespace(send=send))
        yield poll


async def test_a_final_that_espn_mends_after_its_day_is_heard_once(mlb, finals_sent):
    game = mlb.add(START)
    game.finish()
    game.alter_event = lambda event: event["competitions"][0]["competitors"][1].update(score="30")
    assert (await finals_sent(4), await finals_sent(24)) == ([30], [])

    game.alter_event = lambda event: None

    assert [await finals_sent(hours) for hours in (25, 30, 36)] == [[], [game.score[1]], []]


async def test_a_final_that_an_outage_hid_is_heard_later_and_no_day_is_asked_for_after_a_week(
    mlb, upstream, finals_sent
):
    game = mlb.add(START)
    game.finish()
    upstream.overrides["espn/scoreboard"] = Reply(503)
    assert (await finals_sent(4), await finals_sent(24)) == ([], [])
    upstream.overrides.clear()
    assert await finals_sent(30) == [game.score[1]]
    upstream.requests.clear()

    await finals_sent(8 * 24)

    assert asked(upstream, r"startDate=([\d-]+)") == ["2025-06-18"]
