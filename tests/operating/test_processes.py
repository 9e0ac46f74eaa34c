import asyncio
import json
import re

import httpx
from aiokafka import AIOKafkaConsumer

from gridwire_core import metrics
from gridwire_core.kafka.connection import client_options
from gridwire_local.simulator import espn
from gridwire_local.stack.processes import free_port
from gridwire_schemas import topics
from tests.support.cuttable import CuttableRelay
from tests.support.live import observe
from tests.support.waiting import eventually


async def ops(service, path):
    async with httpx.AsyncClient(trust_env=False) as client:
        return await client.get(f"http://127.0.0.1:{service.ops_port}{path}")


async def test_services_show_metrics_on_their_own_port_and_log_json_with_run_release_and_game(world, league, tables):
    services = [world.spawn(name, log_level="debug") for name in ("publisher", "health")]
    await world.start("gateway")
    receipt = await world.release(tables)
    await observe(world, espn.summary(league.week(2)[0], 10))
    wanted = [
        'gridwire_consumer_lag_records{topic="ingest.games"} 0.0',
        "gridwire_outbox_depth_events 0.0",
        'gridwire_last_receipt_timestamp_seconds{lane="games"}',
        "gridwire_live_delay_seconds_count 1.0",
        'gridwire_games{state="available"} 2.0',
    ]

    async def all_shown():
        pages = "".join([(await ops(service, "/metrics")).text for service in services])
        return all(sample in pages for sample in wanted)

    await asyncio.to_thread(services[1].wait_until_ready)
    await eventually(all_shown)

    logs = [json.loads(line) for line in services[0].child.log.read_text().splitlines()]
    about = {(log["run_id"], log["release_id"], log["unit"]) for log in logs if log["event"] == "unit.inserted"}
    assert about == {(str(receipt.run_id), receipt.release_id, match.game_id) for match in league.matches}
    assert (await world.http.get("/metrics")).status_code == 404


async def test_a_service_without_its_database_is_live_not_ready_and_keeps_its_secrets(world):
    secrets = {
        "publisher_database_url": world.values["publisher_database_url"].replace("publisher:", "publisher:hunter2")
    }
    publisher = world.spawn("publisher", **secrets, log_level="debug")
    await eventually(lambda: "password authentication failed" in publisher.child.log.read_text())

    live, ready = await ops(publisher, "/livez"), await ops(publisher, "/readyz")
    status = await world.command("status", health_database_url=secrets["publisher_database_url"])

    assert (live.status_code, ready.status_code, status.returncode) == (200, 503, 1)
    assert "hunter2" not in publisher.child.log.read_text() + ready.text + status.stderr + str(publisher.child.command)


async def test_a_service_without_kafka_waits_for_it_and_still_stops_when_told(world):
    lane = world.spawn("ingest_games", games_lane="enabled", kafka_bootstrap_servers=f"127.0.0.1:{free_port()}")
    await eventually(lambda: "kafka.waiting" in lane.child.log.read_text())
    assert (await ops(lane, "/readyz")).status_code == 503

    await asyncio.to_thread(lane.child.stop)

    assert (lane.child.process.returncode, "Traceback" in lane.child.log.read_text()) == (0, False)


async def test_a_bad_setting_stops_a_service_at_its_start_by_name(world):
    done = await world.command("run", "gateway", live_poll_seconds="often")

    assert (done.returncode, done.stderr.startswith("gridwire: GRIDWIRE_LIVE_POLL_SECONDS: ")) == (1, True)


async def test_refresh_and_tail_speak_json_and_exit_by_the_outcome(running, tables, tmp_path):
    arguments = ["refresh", "games", "--from", tables.save(tmp_path), "--json", "--as-of"]

    good, mixed = (
        await running.command(*arguments, "2025-09-09"),
        await running.command(*arguments, "2025-09-09", "--seasons", "2024-2025"),
    )
    tailed = await running.command("tail", "games", "--from-start", "--no-follow", "--json")

    assert (good.returncode, json.loads(good.stdout)["counts"]["inserted"]) == (0, 6)
    assert (mixed.returncode, [json.loads(line)["outcome"] for line in mixed.stdout.splitlines()]) == (
        1,
        ["failed", "unchanged"],
    )
    assert {json.loads(line)["key"] for line in tailed.stdout.splitlines()} == {
        row["game_id"] for row in tables.rows["schedule"]
    }


def test_metrics_keep_to_one_prefix_and_name_no_game_or_player():
    declared = [metric for metric in vars(metrics).values() if hasattr(metric, "_labelnames")]

    assert len(declared) > 10
    assert all(re.fullmatch("gridwire_[a-z_]+", metric._name) for metric in declared)
    assert not [label for metric in declared for label in metric._labelnames if re.search("game|player|id$", label)]


async def test_a_service_that_only_produces_is_not_ready_while_kafka_is_away(world, monkeypatch):
    monkeypatch.setattr("gridwire_core.kafka.host.WATCH_SECONDS", 0.05)
    async with CuttableRelay(int(world.values["kafka_bootstrap_servers"].rpartition(":")[2])) as relay:
        await world.start("live_status", live_lane="enabled", kafka_bootstrap_servers=f"127.0.0.1:{relay.port}")
        assert world.runtimes["live_status"].probes.not_ready() == []

    await eventually(lambda: "nothing listens there" in str(world.runtimes["live_status"].probes.not_ready()))


async def test_stopping_a_consumer_whose_fetch_has_failed_cancels_nobody(world, caplog):
    settings = world.settings()
    assert await world.records(topics.GAMES) == []
    # The broker holds a fetch from an empty topic for longer than this consumer waits.
    impatient = {"request_timeout_ms": 3000, "fetch_max_wait_ms": 10_000, "retry_backoff_ms": 60_000}
    consumer = AIOKafkaConsumer(topics.GAMES.full_name(settings.topic_prefix), **client_options(settings) | impatient)
    await consumer.start()
    await eventually(lambda: "Failed fetch messages" in caplog.text)

    stopping = asyncio.create_task(consumer.stop())
    await asyncio.wait([stopping])

    assert not stopping.cancelled()
    assert stopping.exception() is None
