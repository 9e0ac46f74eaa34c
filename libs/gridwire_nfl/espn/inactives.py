"""A game's inactive players, from its summary."""

from datetime import datetime, timedelta

from gridwire_core.feeds.values import Json, at_most, decoding, dig, identifier, objects, text
from gridwire_nfl.espn.scoreboard import team_codes
from gridwire_schemas.live import Listing

# Teams name their inactives 90 minutes before kickoff.
ANNOUNCED = timedelta(minutes=100)


def decode_listings(body: Json, kickoff: datetime) -> list[Listing]:
    """A summary has each team's newest news whenever it is fetched, so only what is dated near this kickoff counts."""
    with decoding(f"the summary of {str(dig(body, 'header', 'id'))[:20]}"):
        codes = team_codes(body["header"]["competitions"][0], body["header"]["season"]["year"])
        listings: dict[str, Listing] = {}
        for side in objects(body.get("injuries")):
            team = codes.get(str(dig(side, "team", "id")))
            for entry in at_most(100, objects(side.get("injuries")), "injuries"):
                if team and (athlete := identifier(dig(entry, "athlete", "id"))) and _is_near(entry, kickoff):
                    inactive = dig(entry, "details", "fantasyStatus", "description") == "INACTIVE"
                    name = text(dig(entry, "athlete", "displayName"), 100)
                    listings.setdefault(athlete, Listing(espn_id=athlete, name=name, team=team, inactive=inactive))
        return list(listings.values())


def _is_near(entry: Json, kickoff: datetime) -> bool:
    try:
        return abs(datetime.fromisoformat(entry["date"]) - kickoff) <= timedelta(hours=6)
    except (KeyError, TypeError, ValueError):
        return False
