"""Certifying finals. The Stats API has no digests, so the proof is that two reads give the same content."""

from gridwire_core.feeds.failures import Corrupt
from gridwire_mlb.statsapi.client import StatsApi
from gridwire_mlb.statsapi.feed import Feed, read_feed, require_same_game
from gridwire_mlb.statsapi.listings import Listing
from gridwire_schemas.games import Status


async def read_twice(api: StatsApi, game: Listing, certified_digest: str | None) -> Feed:
    """A read that equals what was certified before is itself a second read, which spares upstream a request."""
    first = await _read_final(api, game)
    if first.digest != certified_digest and (await _read_final(api, game)).digest != first.digest:
        raise Corrupt("the feed changed between two reads")
    return first


async def _read_final(api: StatsApi, game: Listing) -> Feed:
    listed = game.state
    feed = read_feed(await api.feed(listed.game_id))
    require_same_game(feed, listed.game_id, listed.away_team, listed.home_team)
    if feed.listing.state.status is not Status.FINAL:
        raise Corrupt(f"the schedule has the game as final, and its feed as {feed.listing.state.status_token}")
    return feed
