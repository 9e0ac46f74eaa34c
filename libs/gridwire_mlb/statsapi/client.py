"""The Stats API's two endpoints."""

import asyncio
import time
from collections.abc import Collection
from datetime import date

from gridwire_core.feeds.transport import Transport
from gridwire_core.feeds.values import Json, parse_body

_SECONDS = 20


class StatsApi:
    def __init__(self, transport: Transport, url: str, pause_seconds: float = 0) -> None:
        self.transport = transport
        self._url = url.rstrip("/")
        self._pause_seconds = pause_seconds
        self._free_at = 0.0

    async def schedule(self, first: date, last: date) -> Json:
        return await self._get(f"v1/schedule?sportId=1&startDate={first}&endDate={last}&hydrate=linescore")

    async def schedule_of(self, game_ids: Collection[str]) -> Json:
        listed = ",".join(str(int(game_id)) for game_id in sorted(game_ids))
        return await self._get(f"v1/schedule?sportId=1&gamePks={listed}&hydrate=linescore")

    async def feed(self, game_id: str) -> Json:
        return await self._get(f"v1.1/game/{int(game_id)}/feed/live")

    async def _get(self, path: str) -> Json:
        if (wait := self._free_at - time.monotonic()) > 0:
            await asyncio.sleep(wait)
        try:
            body = await self.transport.get(f"{self._url}/{path}", seconds=_SECONDS)
        finally:
            self._free_at = time.monotonic() + self._pause_seconds
        return parse_body(body, f"the Stats API's {path}")
