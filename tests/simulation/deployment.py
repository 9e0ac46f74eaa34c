"""The real services, wired to the simulated machine, and the operator who looks after them."""

import asyncio
from collections import defaultdict
from datetime import timedelta
from functools import partial
from importlib import import_module

from gridwire_core.db.database import open_database
from gridwire_core.errors import GridwireError
from gridwire_core.service import Runtime
from gridwire_core.settings import CONTROLLER_IDENTITY, Settings
from gridwire_schemas.envelope import Stamper
from tests.simulation.kafka import Client, Kafka
from tests.simulation.loop import Process
from tests.simulation.postgres import Postgres

PUBLISHERS = ("publisher", "publisher 2")
PROCESSES = (*PUBLISHERS, "health", "ingest_games", "ingest_injuries", "live_status")
SETTINGS = {
    "games_lane": "enabled",
    "injuries_lane": "enabled",
    "live_lane": "enabled",
    "health_repairs": "enabled",
    "health_controller_write": "enabled",
    "service_identity": CONTROLLER_IDENTITY,
    "release_check_seconds": 8,
    "live_poll_seconds": 6,
    "live_idle_seconds": 20,
    "health_sweep_seconds": 15,
}


class Deployment:
    def __init__(self, loop, server, settings, fail):
        self._loop = loop
        self._fail = fail
        self.clock_errors = defaultdict(timedelta)
        """By process, or `database`."""
        self.postgres = Postgres(server, partial(self.clock_of, "database"))
        self.switches = {}
        self.processes = {}
        self._values = SETTINGS | self.postgres.addresses | settings
        self._settings = {}
        self.kafka = Kafka(loop.chance, leagues=self.settings.league_names)
        self._stopped = False
        self._commands = []

    def clock_of(self, name):
        return self._loop.true_time() + self.clock_errors[name]

    @property
    def settings(self):
        switches = tuple(sorted(self.switches.items()))
        if switches not in self._settings:
            self._settings[switches] = Settings.of(self._values | self.switches)
        return self._settings[switches]

    def start(self):
        """Whatever is not running."""
        self._stopped = False
        for name in PROCESSES:
            self._start(name)

    def stop(self):
        self._stopped = True
        for process in (*self.processes.values(), *self._commands):
            process.kill()

    def restart(self, name, after=0):
        self.processes[name].kill()
        self._loop.call_later(after, self._start, name)

    def _start(self, name):
        if self._stopped or (name in self.processes and not self.processes[name].dead):
            return
        process = self.processes[name] = Process(name, partial(self.clock_of, name), self._loop.chance)
        runtime = Runtime(self.settings, process.clock, self._loop.time, self._loop.new_id, Client(self.kafka, process))
        serve = import_module(f"gridwire_{name.split()[0]}.service").serve
        process.run(serve(runtime)).add_done_callback(partial(self._ended, process))

    def _ended(self, process, task):
        error = None if task.cancelled() else task.exception()
        if not process.dead:
            self._fail(f"{process.name} stopped by itself: {error!r}", error)

    def command(self, act, dies_after=None):
        """Run `act(database, broker, stamper)` beside the services. The task's result is whether it went through."""
        process = Process("operator", partial(self.clock_of, "operator"), self._loop.chance)
        self._commands.append(process)
        if dies_after:
            process.set_trap(dies_after, process.kill)

        async def run():
            try:
                async with open_database(self.settings, self._values["database_url"], size=2) as database:
                    await act(database, Client(self.kafka, process), Stamper(self._loop.new_id, process.clock))
            except GridwireError:
                return False
            except Exception as error:
                self._fail(f"a command ended in a traceback: {error!r}", error)
                return False
            return True

        task = process.run(run())
        task.add_done_callback(lambda _: self._commands.remove(process))
        return task

    @property
    def is_calm(self):
        """Nothing is in the middle of anything."""
        members = (member for group in self.kafka.groups.values() for member in group.members)
        return not (
            self.postgres.in_use
            or self.kafka.on_the_way
            or self._commands
            or any(member.in_hand for member in members)
            or any(process.stalled for process in self.processes.values())
        )

    async def calm(self, patience):
        for _ in range(10 * patience):
            if self.is_calm:
                return
            await asyncio.sleep(0.1)
