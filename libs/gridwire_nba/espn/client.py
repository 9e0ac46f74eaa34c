"""The three endpoints."""

from collections.abc import Sequence
from datetime import date

from gridwire_core.feeds.days import Board, Box
from gridwire_core.feeds.transport import Transport
from gridwire_core.feeds.values import Json, parse_body
from gridwire_core.settings import Settings
from gridwire_nba.espn.scoreboard import decode_board
from gridwire_nba.espn.summary import decode_box
from gridwire_schemas.leagues import LeagueState

_SECONDS = 10


class Espn:
    def __init__(self, transport: Transport, settings: Settings) -> None:
        self._transport = transport
        self._url = settings.nba_espn_url.rstrip("/")

    async def board(self, day: date) -> Board:
        """One day at a time, since ranges are refused."""
        return decode_board(await self._get(f"scoreboard?dates={day:%Y%m%d}"))

    async def box(self, game: LeagueState) -> Box:
        return decode_box(await self._get(f"summary?event={game.game_id}"), game)

    async def witnessed(self, day: date, board: Board) -> Sequence[LeagueState]:
        """The board is ESPN's already."""
        return board.states

    async def injuries(self) -> Json:
        return await self._get("injuries", seconds=3 * _SECONDS)

    async def _get(self, path: str, seconds: float = _SECONDS) -> Json:
        return parse_body(await self._transport.get(f"{self._url}/{path}", seconds=seconds), f"ESPN's {path}")
