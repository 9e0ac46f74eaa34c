"""From a moment to a pending delivery for each webhook that wants it."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from gridwire_core.clock import CLOCK_TOLERANCE
from gridwire_core.db.database import Database
from gridwire_core.db.queries import load_queries
from gridwire_core.errors import Outage
from gridwire_core.kafka.host import broker_of
from gridwire_core.kafka.records import Record
from gridwire_core.service import Runtime
from gridwire_nfl.teams import franchise
from gridwire_schemas import topics
from gridwire_schemas.moments import Moment

SQL = load_queries(__file__)

NAME = "notifier"
# A swap can retract live moments, and those travel on the other topic.
_RESULT_WAITS_SECONDS = 1
_LOOKS_AT_THE_LIVE_TOPIC, _SECONDS_BETWEEN_LOOKS = 100, 0.2


class Intake:
    def __init__(self, runtime: Runtime, database: Database, wake: Callable[[], None]) -> None:
        self._runtime = runtime
        self._database = database
        self._wake = wake

    async def handle(self, record: Record) -> None:
        moment = record.event()
        if not isinstance(moment, Moment) or moment.late:
            return
        if record.topic is topics.MOMENTS:
            await self._let_live_moments_go_first()
        delay = _RESULT_WAITS_SECONDS if record.topic is topics.MOMENTS else 0
        sides = [franchise(moment.away_team), franchise(moment.home_team)]
        own = [franchise(moment.team)] if moment.team else sides
        # A retraction goes to those who were sent its moment, and to no others.
        about = (own, sides, moment.player_ids, moment.retracts, moment.announced_at + CLOCK_TOLERANCE)
        values = (moment.moment_id, moment.game_id, moment.sequence, moment.kind, record.value.decode(), delay)
        async with self._database.connection() as connection:
            await connection.execute(SQL["queue"], *values, *about)
        self._wake()

    async def _let_live_moments_go_first(self) -> None:
        """After a stop, a game's live moments and its official ones are both waiting. A stuck topic is left behind."""
        with suppress(Outage):
            for _ in range(_LOOKS_AT_THE_LIVE_TOPIC):
                if not await broker_of(self._runtime).lag(NAME, topics.LIVE_MOMENTS):
                    return
                await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
