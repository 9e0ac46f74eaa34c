"""What the live lane reads: the day's schedule, each game's feed, and ESPN's scoreboard."""

from collections.abc import Sequence
from datetime import date

from gridwire_core.feeds.days import Board, Box
from gridwire_core.feeds.transport import Transport
from gridwire_core.feeds.values import parse_body
from gridwire_core.settings import Settings
from gridwire_mlb import espn
from gridwire_mlb.checks import total
from gridwire_mlb.statsapi.client import StatsApi
from gridwire_mlb.statsapi.feed import read_feed, require_same_game
from gridwire_mlb.statsapi.schedule import each_once, read_schedule
from gridwire_schemas.leagues import LeagueFixture, LeagueState

_ESPN_SECONDS = 10


class MlbDayFeed:
    def __init__(self, transport: Transport, settings: Settings) -> None:
        self._transport = transport
        self._api = StatsApi(transport, settings.mlb_api_url)
        self._espn_url = settings.mlb_espn_url.rstrip("/")

    async def board(self, day: date) -> Board:
        listings, unreadable = read_schedule(await self._api.schedule(day, day))
        return Board([one.state for one in each_once(one for one in listings if one.day == day)], unreadable)

    async def box(self, game: LeagueState) -> Box:
        feed = read_feed(await self._api.feed(game.game_id))
        require_same_game(feed, game.game_id, game.away_team, game.home_team)
        # The schedule says where a game belongs, and the feed how it stands.
        state = feed.listing.state.model_copy(update={name: getattr(game, name) for name in LeagueFixture.model_fields})
        lags = any(
            total([line for line in feed.parts.batting if line.team == team], "runs") != (score or 0)
            for team, score in ((state.away_team, state.away_score), (state.home_team, state.home_score))
        )
        return Box(state, feed.parts, lags_its_score=lags)

    async def witnessed(self, day: date, board: Board) -> Sequence[LeagueState]:
        body = await self._transport.get(f"{self._espn_url}/scoreboard?dates={day:%Y%m%d}", seconds=_ESPN_SECONDS)
        return espn.witnessed(parse_body(body, "ESPN's scoreboard"), day, board.states)
