import asyncio
from datetime import timedelta
from functools import partial
from types import SimpleNamespace

import pytest

from gridwire_core.clock import utc_now
from gridwire_core.db.database import open_database
from gridwire_local.simulator import espn, nflverse
from gridwire_publisher.live import LiveConsumer
from gridwire_schemas import topics
from gridwire_schemas.envelope import unwrap
from gridwire_schemas.games import Game, LiveClosed
from tests.support.live import FINAL, observe, snapshot, with_home_score, with_status

LIVE_ROWS = "select (select count(*) from nfl.plays where source = 'live') + (select count(*) from nfl.situations)"

# A scoring play is written again when its players get their official ids.
UNNAMED_PLAYS = "select xmin::text from nfl.plays where not scoring and not interception order by sequence"


async def handovers(world):
    return [one.failed_checks for one in await world.events(topics.ATTESTATIONS) if one.kind == "handover"]


async def test_a_live_game_has_running_lines_under_official_ids(scheduled, match):
    stranger = espn.summary(match, 50)
    stranger["boxscore"]["players"][0]["statistics"][0]["athletes"][0]["athlete"] = {"id": "1", "displayName": "New"}

    await observe(scheduled, stranger)

    game = await scheduled.game(match.game_id)
    ids = {line["player_id"] for line in game["players"]}
    assert (game["basis"], game["status"], game["revision"], len(game["plays"])) == ("live", "in_progress", 0, 50)
    assert {match.home.roster[0].player_id, "espn:1"} < ids
    assert await scheduled.value("select home_score from nfl.games where game_id = $1", match.game_id) is None


async def test_a_reader_looping_through_the_swap_sees_all_live_or_all_official(scheduled, today, match):
    await observe(scheduled, espn.summary(match, FINAL))
    seen = []
    swapping = asyncio.create_task(scheduled.release(nflverse.tables(today, [match])))

    while not seen or seen[-1][0] != "official":
        game = await scheduled.game(match.game_id)
        exact = {line["passing_air_yards"] is not None for line in game["players"]}
        seen.append((game["basis"], len(game["plays"]), *exact))
    await swapping

    assert set(seen) == {("live", len(match.snaps), False), ("official", len(match.snaps) + 1, True)}
    assert await scheduled.value(LIVE_ROWS) == 0
    assert await handovers(scheduled) == [[]]


async def test_keeping_the_highest_version_across_both_topics_ends_on_the_official_game(scheduled, today, match):
    await observe(scheduled, espn.summary(match, 10), espn.summary(match, FINAL))

    await scheduled.release(nflverse.tables(today, [match]))

    live, stable = [await scheduled.events(topic, match.game_id) for topic in (topics.LIVE, topics.GAMES)]
    story = [getattr(event, "basis", "closed") for event in sorted(live + stable, key=lambda event: event.version)]
    assert story == ["schedule", "live", "live", "closed", "official"]
    assert len({event.version for event in live + stable}) == 5


async def test_a_late_or_replayed_snapshot_cannot_bring_live_rows_back(scheduled, today, match):
    earlier = snapshot(espn.summary(match, 30))
    await scheduled.send(earlier)
    await scheduled.game_when(match.game_id, basis="live")
    await scheduled.release(nflverse.tables(today, [match]))
    before = await scheduled.content()

    await scheduled.send(earlier)
    await observe(scheduled, espn.summary(match, 40))

    assert await scheduled.content() == before
    assert isinstance((await scheduled.events(topics.LIVE))[-1], LiveClosed)


@pytest.mark.parametrize("offset", [timedelta(seconds=-30), timedelta(hours=1)], ids=["older", "future"])
async def test_a_snapshot_out_of_its_time_is_refused(scheduled, match, offset):
    await observe(scheduled, espn.summary(match, 30))

    await observe(scheduled, espn.summary(match, 5), at=utc_now() + offset)

    assert len((await scheduled.game(match.game_id))["plays"]) == 30


@pytest.mark.parametrize("first", ["the schedule", "the live game"])
async def test_a_schedule_update_in_mid_game_never_outranks_the_live_game(running, today, match, first):
    if first == "the schedule":
        await running.release(nflverse.tables(today, []))
    await observe(running, espn.summary(match, 30))
    rows = await running.sql(UNNAMED_PLAYS)

    for match.total_line in (17.5, 18.5):
        await running.release(nflverse.tables(today, []))

    stable, live = await running.events(topics.GAMES, match.game_id), await running.events(topics.LIVE)
    versions = [event.version for event in stable + live]
    assert (versions, stable[-1].total_line) == (sorted(set(versions)), 18.5)
    assert {(event.status, len(event.plays)) for event in live} == {("in_progress", 30)}
    assert live[-1].model_dump(mode="json").items() <= (await running.game(match.game_id)).items()
    assert (live[-1].total_line, await running.sql(UNNAMED_PLAYS)) == (18.5, rows)


