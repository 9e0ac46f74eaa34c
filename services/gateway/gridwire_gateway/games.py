"""Games as readers see them: the stable row, the live one over it, and health's word on both."""

import hashlib
import time
from collections import OrderedDict
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property
from typing import Any, Generic, TypeVar, cast

import structlog
from asyncpg import Record

from gridwire_core.db.database import Database
from gridwire_core.db.games import game_from_row, with_parts, with_situation
from gridwire_core.db.queries import load_queries
from gridwire_core.league import League
from gridwire_core.metrics import UNAVAILABLE_FINALS
from gridwire_gateway.compression import gzipped
from gridwire_gateway.live import read_with_live
from gridwire_gateway.priority import Priority
from gridwire_gateway.shared_reads import Coalesced
from gridwire_gateway.views import Grade, Stated
from gridwire_leagues import LEAGUES
from gridwire_schemas.any_league import AnyGame
from gridwire_schemas.base import NFL
from gridwire_schemas.games import Game, GameSummary, Status

SQL = load_queries(__file__)
log = structlog.get_logger()

L = TypeVar("L", bound=Stated)
V = TypeVar("V", bound=Stated)

_POLLED = SQL["heads"].format(chosen=SQL["some"], rows="", place="game_id")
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
    game_type: str | None = None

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
class Whole(Generic[V]):
    head: Head
    game: V
    body: bytes

    @cached_property
    def gzipped_body(self) -> bytes:
        return gzipped(self.body)


class GameReader(Generic[L, V]):
    """Of the databases' league, whose games are shown as `listing` in lists and as `view` by themselves."""

    def __init__(
        self, database: Database, reserved: Database, priority: Priority, listing: type[L], view: type[V]
    ) -> None:
        self._league = LEAGUES[database.league]
        self._listing = listing
        self._view = view
        place = "game_id" if database.league == NFL else SQL["by_start"]
        self._one = _with_rows(SQL["some"], place)
        self._listed = _with_rows(SQL["listed"], place)
        self._database = database
        self._reserved = reserved
        self._priority = priority
        self._kept: OrderedDict[str, Whole[V]] = OrderedDict()
        self._boxes: OrderedDict[str, AnyGame] = OrderedDict()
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

    async def whole(self, head: Head) -> Whole[V] | None:
        game_id = head.game_id
        if (kept := self._kept.get(game_id)) and kept.head.etag == head.etag:
            self._kept.move_to_end(game_id)
            return kept
        return await self._wholes(game_id)

    async def listed(self, wanted: Selection, after: str, most: int) -> list[L]:
        return list((await self.placed(wanted, after, most)).values())

    async def placed(self, wanted: Selection, after: str, most: int) -> dict[str, L]:
        """In order, each under what `after` takes to go on from it. In the NFL that is its id."""
        async with read_with_live(self._database) as connection:
            rows = await connection.fetch(self._listed, after, most, *vars(wanted).values())
        for row in rows:
            self._note_served(row)
        return {
            row["place"]: _judged(self._listing, _game(self._league, row), row)
            async for row in self._priority.paced(rows)
        }

    async def box_scores(self, wanted: Selection, live: bool) -> list[V]:
        """A week's games with their lines, from one snapshot. Lines are read again only when their game has changed."""
        found = []
        async with read_with_live(self._database) if live else self._database.read() as connection:
            for row in await connection.fetch(self._listed, "", _GAMES_KEPT, *vars(wanted).values()):
                await self._priority.give_way()
                self._note_served(row)
                etag = _head(row).etag
                game = self._boxes[etag] = self._boxes.get(etag) or await with_parts(
                    self._league, connection, _game(self._league, row), only_lines=True
                )
                self._boxes.move_to_end(etag)
                found.append(_judged(self._view, game, row))
        while len(self._boxes) > _GAMES_KEPT:
            self._boxes.popitem(last=False)
        return found

    async def _read_heads(self, _key: None) -> dict[str, Head]:
        """One query answers every poll that came while the last one ran."""
        game_ids, self._polled = list(self._polled), set()
        async with read_with_live(self._reserved) as connection:
            return {row["game_id"]: _head(row) for row in await connection.fetch(_POLLED, game_ids)}

    async def _read_whole(self, game_id: str) -> Whole[V] | None:
        async with read_with_live(self._reserved) as connection:
            if (row := await connection.fetchrow(self._one, [game_id])) is None:
                return None
            game = _judged(self._view, await with_parts(self._league, connection, _game(self._league, row)), row)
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
            log.warning(
                "final.unavailable",
                league=self._league.name,
                game_id=row["game_id"],
                state=row["state"],
                reason=row["reason"],
            )


def _with_rows(chosen: str, place: str) -> str:
    return SQL["heads"].format(chosen=chosen.format(place=place), rows=SQL["rows"].format(place=place), place=place)


def _head(row: Record) -> Head:
    facts = (row["stamp"], row["state"], row["reason"], row["stale"])
    return Head(row, f'"{hashlib.blake2b(repr(facts).encode(), digest_size=12).hexdigest()}"')


def _game(league: League, row: Record) -> AnyGame:
    if row["game"] is None:
        # A provider lists it and we hold nothing of it, so all that can be shown is its place in the schedule.
        slot = row["expected"]
        sides = {side: {"team": slot[f"{side}_team"]} for side in ("home", "away")}
        status = Status.UNKNOWN if row["state"] == "incomplete" else Status.SCHEDULED
        return league.shapes.game.model_validate({**slot, **sides, "status": status})
    game = game_from_row(league, row["game"])
    return with_situation(league, game, row["situation"]) if row["situation"] else game


def _judged(shape: type[V], game: AnyGame, row: Record) -> V:
    verdict = {"state": row["state"], "reason": row["reason"], "stale": row["stale"]}
    grade: dict[str, Any] = {"grade": Grade.of(game)} if isinstance(game, Game) else {}
    return cast(V, shape.model_construct(**vars(game), **verdict, **grade))
