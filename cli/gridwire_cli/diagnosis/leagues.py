"""One look at each upstream of a league beside the NFL. Nothing is downloaded in bulk."""

from collections.abc import AsyncIterator
from zoneinfo import ZoneInfo

from gridwire_cli.diagnosis.checks import Check, State
from gridwire_cli.diagnosis.upstreams import fault
from gridwire_core.clock import utc_now
from gridwire_core.feeds.failures import FeedError
from gridwire_core.feeds.transport import open_transport
from gridwire_core.releases.feeds import Upstream
from gridwire_core.service import Runtime
from gridwire_core.settings import Settings
from gridwire_leagues.feeds import feeds_of
from gridwire_schemas.base import lane_label
from gridwire_schemas.games import LEAGUE_ZONE


async def check_league(settings: Settings) -> AsyncIterator[Check]:
    feeds = feeds_of(settings.league)
    for lane in (*feeds.official, "live"):
        name = lane_label(settings.league, lane)
        if not settings.lane_enabled(lane):
            yield Check(name, State.SKIPPED, "the lane is off")
            continue
        try:
            yield await (_board(name, settings) if lane == "live" else _listing(name, settings, feeds.official[lane]))
        except FeedError as error:
            yield fault(name, error)


async def _listing(name: str, settings: Settings, upstream: Upstream) -> Check:
    lane = upstream.lane
    season = settings.seasons_or(lane.league.season_at(utc_now()))[-1]
    files = [lane.wanted(dataset, season) for dataset in lane.datasets]
    async with upstream.open_source(Runtime(settings), None) as source:
        listing = await source.list(files)
    for entry in listing.values():
        if isinstance(entry, FeedError):
            raise entry
    if absent := [file.stem for file in files if listing[file] is None]:
        return Check(name, State.WARNING, f"there is no {', '.join(absent)}", "Check the seasons, and the source.")
    return Check(name, State.OK, f"found {', '.join(file.stem for file in files)}")


async def _board(name: str, settings: Settings) -> Check:
    today = utc_now().astimezone(ZoneInfo(LEAGUE_ZONE)).date()
    async with open_transport(settings) as transport:
        feed = feeds_of(settings.league).live(transport, settings)
        board = await feed.board(today)
        witnessed = await feed.witnessed(today, board)
    return Check(
        name, State.OK, f"read today's board, with {len(board.states)} game(s). ESPN has {len(witnessed)} of them"
    )
