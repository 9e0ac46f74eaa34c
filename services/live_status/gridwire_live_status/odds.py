"""Betting lines and their pilot. Each has a loop of its own, so neither can hold up a score, nor the pilot a line."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import structlog

from gridwire_core.feeds.failures import ChangedLayout
from gridwire_core.feeds.shadow import Pilot, Shadow
from gridwire_core.feeds.values import Json, dig
from gridwire_core.kafka.interfaces import Producer
from gridwire_core.service import Runtime
from gridwire_nfl.espn.odds import capture_odds, from_display_text, from_structured_fields
from gridwire_nfl.espn.scoreboard import decode_event
from gridwire_schemas import topics
from gridwire_schemas.envelope import wrap
from gridwire_schemas.games import Fixture, Status
from gridwire_schemas.lines import Line, LineSeen
from gridwire_schemas.pilots import PromotionGate

log = structlog.get_logger()

ODDS_PILOT = Pilot(
    name="odds",
    baseline=from_display_text,
    candidate=from_structured_fields,
    candidate_version=1,
    gate=PromotionGate(days=14, provider_events=1000, parity=0.99, tolerance=0.1, noise_seconds=20e-6),
)
_MOST_WAITING = 2000


@dataclass(frozen=True)
class _Offer:
    espn_id: str
    game: Fixture | None
    """None where no line is kept: a game that does not count, or one that has kicked off."""
    odds: Json
    seen_at: datetime

    def kept(self, line: Line | None) -> Line | None:
        return line if self.game and line and not line.is_blank else None


class LineWatch:
    def __init__(self, runtime: Runtime, bus: Producer, pilot: Pilot) -> None:
        promoted = runtime.settings.odds_decoder == "structured"
        self._runtime = runtime
        self._bus = bus
        self._decode = pilot.candidate if promoted else pilot.baseline
        self._shadow = None if promoted else Shadow(pilot)
        self._last_seen: dict[str, Json] = {}
        self._unsent: list[_Offer] = []
        self._uncompared: list[_Offer] = []
        self._to_send, self._to_compare = asyncio.Event(), asyncio.Event()

    def see(self, events: Iterable[Any]) -> None:
        """Note the odds that have changed. It neither waits nor raises."""
        for event in events:
            espn_id = ascii(dig(event, "id"))[:30].strip("'")
            try:
                odds = capture_odds(event)
                if odds is None or odds == self._last_seen.get(espn_id) or len(self._unsent) >= _MOST_WAITING:
                    continue
                state = decode_event(event)
            except ChangedLayout as error:
                log.warning("odds.unreadable", espn_id=espn_id, detail=str(error))
                continue
            game = Fixture.model_validate(vars(state)) if state and state.status is Status.SCHEDULED else None
            self._last_seen[espn_id] = odds
            self._unsent.append(_Offer(espn_id, game, odds, self._runtime.clock()))
            self._to_send.set()

    def forget(self) -> None:
        """Have every line sent again when it is next seen."""
        self._last_seen.clear()

    async def send(self) -> None:
        await self._runtime.repeat("lines", self._send_waiting, 60, self._to_send)

    async def compare(self) -> None:
        await self._runtime.repeat("pilot", self._compare_waiting, 60, self._to_compare)

    async def _send_waiting(self) -> None:
        while self._unsent:
            offer = self._unsent[0]
            if offer.game and (line := offer.kept(self._decoded(offer))):
                seen = LineSeen(game=offer.game, line=line, seen_at=offer.seen_at)
                await self._bus.send([wrap(topics.INGEST_LIVE, "lines", seen, self._runtime.stamper)])
            del self._unsent[0]
            if self._shadow and len(self._uncompared) < _MOST_WAITING:
                self._uncompared.append(offer)
                self._to_compare.set()

    def _decoded(self, offer: _Offer) -> Line | None:
        try:
            line: Line = self._decode(offer.odds)
        except ChangedLayout as error:
            log.warning("odds.unreadable", espn_id=offer.espn_id, detail=str(error))
            return None
        return line

    async def _compare_waiting(self) -> None:
        while self._shadow and self._uncompared and not self._runtime.stopping.is_set():
            offer = self._uncompared[0]
            comparison = await self._shadow.compare(offer.espn_id, offer.odds, offer.kept, offer.seen_at)
            await self._bus.send([wrap(topics.PILOTS, comparison.pilot, comparison, self._runtime.stamper)])
            del self._uncompared[0]
