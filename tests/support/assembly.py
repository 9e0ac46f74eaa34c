"""What a lane makes of a folder, as the publisher and health would read it."""

import asyncio
from dataclasses import dataclass, field
from itertools import count

from gridwire_core.releases.runs import Runner
from gridwire_core.releases.sources import FolderSource
from gridwire_ingest_games.lane import GamesLane
from gridwire_nfl.datasets import INJURIES
from gridwire_schemas.envelope import Stamper
from gridwire_schemas.observations import Observation
from gridwire_schemas.releases import RunFailed, RunOpened
from gridwire_schemas.units import GameUnit, InjuryUnit, RegisterUnit

_UNITS = {kind.TYPE: kind for kind in (GameUnit, InjuryUnit, RegisterUnit)}


@dataclass
class Sent:
    units: dict = field(default_factory=dict)
    unreadable: dict = field(default_factory=dict)
    sightings: dict = field(default_factory=dict)
    failure: object = None

    async def send(self, messages):
        for message in messages:
            kind = message.headers["ce_type"]
            if kind in _UNITS:
                self.units[message.headers["ce_subject"]] = _UNITS[kind].model_validate_json(message.value)
            elif kind == RunOpened.TYPE:
                self.unreadable = {h.unit: h.reason for h in RunOpened.model_validate_json(message.value).unreadable}
            elif kind == Observation.TYPE:
                self.sightings = {game.game_id: game for game in Observation.model_validate_json(message.value).games}
            elif kind == RunFailed.TYPE:
                self.failure = RunFailed.model_validate_json(message.value).failure

    @property
    def left_out(self):
        """The details of each unit that has any."""
        entries = {name: getattr(unit, "left_out", []) for name, unit in self.units.items()}
        return {name: [entry.detail for entry in its_own] for name, its_own in entries.items() if its_own}


def sent_from(folder, season=2025, lane="games"):
    async def run():
        sent = Sent()
        runner = Runner(GamesLane(plays=True) if lane == "games" else INJURIES, FolderSource(folder), sent, Stamper())
        async for _ in runner.run([season], await runner.look([season])):
            pass
        return sent

    return asyncio.run(run())


def sender(tables, folder, lane="games"):
    """A function that saves the tables as they then are, and runs a lane on them."""
    numbers = count()
    return lambda: sent_from(tables.save(folder / str(next(numbers))), tables.season, lane)
