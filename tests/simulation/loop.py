"""Simulated time, and the processes that live in it. Nothing here waits for real, so a seed decides every order."""

import asyncio
import hashlib
import random
import selectors
from contextvars import ContextVar, copy_context
from datetime import UTC, datetime, timedelta
from uuid import UUID

START = datetime(2025, 9, 4, 12, tzinfo=UTC)

_CURRENT = ContextVar("process", default=None)


class _Timeless(selectors.SelectSelector):
    """Asked to wait, it moves the time on."""

    now = 0.0

    def select(self, timeout=None):
        assert timeout is not None, "every task waits for another, and none for a time"
        self.now += timeout
        return []


class Loop(asyncio.SelectorEventLoop):
    def __init__(self):
        self._time = _Timeless()
        super().__init__(self._time)
        # A year of seconds leaves a float too coarse for the usual nanosecond.
        self._clock_resolution = 1e-6
        self.chance = random.Random(0)
        self._ids = random.Random(0)
        self._history = hashlib.sha256()
        self.set_task_factory(_owned_task)

    def time(self):
        return self._time.now

    def true_time(self):
        return START + timedelta(seconds=self.time())

    def leap(self, seconds):
        """As if the whole machine had slept. It spares the idle polls of the hours between a season's events."""
        self._time.now += seconds

    def new_id(self):
        return UUID(int=self._ids.getrandbits(128), version=4)

    def note(self, *happening):
        self._history.update(repr((self.time(), *happening)).encode())

    @property
    def fingerprint(self):
        """Of every statement, request and record so far, with its time."""
        return self._history.hexdigest()[:16]

    def run_in_executor(self, executor, function, *arguments):
        done = self.create_future()
        try:
            done.set_result(function(*arguments))
        except Exception as error:
            done.set_exception(error)
        return done


def _owned_task(loop, coroutine, context=None):
    task = asyncio.Task(coroutine, loop=loop, context=context)
    if process := (context or copy_context()).get(_CURRENT):
        process.tasks[task] = None
        task.add_done_callback(process.tasks.pop)
    return task


def current_process():
    return _CURRENT.get()


class Process:
    """Some tasks that stall and die together. All that they do outside themselves passes through `reach_out`."""

    def __init__(self, name, clock, chance):
        self.name = name
        self.clock = clock
        self.tasks = {}
        self.dead = False
        self.stalled_until = 0
        self.on_death = []
        self.on_stall = []
        self._loop = asyncio.get_running_loop()
        self._chance = chance
        self._traps = []

    def run(self, coroutine):
        context = copy_context()
        context.run(_CURRENT.set, self)
        return self._loop.create_task(coroutine, context=context)

    @property
    def stalled(self):
        return not self.dead and self._loop.time() < self.stalled_until

    async def reach_out(self):
        """The way to a server takes a few milliseconds, and now and then far longer."""
        chance = self._chance
        await asyncio.sleep(chance.uniform(0.05, 0.4) if chance.random() < 0.02 else chance.uniform(0.001, 0.006))
        if self.stalled:
            await asyncio.sleep(self.stalled_until - self._loop.time())
        if self.dead:
            raise asyncio.CancelledError

    def set_trap(self, after, spring):
        """Call `spring` once this many more pieces of work have reached a server. Returns how to take it away."""
        trap = [after, spring]
        self._traps.append(trap)
        return lambda: trap in self._traps and self._traps.remove(trap)

    def worked(self):
        """A server has done something for it, and it has yet to hear so."""
        for trap in list(self._traps):
            trap[0] -= 1
            if trap[0] <= 0:
                self._traps.remove(trap)
                trap[1]()
        if self.dead:
            raise asyncio.CancelledError

    def stall(self, seconds):
        self.stalled_until = max(self.stalled_until, self._loop.time() + seconds)
        for tell in self.on_stall:
            tell()

    def kill(self):
        """Its `finally` blocks still run, and can reach nothing."""
        if not self.dead:
            self.dead = True
            for task in list(self.tasks):
                task.cancel()
            for tell in self.on_death:
                tell()
