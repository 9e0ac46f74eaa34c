"""Ways to take one guard out, each of which must make a story of the two leagues fail."""

import asyncio
from collections import defaultdict

from gridwire_live_status.day_poller import DayPoller
from gridwire_mlb.official import api_source, finals
from gridwire_publisher import live
from tests.simulation import sabotage
from tests.simulation.loop import current_process


def _fence(patch, world):
    world.postgres.as_superuser("alter policy fence on mlb.batting_lines using (true)")


def _second_read(patch, world):
    patch.setattr(api_source, "read_twice", lambda api, game, _: finals._read_final(api, game))


def _snapshots(patch, world):
    patch.setattr(live, "refusal", lambda *_: None)


def _isolation(patch, world):
    turns, poll = defaultdict(asyncio.Lock), DayPoller._poll

    async def in_turn(poller, day):
        async with turns[current_process()]:
            return await poll(poller, day)

    patch.setattr(DayPoller, "_poll", in_turn)


GUARDS = {
    **{name: sabotage.GUARDS[name] for name in ("gate", "dispute", "verdict", "audit", "retraction")},
    "fence": _fence,
    "second_read": _second_read,
    "snapshots": _snapshots,
    "isolation": _isolation,
}
