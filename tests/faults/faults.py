"""The faults. Each returns once what it broke has been started again, without waiting for the services to recover."""

import asyncio
import random
import signal
from collections import Counter
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from gridwire_schemas import topics
from tests.support.data import day
from tests.support.poison import POISON, produce
from tests.support.runs import recorded_run

INPUTS = (topics.INGEST_GAMES, topics.INGEST_INJURIES, topics.INGEST_LIVE, topics.OBSERVATIONS)


class Faults:
    def __init__(self, deployment, story, witness, seed):
        self.injected = Counter()
        self._deployment = deployment
        self._story = story
        self._witness = witness
        self._chance = random.Random(seed)
        self._deck = []

    def _shuffled_deck(self):
        """Its first cards are one of each kind, so that a short run has them all."""
        services, servers = list(self._deployment.services), list(self._deployment.servers)
        self._chance.shuffle(services)
        kinds = [
            *([partial(fault, name) for name in services] for fault in (self.kill, self.pause)),
            *([partial(fault, name)] for fault in (self.restart, self.cut) for name in servers),
            *([partial(fault)] * 2 for fault in (self.duplicate, self.delay, self.poison)),
            [partial(self.kill, name) for name in ("publisher", "publisher2")],
        ]
        first, rest = [cards[0] for cards in kinds], [card for cards in kinds for card in cards[1:]]
        return self._chance.sample(first, len(first)) + self._chance.sample(rest, len(rest))

    async def inject(self):
        self._deck = self._deck or self._shuffled_deck()
        fault = self._deck.pop(0)
        await asyncio.sleep(self._chance.uniform(0, 1))
        print("fault:", fault.func.__name__, *fault.args, flush=True)
        await fault()
        self.injected[fault.func.__name__] += 1

    async def kill(self, name):
        child = self._deployment.services[name].child
        assert child.running, f"{name} stopped by itself"
        child.kill()
        child.start()

    async def pause(self, name):
        """A long one outlasts the consumer's session, so that another publisher takes over work that is in hand."""
        process = self._deployment.services[name].child.process
        process.send_signal(signal.SIGSTOP)
        await asyncio.sleep(self._chance.choice((1, 9)) if name.startswith("publisher") else 1)
        process.send_signal(signal.SIGCONT)

    async def restart(self, name):
        server = self._deployment.servers[name]
        crash = signal.SIGQUIT if name == "postgres" else signal.SIGKILL
        server.child.process.send_signal(self._chance.choice((crash, server.child.stop_signal)))
        await asyncio.to_thread(server.child.process.wait)
        server.start()
        await asyncio.to_thread(server.wait)

    async def cut(self, name):
        for _ in range(3):
            self._deployment.relays[name].cut()
            await asyncio.sleep(0.2)

    async def duplicate(self):
        for topic in INPUTS:
            recent = list(self._witness.recent_inputs[topic.name])
            for raw in self._chance.sample(recent, min(len(recent), 10)):
                await produce(self._deployment.world, topic, (raw.value, list(raw.headers)), key=raw.key)

    async def delay(self):
        """A run and a live snapshot that were overtaken long ago arrive now."""
        world = self._deployment.world
        with TemporaryDirectory() as folder:
            played = [tables for tables in self._story.earlier if tables.rows["player_stats"]]
            oldest = {tables.season: tables for tables in reversed(played)}
            for tables in self._chance.sample(list(oldest.values()), min(len(oldest), 2)):
                await world.send(*await recorded_run(tables, Path(folder) / str(tables.season), day("01-01")))
        for raw in list(self._witness.first_snapshots.values()):
            await produce(world, topics.INGEST_LIVE, (raw.value, list(raw.headers)), key=raw.key)

    async def poison(self):
        key = b"poison %d" % self._chance.randrange(100)
        await produce(self._deployment.world, self._chance.choice(INPUTS), *POISON.values(), key=key)