async def test_a_schedule_that_arrives_in_mid_game_adopts_the_live_game(running, today, match):
    await observe(running, espn.summary(match, 30))

    await running.release(nflverse.tables(today, []))

    game = await running.game(match.game_id)
    assert (game["basis"], game["spread_line"], len(game["plays"])) == ("live", match.spread_line, 30)
    assert await running.value("select count(*) from nfl.games", login="reader") == 6


@pytest.fixture
async def disputed(scheduled, today, match):
    await observe(scheduled, with_home_score(espn.summary(match, FINAL), "99"))
    receipt = await scheduled.release(nflverse.tables(today, [match]))
    assert receipt.held[0].reason.startswith("score_dispute")
    assert (await scheduled.game(match.game_id))["basis"] == "live"
    return scheduled


async def test_a_score_dispute_ends_when_the_finals_agree(disputed, match):
    await observe(disputed, espn.summary(match, FINAL))

    assert (await disputed.game(match.game_id))["basis"] == "official"


async def test_a_score_dispute_ends_when_an_operator_vouches_for_the_official_score(disputed, match):
    end = match.snaps[-1].after
    score = f"{end.away_score}-{end.home_score}"

    wrong = await disputed.command("attest", match.game_id, "--reason", "a guess", "--score", "1-2")
    assert (wrong.returncode, f"--score {score}" in wrong.stderr) == (1, True)
    right = await disputed.command("attest", match.game_id, "--reason", "the gamebook", "--score", score)

    assert "now published" in right.stdout
    assert (await disputed.game(match.game_id))["home"]["score"] == end.home_score


async def test_a_score_dispute_ends_after_seven_days_with_a_handover_finding(disputed, today, match):
    later = utc_now() + timedelta(days=7, minutes=1)
    await disputed.stop("publisher")
    await disputed.start("publisher", clock=lambda: later)

    await disputed.release(nflverse.tables(today, [match]), later)

    ((divergence,),) = await handovers(disputed)
    assert divergence.startswith("score: the live final was")


@pytest.mark.parametrize("name", ["POSTPONED", "CANCELED"])
async def test_a_game_that_is_called_off_reaches_the_stable_world_and_loses_its_live_rows(
    scheduled, today, match, name
):
    await observe(scheduled, espn.summary(match, 12), with_status(espn.summary(match, 12), name))
    match.total_line = 30
    await scheduled.release(nflverse.tables(today, []))

    stored = await scheduled.sql(
        "select status, home_score from nfl.games where game_id = $1", match.game_id, login="reader"
    )
    assert stored == [(name.lower(), None)]
    assert await scheduled.value(LIVE_ROWS) == 0
    assert [type(event) for event in await scheduled.events(topics.LIVE)] == [Game, LiveClosed]


@pytest.mark.parametrize(
    "token", [{"name": "FINAL OVERTIME"}, {"name": "FINAL-OVERTIME"}, {"completed": False}], ids=str
)
async def test_an_unknown_status_finalizes_nothing_and_leaves_the_game_on_the_board(scheduled, match, token):
    await observe(scheduled, espn.summary(match, 30))
    before = await scheduled.game(match.game_id)

    await observe(scheduled, with_status(espn.summary(match, FINAL), "FINAL", **token))

    game = await scheduled.game(match.game_id)
    assert (game["status"], game["basis"]) == ("unknown", "live")
    assert (game["home"], game["plays"]) == (before["home"], before["plays"])


async def test_an_unknown_status_does_not_end_a_score_dispute(disputed, match):
    await observe(disputed, with_status(espn.summary(match, FINAL), "FINAL", completed=False))

    assert (await disputed.refresh()).held[0].reason.startswith("score_dispute")


async def test_the_rows_match_each_snapshot_when_publishers_take_turns(scheduled, match):
    async with open_database(scheduled.settings(), scheduled.values["publisher_database_url"]) as database:
        one, other = (LiveConsumer(scheduled.runtimes["publisher"], database) for _ in range(2))
        for consumer, plays in ((one, 30), (one, 90), (one, 50), (other, 10), (one, 50), (other, 120)):
            message = snapshot(espn.summary(match, plays))
            await consumer.handle(SimpleNamespace(event=partial(unwrap, message.topic, message.headers, message.value)))

            announced = (await scheduled.events(topics.LIVE))[-1].model_dump(mode="json")
            assert len(announced["plays"]) == plays
            assert announced.items() <= (await scheduled.game(match.game_id)).items()
