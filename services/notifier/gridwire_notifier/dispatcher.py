"""Working through the deliveries. A webhook has one attempt under way at most, and waits for no other webhook."""

import asyncio
import json
import random

import structlog

from gridwire_core.db.database import Database
from gridwire_core.db.queries import load_queries
from gridwire_core.errors import Outage
from gridwire_core.metrics import DELIVERIES, WEBHOOKS_SWITCHED_OFF
from gridwire_core.service import Runtime
from gridwire_notifier.retries import Outcome, pause_after, state_after
from gridwire_notifier.sender import Attempt, Sender

SQL = load_queries(__file__)
log = structlog.get_logger()

POLL_SECONDS = 0.25
# Enough to record an outcome. If a notifier dies, its webhooks wait this long after their timeout.
LEASE_MARGIN_SECONDS = 5
_STARTED_AT_ONCE = 100
# A clock that jumps must not switch off a webhook for one failure.
_FAILURES_BEFORE_GIVING_UP = 3
_FINISH_SECONDS = 3


class Dispatcher:
    def __init__(self, runtime: Runtime, database: Database, sender: Sender, most_at_once: int) -> None:
        self._runtime = runtime
        self._database = database
        self._sender = sender
        self._most_at_once = most_at_once
        self._under_way: set[asyncio.Task[None]] = set()
        self._ended: list[tuple[Attempt, Outcome]] = []
        self._wake = asyncio.Event()
        self._outage: str | None = "the database has not been reached yet"

    def blocked(self) -> str | None:
        """Readiness."""
        return self._outage

    def wake(self) -> None:
        self._wake.set()

    async def run(self) -> None:
        try:
            await self._runtime.repeat("dispatch", self._step, POLL_SECONDS, self._wake)
            if self._under_way:
                await asyncio.wait(self._under_way, timeout=_FINISH_SECONDS)
            await self._record()
        finally:
            for task in self._under_way:
                task.cancel()

    async def _step(self) -> None:
        try:
            await self._record()
            await self._start_those_due()
        except Outage as outage:
            self._outage = str(outage)
            raise
        self._outage = None

    async def _start_those_due(self) -> None:
        room = min(self._most_at_once - len(self._under_way), _STARTED_AT_ONCE)
        # Those that are failing get half the places at most, so the others always have some.
        takes_failing = len(self._under_way) + room <= self._most_at_once / 2
        lease = self._runtime.settings.webhook_timeout_seconds + LEASE_MARGIN_SECONDS
        async with self._database.write() as connection:
            await connection.execute(SQL["plan_afresh"])
            rows = await connection.fetch(SQL["claim"], room, lease, takes_failing)
        for row in rows:
            self._under_way.add(task := asyncio.create_task(self._attempt(Attempt(**row))))
            task.add_done_callback(self._under_way.discard)
        if rows and len(rows) == room:
            self.wake()

    async def _attempt(self, attempt: Attempt) -> None:
        try:
            outcome = await self._sender.send(attempt)
        # Its words could hold the URL.
        except Exception as error:
            outcome = Outcome(f"it could not be sent ({type(error).__name__})")
        DELIVERIES.labels("delivered" if outcome.succeeded else "failed").inc()
        tell = log.debug if outcome.succeeded else log.info
        tell("webhook.attempted", webhook_id=attempt.webhook_id, moment_id=attempt.moment_id, outcome=outcome.words)
        self._ended.append((attempt, outcome))
        self.wake()

    async def _record(self) -> None:
        if not (ended := self._ended[:]):
            return
        results = json.dumps([_result(*pair) for pair in ended])
        patience = self._runtime.settings.webhook_give_up_seconds
        async with self._database.write() as connection:
            await connection.execute(SQL["plan_afresh"])
            switched_off = await connection.fetch(SQL["record_webhooks"], results, patience, _FAILURES_BEFORE_GIVING_UP)
            await connection.execute(SQL["record_deliveries"], results)
            if switched_off:
                await connection.execute(SQL["drop_pending"], [row["webhook_id"] for row in switched_off])
        del self._ended[: len(ended)]
        for row in switched_off:
            WEBHOOKS_SWITCHED_OFF.inc()
            log.warning("webhook.switched_off", webhook_id=row["webhook_id"], reason=row["switched_off"])


def _result(attempt: Attempt, outcome: Outcome) -> dict[str, object]:
    jitter = random.random()
    return {
        "webhook_id": str(attempt.webhook_id),
        "moment_id": attempt.moment_id,
        "succeeded": outcome.succeeded,
        "is_gone": outcome.is_gone,
        "outcome": outcome.words,
        "state": state_after(outcome, attempt.attempts + 1, attempt.kind),
        "rest": pause_after(outcome, attempt.failures + 1, jitter),
        "pause": pause_after(outcome, attempt.attempts + 1, jitter),
    }
