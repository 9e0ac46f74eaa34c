"""A run's records, built as a lane builds them, for a test to tamper with before sending."""

import asyncio
from dataclasses import dataclass, field

from gridwire_core.releases.runs import Runner
from gridwire_core.releases.sources import FolderSource
from gridwire_ingest_games.lane import GamesLane
from gridwire_schemas import topics
from gridwire_schemas.envelope import Stamper


@dataclass
class Recorder:
    messages: list = field(default_factory=list)

    async def send(self, messages):
        self.messages += [message for message in messages if message.topic is not topics.OBSERVATIONS]


async def _recorded(folder, season, as_of):
    recorder = Recorder()
    runner = Runner(GamesLane(plays=True), FolderSource(folder, as_of), recorder, Stamper())
    async for sent in runner.run([season], await runner.look([season])):
        if sent.error:
            raise sent.error
    return recorder.messages


async def recorded_run(tables, folder, as_of):
    return await _recorded(tables.save(folder), tables.season, as_of)


def units_of(folder, season=2025):
    return {unit.headers["ce_subject"]: unit.value for unit in asyncio.run(_recorded(folder, season, None))[1:-1]}


async def receipts_after(world, messages):
    await world.send(*messages)
    await world.consumed("publisher", topics.INGEST_GAMES)
    return await world.events(topics.RECEIPTS)
