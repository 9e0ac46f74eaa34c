"""Games as readers see them: the stable row, the live one over it, and health's word on both."""

import hashlib
import time
from collections import OrderedDict
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property
from typing import Any

import structlog
from asyncpg import Record

from gridwire_core.db.database import Database
from gridwire_core.db.games import game_from_row, with_parts, with_situation
from gridwire_core.db.queries import load_queries
from gridwire_core.metrics import UNAVAILABLE_FINALS
from gridwire_gateway.compression import gzipped
from gridwire_gateway.live import read_with_live
from gridwire_gateway.priority import Priority
from gridwire_gateway.shared_reads import Coalesced
from gridwire_gateway.views import GameListing, GameView, Grade
from gridwire_nfl.league import NFL
from gridwire_schemas.games import Game, GameSummary, Side, Status

SQL = load_queries(__file__)
log = structlog.get_logger()

_POLLED = SQL["heads"].format(chosen=SQL["some"], rows="")
_ONE = SQL["heads"].format(chosen=SQL["some"], rows=SQL["rows"])
_LISTED = SQL["heads"].format(chosen=SQL["listed"], rows=SQL["rows"])
_GAMES_KEPT = 64
_REPORT_AGAIN_SECONDS = 300
_MOST_REPORTS = 20


@dataclass(frozen=True)
class Selection:
    """Which games are wanted, in the order of the query's parameters."""

    season: int | None = None
    week: int | None = None
    teams: list[str] | None = None
    day: date | None = None
    statuses: list[Status] | None = None
    starts_after: datetime | None = None

    def admits(self, game: GameSummary) -> bool:
        """By what its id does not say."""
        if self.starts_after and game.starts_at <= self.starts_after:
            return False
        return self.day in (None, game.gameday) and (self.statuses is None or game.status in self.statuses)


@dataclass(frozen=True)
class Head:
    """All that a poll needs: the game's versions and its state."""

    row: Record
    etag: str

    @property
    def game_id(self) -> str:
        return str(self.row["game_id"])


@dataclass(frozen=True)
class Whole:
    head: Head
    game: GameView
    body: bytes

    @cached_property
    def gzipped_body(self) -> bytes:
        return gzipped(self.body)


class GameReader:
    def __init__(self, database: Database, reserved: Database, priority: Priority) -> None:
        self._database = database
        self._reserved = reserved
        self._priority = priority
        self._kept: OrderedDict[str, Whole] = OrderedDict()
        self._boxes: OrderedDict[str, Game] = OrderedDict()
        self._reported: dict[tuple[str, str], float] = {}
        self._polled: set[str] = set()
        self._heads = Coalesced(self._read_heads)
        self._wholes = Coalesced(self._read_whole)

    async def head(self, game_id: str) -> Head | None:
        """Always from the database, so that nothing is served on an old state or version."""
        self._polled.add(game_id)
        if head := (await self._heads(None)).get(game_id):
            self._note_served(head.row)
        return head

    async def whole(self, head: Head) -> Whole | None:
        game_id = head.game_id
        if (kept := self._kept.get(game_id)) and kept.head.etag == head.etag:
            self._kept.move_to_end(game_id)
            return kept
        return await self._wholes(game_id)

    async def listed(self, wanted: Selection, after: str, most: int) -> list[GameListing]:
        async with read_with_live(self._database) as connection:
            rows = await connection.fetch(_LISTED, after, most, *vars(wanted).values())
        for row in rows:
            self._note_served(row)
        return [GameListing.model_construct(**_judged(_game(row), row)) async for row in self._priority.paced(rows)]

    async def box_scores(self, wanted: Selection, live: bool) -> list[GameView]:
        """A week's games with their lines, from one snapshot. Lines are read again only when their game has changed."""
        found = []
        async with read_with_live(self._database) if live else self._database.read() as connection:
            for row in await connection.fetch(_LISTED, "", _GAMES_KEPT, *vars(wanted).values()):
                await self._priority.give_way()
                self._note_served(row)
                etag = _head(row).etag
                game = self._boxes[etag] = self._boxes.get(etag) or await with_parts(
                    NFL, connection, _game(row), only_lines=True
                )
                self._boxes.move_to_end(etag)
                found.append(GameView.model_construct(**_judged(game, row)))
        while len(self._boxes) > _GAMES_KEPT:
            self._boxes.popitem(last=False)
        return found

    async def _read_heads(self, _key: None) -> dict[str, Head]:
        """One query answers every poll that came while the last one ran."""
        game_ids, self._polled = list(self._polled), set()
        async with read_with_live(self._reserved) as connection:
            return {row["game_id"]: _head(row) for row in await connection.fetch(_POLLED, game_ids)}

    async def _read_whole(self, game_id: str) -> Whole | None:
        async with read_with_live(self._reserved) as connection:
            if (row := await connection.fetchrow(_ONE, [game_id])) is None:
                return None
            game = GameView.model_construct(**_judged(await with_parts(NFL, connection, _game(row)), row))
        whole = self._kept[game_id] = Whole(_head(row), game, game.model_dump_json().encode())
        if len(self._kept) > _GAMES_KEPT:
            self._kept.popitem(last=False)
        return whole

    def _note_served(self, row: Record) -> None:
        """Each is counted. The event is logged once in five minutes for a game and state, and for 20 at most."""
        if not row["is_final"] or row["state"] == "available":
            return
        UNAVAILABLE_FINALS.labels(row["state"]).inc()
        now, key = time.monotonic(), (row["game_id"], row["state"])
        self._reported = {seen: at for seen, at in self._reported.items() if now - at < _REPORT_AGAIN_SECONDS}
        if key not in self._reported and len(self._reported) < _MOST_REPORTS:
            self._reported[key] = now
            log.warning("final.unavailable", game_id=row["game_id"], state=row["state"], reason=row["reason"])


def _head(row: Record) -> Head:
    facts = (row["stamp"], row["state"], row["reason"], row["stale"])
    return Head(row, f'"{hashlib.blake2b(repr(facts).encode(), digest_size=12).hexdigest()}"')


def _game(row: Record) -> Game:
    if row["game"] is None:
        # A provider lists it and we hold nothing of it, so all that can be shown is its place in the schedule.
        slot = row["expected"]
        sides = {side: Side(team=slot[f"{side}_team"]) for side in ("home", "away")}
        return Game(**slot, **sides, status=Status.UNKNOWN if row["state"] == "incomplete" else Status.SCHEDULED)
    game = game_from_row(NFL, row["game"])
    assert isinstance(game, Game)
    return with_situation(NFL, game, row["situation"]) if row["situation"] else game


def _judged(game: Game, row: Record) -> dict[str, Any]:
    return vars(game) | {"state": row["state"], "reason": row["reason"], "stale": row["stale"], "grade": Grade.of(game)}
