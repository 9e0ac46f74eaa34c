"""Links, which carry the reader's season and scoring from page to page."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import get_args
from urllib.parse import quote, urlencode

from gridwire_schemas.scoring import Preset

_SEASON = re.compile("1999|2[01][0-9][0-9]")


@dataclass(frozen=True)
class Links:
    path: str
    asked: Mapping[str, str]

    def here(self, **changes: object) -> str:
        """This page with other filters. None takes one away."""
        # Two leading slashes would name another host.
        return _address("/" + self.path.lstrip("/"), {**self.asked, **changes})

    def to(self, path: str, **filters: object) -> str:
        season = self.asked.get("season", "")
        carried = {"season": season if _SEASON.fullmatch(season) else None, "scoring": self._scoring}
        return _address(path, carried | filters)

    def game(self, game_id: str) -> str:
        return self.to(f"/games/{game_id}", season=None)

    def team(self, code: str, season: int | None) -> str:
        return self.to(f"/teams/{code}", season=season)

    def player(self, player_id: str, season: int | None) -> str:
        return self.to(f"/players/{player_id}", **({"season": season} if season else {}))

    @property
    def _scoring(self) -> str | None:
        scoring = self.asked.get("scoring")
        return scoring if scoring in get_args(Preset) else None


def _address(path: str, filters: Mapping[str, object]) -> str:
    query = urlencode({name: value for name, value in filters.items() if value is not None})
    return f"{quote(path)}?{query}" if query else quote(path)
