"""The life of a service process."""

import asyncio
import signal
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from typing import Any
from uuid import uuid4

import structlog
import uvloop

from gridwire_core.clock import Clock, Monotonic, utc_now, wait_for
from gridwire_core.errors import GridwireError, Outage
from gridwire_core.ids import NewId
from gridwire_core.kafka.interfaces import Broker
from gridwire_core.logs import configure_logs
from gridwire_core.metrics import RETRIES
from gridwire_core.probes import Probes
from gridwire_core.settings import Settings
from gridwire_schemas.envelope import Stamper

log = structlog.get_logger()

# Under the 30 seconds that Kubernetes allows by default, with time left to leave the consumer groups.
FINISH_SECONDS = 12

Work = Coroutine[Any, Any, None]


@dataclass
class Runtime:
    """What a service is given."""

    settings: Settings
    clock: Clock = utc_now
    monotonic: Monotonic = time.monotonic
    new_id: NewId = uuid4
    broker: Broker | None = None
    """None for the settings' Kafka, which `kafka.host.broker_of` then opens. The gateway must not import its client."""
    stopping: asyncio.Event = field(default_factory=asyncio.Event)
    probes: Probes = field(default_factory=Probes)

    @property
    def stamper(self) -> Stamper:
        return Stamper(self.new_id, self.clock)

    def of_each_league(self) -> list["Runtime"]:
        """They stop together, and answer the same probes."""
        return [replace(self, settings=self.settings.of_league(name)) for name in self.settings.league_names]

    async def run(self, *loops: Work) -> None:
        """Run loops until told to stop, then let them finish the work in hand. A loop that raises ends the service."""
        self.probes.started = True
        log.info("service.started")
        async with background(*loops) as tasks, background(self.stopping.wait()) as stop:
            await asyncio.wait([*tasks, *stop], return_when=asyncio.FIRST_COMPLETED)
            self.probes.started = False
            self.stopping.set()
            finished = (await asyncio.wait(tasks, timeout=FINISH_SECONDS))[0] if tasks else set()
            for task in finished:
                task.result()

    async def repeat(
        self, name: str, step: Callable[[], Awaitable[object]], seconds: float, wake: asyncio.Event | None = None
    ) -> None:
        """Take a step every so often, or sooner when woken. Outages are waited out with backoff."""
        wake = wake or asyncio.Event()
        outages = 0
        async with background(self._wake_on_stop(wake)):
            while not self.stopping.is_set():
                wake.clear()
                try:
                    await self._contained(step)
                except Outage as outage:
                    RETRIES.labels(name).inc()
                    log.warning("task.waiting", task=name, error=str(outage))
                    outages += 1
                    await wait_for(self.stopping, min(0.2 * 2 ** min(outages, 5), 5))
                else:
                    outages = 0
                    await wait_for(wake, seconds)

    async def _contained(self, step: Callable[[], Awaitable[object]]) -> None:
        """Where leagues share a process, a fault in the work of one must not end the others'."""
        try:
            await step()
        except Exception as error:
            if isinstance(error, GridwireError) or len(self.settings.league_names) == 1:
                raise
            log.exception("task.failed", league=self.settings.league)
            raise Outage(f"it failed with {type(error).__name__}") from error

    async def _wake_on_stop(self, wake: asyncio.Event) -> None:
        await self.stopping.wait()
        wake.set()


Service = Callable[[Runtime], Work]


@asynccontextmanager
async def background(*work: Coroutine[Any, Any, Any]) -> AsyncIterator[list[asyncio.Task[Any]]]:
    """Tasks that last no longer than the block."""
    tasks = [asyncio.create_task(coroutine) for coroutine in work]
    try:
        yield tasks
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


def run_service(name: str, service: Service, settings: Settings) -> None:
    """Be this service until SIGTERM or SIGINT."""

    async def main() -> None:
        runtime = Runtime(settings)
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, runtime.stopping.set)
        async with runtime.probes.served(settings.ops_host, settings.ops_port):
            try:
                await service(runtime)
            except Outage:
                # Being told to stop while waiting for a server is no failure.
                if not runtime.stopping.is_set():
                    raise
        log.info("service.stopped")

    configure_logs(settings, name)
    uvloop.run(main())
