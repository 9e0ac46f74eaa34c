from datetime import timedelta

from gridwire_core.clock import utc_now
from gridwire_local.simulator import espn, nflverse
from gridwire_schemas import topics
from tests.readers.test_feed import stream
from tests.support.data import day
from tests.support.live import FINAL, observe


def kinds(moments):
    return [moment.kind for moment in moments]


def touchdowns(match):
    scores = [snap for snap in match.snaps if snap.points >= 6]
    return [(snap.before.offense.code, snap.who("rushing_tds", "receiving_tds").player_id) for snap in scores]


async def test_a_game_is_told_once_through_a_restart_and_the_swap(watched, today, match):
    await observe(watched, *(espn.summary(match, plays) for plays in (1, 40)))
    await watched.stop("publisher")
    await watched.start("publisher")
    await observe(watched, *(espn.summary(match, plays) for plays in (41, 100, FINAL, FINAL)))
    await watched.release(nflverse.tables(today, [match]))

    live, official = await watched.events(topics.LIVE_MOMENTS), await watched.events(topics.MOMENTS)

    assert [(one.team, one.player_ids[0]) for one in live if one.kind == "touchdown"] == touchdowns(match)
    assert (kinds(live)[0], kinds(live)[-1], kinds(live).count("period_end")) == ("kickoff", "final", 3)
    assert kinds(official) == ["official"]
    assert not any(one.late for one in live + official)
    assert [one.sequence for one in live + official] == list(range(1, len(live) + 2))


async def test_a_moment_is_committed_with_its_game_or_not_at_all(watched, match):
    await watched.sql("alter table ledger.moments add constraint broken check (false)")

    await observe(watched, espn.summary(match, 40))

    assert (await watched.game(match.game_id))["basis"] == "schedule"
    assert await watched.events(topics.LIVE_MOMENTS) == []


async def test_a_backfill_makes_none(running, league):
    await running.release(nflverse.tables(league, league.week(1)), plays="disabled")
    await running.refresh("injuries")
    await running.refresh()

    assert await running.value("select count(*) from nfl.corrections") == 2
    assert await running.events(topics.MOMENTS) == []


async def test_without_the_live_lane_a_result_its_correction_and_its_settling_are_told(running, league):
    match = league.week(1)[0]
    await running.release(nflverse.tables(league, []), day("09-06"))
    tables = nflverse.tables(league, [match])
    await running.release(tables, day("09-08"))
    line = tables.correct_rushing(match.game_id, -3)
    await running.release(tables, day("09-11T12:00"))

    moments = await running.events(topics.MOMENTS)

    pushed = [one for one in moments if not one.late]
    assert kinds(pushed) == ["final", "official", "correction", "settled"]
    assert [(one.team, one.player_ids[0]) for one in moments if one.kind == "touchdown"] == touchdowns(match)
    assert pushed[2].player_ids == [line["player_id"]]
    assert f"rushing yards from {line['rushing_yards'] + 3} to {line['rushing_yards']}" in pushed[2].text
    assert await running.events(topics.LIVE_MOMENTS) == []


async def test_a_game_that_is_renamed_takes_what_was_told_of_it_along(watched, today, match):
    await observe(watched, espn.summary(match, FINAL))
    first_id, match.week = match.game_id, 4
    await watched.release(nflverse.tables(today, [match]))

    assert [(one.kind, one.game_id) for one in await watched.events(topics.MOMENTS)] == [("official", match.game_id)]
    assert {one.game_id for one in await watched.events(topics.LIVE_MOMENTS)} == {first_id}


async def test_only_a_change_of_game_status_is_an_injury_moment(watched, today):
    tables = nflverse.tables(today, [])
    await watched.release(tables, lane="injuries")
    ruled_out, practising, *_ = tables.rows["injuries"]
    ruled_out["report_status"], practising["practice_status"] = "Out", "Full Participation in Practice"
    tables.rows["injuries"].append(ruled_out | {"week": 2, "report_status": "Doubtful"})
    await watched.release(tables, utc_now() + timedelta(seconds=5), lane="injuries")

    moments = sorted(await watched.events(topics.MOMENTS), key=lambda one: one.game_id)

    assert [(one.kind, one.team, one.player_ids, one.late) for one in moments] == [
        ("injury", ruled_out["team"], [ruled_out["gsis_id"]], False)
    ] * 2
    assert ("is Out" in moments[0].text, "is Doubtful" in moments[1].text) == (True, True)


async def test_the_feed_gives_moments_only_when_asked_and_live_ones_only_behind_the_fence(watched, today, match):
    await observe(watched, espn.summary(match, FINAL))
    await watched.release(nflverse.tables(today, [match]))
    await watched.events(topics.MOMENTS)

    async def given(**parameters):
        return {one["topic"] for one in (await watched.get("/v1/changes", **parameters))["items"]}

    assert await given(live=True) == {"games", "live"}
    assert await given(topic="moments") == {"moments"}
    assert await given(topic="moments", live=True) == {"moments", "moments.live"}
    assert await watched.sql("select distinct topic from relay.outbox where topic like 'mom%'", login="reader") == [
        ("moments",)
    ]


async def test_pages_and_streams_are_filtered_alike(watched, today, match):
    other, (team, scorer) = today.week(1)[1], touchdowns(match)[0]
    asked = {"topic": "moments", "live": True}
    async with stream(watched, **asked, team=team.lower(), player_id=scorer, cursor="now") as take:
        await observe(watched, espn.summary(other, FINAL), espn.summary(match, FINAL))
        told = await watched.events(topics.LIVE_MOMENTS)
        his = [one.moment_id for one in told if scorer in one.player_ids]
        assert [one["data"]["moment_id"] for one in await take(len(his))] == his

    async def given(**filters):
        return [one["data"]["moment_id"] for one in (await watched.get("/v1/changes", **asked, **filters))["items"]]

    of_match = [one for one in told if one.game_id == match.game_id]
    assert await given(player_id=scorer) == his
    assert await given(game_id=match.game_id.lower()) == [one.moment_id for one in of_match]
    assert await given(team=team) == [one.moment_id for one in of_match if one.team in (team, None)]
    assert {one["key"] for one in (await watched.get("/v1/changes", game_id=other.game_id))["items"]} == {other.game_id}
    nothing = await watched.get("/v1/changes", game_id="nonsense", team="XYZ")
    assert (nothing["items"], len(nothing["warnings"])) == ([], 2)
