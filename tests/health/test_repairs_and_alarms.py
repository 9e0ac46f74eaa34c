import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from structlog.testing import capture_logs

from gridwire_core.metrics import UNAVAILABLE_FINALS
from gridwire_local.simulator import nflverse
from gridwire_local.simulator.feeds import Reply
from gridwire_schemas import topics
from tests.support.verdicts import judged
from tests.support.waiting import eventually

DISPATCH = {"health_repairs": "enabled", "games_lane": "enabled"}


async def test_deleted_lines_are_found_and_restored_with_nobodys_help(running, league):
    game_id = league.week(1)[0].game_id
    running.upstream.release(nflverse.tables(league, league.matches))
    await running.start("health", "ingest_games", **DISPATCH)
    await eventually(lambda: running.value("select count(*) = 6 from health.game_states where state = 'available'"))
    # A sweep that fell inside the first load has rightly called the game overdue.
    before, earlier = await running.content(), len(await running.events(topics.VERDICTS, game_id)) - 1

    await running.sql("delete from nfl.player_game_stats where game_id = $1", game_id)

    async def three_steps():
        verdicts = (await running.events(topics.VERDICTS, game_id))[earlier:]
        return len(verdicts) >= 3 and [(verdict.state, verdict.revision) for verdict in verdicts]

    chain = await eventually(three_steps)
    story = (await running.command("explain", game_id)).stdout
    assert chain == [("available", 1), ("incomplete", 1), ("available", 1)]
    assert await running.content() == before
    assert "the rows of players were published and are gone" in story
    assert "A repair was requested" in story


@pytest.mark.parametrize(
    ("half", "kind"), [({"games_lane": "enabled"}, "dispatch_off"), ({"health_repairs": "enabled"}, "lane_disabled")]
)
async def test_half_configured_dispatch_is_a_limitation_and_claims_no_lease(verified, half, kind):
    await verified.sql("delete from nfl.drives")

    done = await verified.sweep(**half)

    assert [limitation.kind for limitation in done.plan.limitations] == [kind]
    assert await verified.sql("select from health.repairs") == await verified.events(topics.REPAIRS) == []


async def test_a_repair_is_asked_for_once_under_its_lease_and_not_again_when_upstream_has_nothing_better(
    observing, league
):
    tables = nflverse.tables(league, league.matches)
    tables.drop(league.week(1)[0].game_id, "plays")
    await observing.release(tables)
    await judged(observing, **DISPATCH)
    await judged(observing, **DISPATCH)
    await observing.start("ingest_games", games_lane="enabled")
    await eventually(
        lambda: observing.value("select count(*) from ledger.runs where receipt ->> 'repair_id' is not null")
    )

    await observing.sql("update health.repairs set leased_until = now()")
    await judged(observing, **DISPATCH)

    assert [request.game_ids for request in await observing.events(topics.REPAIRS)] == [[league.week(1)[0].game_id]]


@pytest.fixture
def webhook():
    """Fails its first request, and keeps the bodies of the others."""
    taken, refusals = [], [500]

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            taken.extend([] if refusals else [body])
            self.send_response(refusals.pop() if refusals else 200)
            self.end_headers()

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/hook", taken
        server.shutdown()


async def lane_states(world, lane):
    return [(event.state, event.alarm) for event in await world.events(topics.HEALTH, lane)]


async def test_a_lane_that_silently_stops_raises_one_alarm_which_clears_once(running, webhook):
    url, taken = webhook
    running.values |= {"live_lane": "enabled", "health_grace_seconds": 1.5, "alarm_webhook_url": url}
    await running.start("live_status")
    await eventually(lambda: running.events(topics.RECEIPTS))
    await running.start("health", heartbeat_url=f"{running.upstream.url}/beat")
    await eventually(lambda: lane_states(running, "live"))

    await running.stop("live_status")
    await eventually(lambda: taken)
    status = await running.command("status")
    await running.start("live_status")
    await eventually(lambda: len(taken) == 2)

    assert await lane_states(running, "live") == [("ok", False), ("silent", True), ("ok", False)]
    assert await lane_states(running, "games") == [("disabled", False)]
    assert [body["text"].split(" on ")[0] for body in taken] == ["Gridwire alarm", "Gridwire alarm cleared"]
    assert (status.returncode, "ALARM" in status.stdout, (await running.command("status")).returncode) == (1, True, 0)
    assert "/beat" in [path for path, _ in running.upstream.requests]


async def test_never_heard_is_its_own_state_and_runs_that_keep_failing_are_an_alarm(observing, tables):
    observing.upstream.release(tables)
    observing.upstream.overrides["/github/"] = Reply(500)
    await observing.sweep(games_lane="enabled")

    for _ in range(3):
        await observing.refresh()
        await observing.sweep(games_lane="enabled")
    observing.upstream.overrides.clear()
    await observing.refresh()
    await observing.sweep(games_lane="enabled")

    assert await lane_states(observing, "games") == [
        ("never_heard", False),
        ("ok", False),
        ("failing", True),
        ("ok", False),
    ]


async def test_serving_a_final_that_is_not_available_is_counted_each_time_and_reported_once(running, league, tables):
    await running.release(tables)
    counter = UNAVAILABLE_FINALS.labels("pending")
    before = counter._value.get()

    with capture_logs() as logs:
        for match in [league.week(1)[0]] * 3 + [league.week(2)[0]]:
            await running.game(match.game_id)

    assert counter._value.get() - before == 3
    assert [log["game_id"] for log in logs if log["event"] == "final.unavailable"] == [league.week(1)[0].game_id]
