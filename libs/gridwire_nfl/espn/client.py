"""The two endpoints."""

from collections.abc import Callable
from typing import Any

from gridwire_core.feeds.failures import ChangedLayout, TooLarge
from gridwire_core.feeds.transport import Transport
from gridwire_core.feeds.values import Json, parse_body
from gridwire_nfl.espn.summary_body import parse_summary
from gridwire_nfl.espn.weeks import espn_week

_SECONDS = 10
# A week has 16 games at most.
MOST_EVENTS = 100


class Espn:
    def __init__(self, transport: Transport, url: str) -> None:
        self._transport = transport
        self._url = url.rstrip("/")

    async def current_events(self) -> list[Any]:
        return _events(await self._get("scoreboard"))

    async def week_events(self, season: int, week: int) -> list[Any]:
        """By season and week, since date ranges are refused."""
        kind, number = espn_week(season, week)
        return _events(await self._get(f"scoreboard?dates={season}&seasontype={kind}&week={number}"))

    async def summary(self, espn_id: str) -> Json:
        return await self._get(f"summary?event={int(espn_id)}")

    async def polled_summary(self, espn_id: str) -> Json:
        """Only the game itself."""
        return await self._get(f"summary?event={int(espn_id)}", parse_summary)

    async def _get(self, path: str, parse: Callable[[bytes, str], Json] = parse_body) -> Json:
        return parse(await self._transport.get(f"{self._url}/{path}", seconds=_SECONDS), f"ESPN's {path}")


def _events(scoreboard: Json) -> list[Any]:
    if not isinstance(events := scoreboard.get("events"), list):
        raise ChangedLayout("ESPN's scoreboard has no list of events")
    if len(events) > MOST_EVENTS:
        raise TooLarge(f"ESPN's scoreboard has {len(events):,} events, and the limit is {MOST_EVENTS}")
    return events
