"""A run's records, built as a lane builds them, for a test to tamper with before sending."""

from dataclasses import dataclass, field

from gridwire_ingest_games.lane import GamesLane
from gridwire_releases.runs import Runner
from gridwire_releases.sources import FolderSource
from gridwire_schemas import topics


@dataclass
class Recorder:
    messages: list = field(default_factory=list)

    async def send(self, messages):
        self.messages += [message for message in messages if message.topic is not topics.OBSERVATIONS]


async def recorded_run(tables, folder, as_of):
    recorder = Recorder()
    runner = Runner(GamesLane(plays=True), FolderSource(tables.save(folder), as_of), recorder)
    async for _ in runner.run([tables.season], await runner.look([tables.season])):
        pass
    return recorder.messages


async def receipts_after(world, messages):
    await world.send(*messages)
    await world.consumed("publisher", topics.INGEST_GAMES)
    return await world.events(topics.RECEIPTS)
