"""One story's truth, upstreams, deployment and checks, joined."""

import asyncio
import traceback

from gridwire_schemas.topics import PILOTS
from tests.simulation.checks.consumer import Consumer
from tests.simulation.checks.evidence import Evidence
from tests.simulation.checks.tables import TableChecks
from tests.simulation.deployment import Deployment
from tests.simulation.truth import Truth
from tests.simulation.upstream import Upstream


class World:
    """What every story has. Each kind adds its truth and its checks."""

    def __init__(self, loop, server, upstream):
        self.loop = loop
        self.violation = loop.create_future()
        self.upstream = upstream
        self.deployment = Deployment(loop, server, upstream.settings, self.fail)
        self.postgres, self.kafka = self.deployment.postgres, self.deployment.kafka
        self.stalls = {}
        """By process: when its last stall began and ended."""

    def watch(self, after_commit, take, evidence):
        def appended(record):
            # A pilot's comparison holds how long each decoder really took.
            self.loop.note(record.topic.name, record.raw.key, record.topic is PILOTS or record.value)
            if record.topic.name == "dead-letters":
                self.fail(f"dead letter: {record.headers['dlq_error']}")
            take(record)

        self.postgres.on_commit = self._guarded(after_commit)
        self.kafka.on_append = self._guarded(appended)
        self.kafka.on_fetch = self._guarded(evidence.fetched)
        self.kafka.on_commit = self._guarded(evidence.committed)

    def fail(self, what, error=None):
        """Only the first counts. The text before its colon names the promise."""
        if not self.violation.done():
            self.violation.set_result(what + "".join(["\n", *traceback.format_exception(error)] if error else []))

    def _guarded(self, check):
        """A check runs inside a service's call, and the service would take its error for one of its own."""

        def run(*arguments):
            try:
                check(*arguments)
            except Exception as error:
                self.fail("a check broke:", error)

        return run

    async def sleep_until(self, moment):
        if self.loop.true_time() < moment:
            await self.deployment.calm(patience=40)
            self.loop.leap(max((moment - self.loop.true_time()).total_seconds(), 0))
        self.upstream.upload()
        await asyncio.sleep(0)


class NflWorld(World):
    def __init__(self, loop, server, chance):
        self.truth = Truth(chance, loop.true_time)
        super().__init__(loop, server, Upstream(loop, self.truth))
        self.evidence = Evidence(loop, self.truth, self.deployment)
        self.consumer = Consumer(self)
        self.checks = TableChecks(self)
        self.backups = []
        self.misnamed = set()
        """Matches that nflverse has called by a wrong id."""
        self.watch(self.checks.after_commit, self.consumer.take, self.evidence)

    def back_up(self):
        self.backups = [*self.backups[-3:], (self.postgres.back_up(), self.evidence.for_backup())]
