"""What the commands that act in an operator's name share."""

import asyncio
import getpass
import os
from collections.abc import Awaitable, Callable
from typing import TypeVar

from gridwire_cli.discovery import found_settings, league_settings
from gridwire_core.db.database import Database, open_database
from gridwire_core.errors import GridwireError
from gridwire_publisher.operations import Act
from gridwire_schemas.envelope import Stamper

T = TypeVar("T")

_LONGEST_REASON = 2000


def as_owner(work: Callable[[Database], Awaitable[T]], league: str | None = None) -> T:
    async def connected() -> T:
        async with open_database(settings, settings.required("database_url"), size=2) as database:
            return await work(database)

    settings = league_settings(league)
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


def signed(reason: str) -> Act:
    return Act(operator_name(), checked_reason(reason), Stamper(), found_settings().simulated)
