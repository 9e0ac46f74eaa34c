"""What `accounts` and `webhooks` share. They work on a stopped stack too, as they must after a restore."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TypeVar

from gridwire_cli.backups import local_state, owner_url
from gridwire_cli.discovery import found_settings
from gridwire_core.db.database import Database, open_database
from gridwire_core.settings import load_settings

T = TypeVar("T")


def on_accounts(state: Path | None, work: Callable[[Database], Awaitable[T]]) -> T:
    async def connected(url: str) -> T:
        async with open_database(settings, url, size=2) as database:
            return await work(database)

    settings = found_settings()
    with owner_url(settings, local_state(load_settings(), state)) as url:
        return asyncio.run(connected(url))
