"""`gridwire attest`, `reset-mark` and `republish`."""

import asyncio
import getpass
import os
import re
from collections.abc import Awaitable, Callable
from typing import TypeVar

from gridwire_cli.finding import found_settings
from gridwire_cli.terminal import say
from gridwire_db.database import Database, open_database
from gridwire_health import republishing as health_topics
from gridwire_publisher import operations
from gridwire_publisher import republishing as publisher_topics
from gridwire_runtime.clock import utc_now
from gridwire_runtime.errors import GridwireError
from gridwire_runtime.kafka.admin import create_topics
from gridwire_schemas.attestations import Score
from gridwire_schemas.base import Lane

T = TypeVar("T")

_LONGEST_REASON = 2000


def as_owner(work: Callable[[Database], Awaitable[T]]) -> T:
    async def connected() -> T:
        async with open_database(settings, settings.required("database_url"), size=2) as database:
            return await work(database)

    settings = found_settings()
    return asyncio.run(connected())


def operator_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return f"uid {os.getuid()}"


def checked_reason(reason: str) -> str:
    if not 0 < len(reason.strip()) <= _LONGEST_REASON:
        raise GridwireError(f"--reason needs from 1 to {_LONGEST_REASON} characters.")
    return reason.strip()


def attest(game_id: str, reason: str, score: str | None, not_played: bool) -> None:
    points = re.fullmatch(r"([0-9]{1,3})-([0-9]{1,3})", score or "")
    if score is not None and not points:
        raise GridwireError("Write --score as AWAY-HOME, such as 37-40.")
    vouched, why = Score(away=int(points[1]), home=int(points[2])) if points else None, checked_reason(reason)
    released = as_owner(lambda db: operations.review(db, game_id, operator_name(), why, vouched, not_played, utc_now()))
    say(f"Recorded your review of {game_id}." + (" Its official result is now published." if released else ""))


def reset_mark(lane: Lane, season: int, reason: str) -> None:
    why = checked_reason(reason)
    datasets = as_owner(lambda database: operations.reset_marks(database, lane, season, operator_name(), why))
    if not datasets:
        raise GridwireError(f"The {lane} lane has no marks for {season}.")
    say(f"Reset the {season} marks of {', '.join(datasets)}. The next release is admitted, whatever its date.")


def republish(names: list[str]) -> None:
    refills = publisher_topics.REFILLS | health_topics.REFILLS
    if unknown := [name for name in names if name not in refills]:
        raise GridwireError(f"The database cannot refill {unknown[0]!r}. It can refill: {', '.join(refills)}.")
    asyncio.run(create_topics(found_settings()))
    for name in names or refills:
        say(f"{name}: {as_owner(refills[name])} events queued")
    say("The publisher's relay sends them.")
