"""A game's `feed/live`, without its pitches."""

import hashlib
from datetime import date

from gridwire_core.feeds.failures import ChangedLayout, Corrupt
from gridwire_core.feeds.values import Json, decoding, dig
from gridwire_mlb.parts import MlbParts
from gridwire_mlb.statsapi.box import read_parts
from gridwire_mlb.statsapi.listings import Listing, read_listing
from gridwire_schemas.base import Model
from gridwire_schemas.games import Status
from gridwire_schemas.units import LeftOut


class Feed(Model):
    listing: Listing
    parts: MlbParts
    left_out: list[LeftOut]

    @property
    def digest(self) -> str:
        """Of the content. The response has much else that changes, such as each player's season so far."""
        return hashlib.sha256(self.model_dump_json().encode()).hexdigest()


def read_feed(document: Json) -> Feed:
    with decoding("the game's feed"):
        row = _as_a_row(document)
        if (listing := read_listing(row, date.fromisoformat(row["officialDate"]))) is None:
            raise ChangedLayout("the game's feed is not of a game between two teams")
        state = listing.state
        teams = {"away": state.away_team, "home": state.home_team}
        parts, left_out = read_parts(document["liveData"], teams, state.status is Status.FINAL)
    return Feed(listing=listing, parts=parts, left_out=left_out)


def _as_a_row(document: Json) -> Json:
    """The feed has what a row of the schedule has, in other places."""
    data = document["gameData"]
    game, when = data["game"], data["datetime"]
    return {
        "gamePk": game["pk"],
        "gameType": game["type"],
        "season": game["season"],
        "gameNumber": game.get("gameNumber", 1),
        "gameDate": when.get("dateTime"),
        "officialDate": when["officialDate"],
        "resumeDate": when.get("resumeDateTime"),
        "status": data["status"],
        "teams": {side: {"team": data["teams"][side]} for side in ("away", "home")},
        "venue": data.get("venue"),
        "linescore": dig(document, "liveData", "linescore"),
    }


def require_same_game(feed: Feed, game_id: str, away: str, home: str) -> None:
    state = feed.listing.state
    if (state.game_id, state.away_team, state.home_team) != (game_id, away, home):
        found = f"{state.game_id}, {state.away_team} at {state.home_team}"
        raise Corrupt(f"the feed of {game_id}, {away} at {home}, is that of {found}")
