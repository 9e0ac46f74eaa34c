"""Teams' names and colours, by their codes."""

import math

from gridwire_gateway.api.players import teams_after
from gridwire_gateway.context import Gateway
from gridwire_gateway.lists import MOST_ITEMS
from gridwire_gateway.phrases import colour
from gridwire_schemas.units import Team

# As a distance between their red, green and blue.
_TELLS_APART = 110


class Directory(dict[str, Team]):
    """A team that the register lacks goes by its code."""

    def __missing__(self, code: str) -> Team:
        return Team.model_construct(team=code)

    def nickname(self, code: str) -> str:
        return self[code].nickname or code

    def name(self, code: str) -> str:
        return self[code].name or code

    def colours(self, away: str, home: str) -> dict[str, str]:
        """For a game's charts. The visitors change, as on the field, when the two are too alike."""
        hosts, usual, other = (colour(one) for one in (self[home].color, self[away].color, self[away].alternate_color))
        if _distance(usual, hosts) < min(_TELLS_APART, _distance(other, hosts)):
            return {away: other, home: hosts}
        return {away: usual, home: hosts}


def _distance(one: str, other: str) -> float:
    return math.dist(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]))


async def directory_of(gateway: Gateway) -> Directory:
    return Directory((team.team, team) for team in await teams_after(gateway, "", MOST_ITEMS))
