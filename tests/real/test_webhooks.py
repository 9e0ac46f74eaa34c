"""Real games, replayed through real processes that are killed."""

import asyncio
import random

from standardwebhooks import Webhook

from gridwire_local.simulator.cutback import Rewinder
from gridwire_nfl.espn.summary import decode_summary
from gridwire_schemas import topics
from tests.support.accounts import LOOPBACK, new_webhook
from tests.support.data import ESPN, capture, needs_real_data
from tests.support.live import snapshot
from tests.support.receivers import receiving
from tests.support.waiting import eventually

pytestmark = needs_real_data

STEPS = 8


async def test_a_receiver_that_ignores_repeated_ids_gets_each_touchdown_exactly_once(world):
    finals = [capture(path) for path in sorted(ESPN.glob("summary/final/2025/w01/*.json.gz"))[:6]]
    expected = {
        decode_summary(body).state.game_id: [
            int(one["id"][9:]) for one in body["scoringPlays"] if one["scoringType"]["name"] == "touchdown"
        ]
        for body in finals
    }
    world.values |= {"webhook_allowed_networks": LOOPBACK, "webhook_timeout_seconds": 2}
    chance, services = random.Random(16), {name: world.spawn(name) for name in ("publisher", "notifier")}
    children = {name: watched.child for name, watched in services.items()}
    for watched in services.values():
        await asyncio.to_thread(watched.wait_until_ready)
    async with receiving() as receiver:
        secret, unanswered = (await new_webhook(world, receiver.url)).secret, [2, 20]

        def answer(request):
            """Twice, the notifier dies with a message taken and its answer unheard."""
            Webhook(secret).verify(request.body, request.headers)
            if unanswered and len(receiver.received["/"]) >= unanswered[0]:
                unanswered.pop(0)
                children["notifier"].kill()
                children["notifier"].start()
            return 204

        receiver.answers["/"] = answer
        for step in range(STEPS + 1):
            for game in map(Rewinder, finals):
                await world.send(snapshot(game.summary(game.length * step // STEPS)))
            if step in (3, 6):
                await world.consumed("publisher", topics.INGEST_LIVE)
            if step in (4, 7):
                await asyncio.sleep(chance.random() / 20)
                children["publisher"].kill()
                children["publisher"].start()
        await eventually(lambda: sum(one["kind"] == "final" for one in receiver.news("/")) == len(finals), 240)

    news = receiver.news("/")
    got = {
        at: [one["play_id"] for one in news if (one["game_id"], one["kind"]) == (at, "touchdown")] for at in expected
    }
    assert got == expected
    assert (unanswered, len(receiver.received["/"]) >= len(news) + 2) == ([], True)
    for game_id in expected:
        sequences = [one["sequence"] for one in news if one["game_id"] == game_id]
        assert sequences == list(range(1, len(sequences) + 1))
