"""Live never goes backwards, and mends itself."""

from datetime import timedelta

import pytest

from gridwire_core.clock import utc_now
from gridwire_local.simulator import espn, nflverse
from gridwire_schemas import topics
from tests.support.live import FINAL, observe, with_status


async def test_live_lines_get_their_ids_when_the_players_arrive_after_the_last_snapshot(running, today, match):
    await observe(running, espn.summary(match, FINAL))

    await running.release(nflverse.tables(today, []))

    game, event = await running.game(match.game_id), (await running.events(topics.LIVE))[-1]
    assert {line["player_id"][:3] for line in game["players"]} == {"99-"}
    assert event.model_dump(mode="json").items() <= game.items()


async def test_a_clock_that_was_a_day_ahead_freezes_no_game(scheduled, match):
    ahead = [timedelta(days=1)]
    await scheduled.stop("publisher")
    await scheduled.start("publisher", clock=lambda: utc_now() + ahead[0])
    await observe(scheduled, espn.summary(match, 10), at=utc_now() + ahead[0])
    assert (await scheduled.game(match.game_id))["stale"] is True

    ahead[0] = timedelta()
    await observe(scheduled, espn.summary(match, 20))

    game, (first, second) = await scheduled.game(match.game_id), await scheduled.events(topics.LIVE)
    assert (len(game["plays"]), game["stale"], second.version > first.version) == (20, False, True)


@pytest.mark.parametrize(("plays", "status"), [(30, "SCHEDULED"), (FINAL, "IN_PROGRESS")])
async def test_an_earlier_status_is_believed_only_when_it_lasts(scheduled, match, plays, status):
    began = utc_now() - timedelta(minutes=11)
    await observe(scheduled, espn.summary(match, plays), at=began)
    before = await scheduled.game(match.game_id)

    await observe(scheduled, with_status(espn.summary(match, plays), status), at=began + timedelta(seconds=15))
    assert await scheduled.game(match.game_id) == before

    await observe(scheduled, with_status(espn.summary(match, plays), status))
    assert (await scheduled.game(match.game_id))["status"] == status.lower()


async def test_a_final_that_was_given_too_early_is_taken_back_by_the_next_quarter(scheduled, match):
    await observe(scheduled, with_status(espn.summary(match, 20), "FINAL"), espn.summary(match, 100))

    assert (await scheduled.game(match.game_id))["status"] == "in_progress"


async def test_a_snapshot_that_is_sent_again_refreshes_the_game_and_announces_nothing(scheduled, match):
    await observe(scheduled, espn.summary(match, 20), at=utc_now() - timedelta(minutes=3))
    assert (await scheduled.game(match.game_id))["stale"] is True

    await observe(scheduled, espn.summary(match, 20))

    assert ((await scheduled.game(match.game_id))["stale"], len(await scheduled.events(topics.LIVE))) == (False, 1)
