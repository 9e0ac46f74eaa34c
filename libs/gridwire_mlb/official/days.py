"""A season's schedule as the Stats API last gave it, day by day."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta

from gridwire_mlb.official.assets import Schedule
from gridwire_mlb.statsapi.client import StatsApi
from gridwire_mlb.statsapi.listings import Listing
from gridwire_mlb.statsapi.schedule import read_schedule
from gridwire_schemas.releases import Held

# A year of line scores would be close to the largest answer that is read.
_DAYS_A_REQUEST = 31
_GAMES_A_REQUEST = 50


@dataclass
class Days:
    season: int
    _listings: list[Listing] = field(default_factory=list)
    _unreadable: dict[str, tuple[date, Held]] = field(default_factory=dict)
    """Each with the last day of the request that gave it."""

    async def read(self, api: StatsApi, first: date, last: date) -> None:
        """Replaces these days. If a request fails, nothing changes."""
        first, last = max(first, date(self.season, 1, 1)), min(last, date(self.season, 12, 31))
        listings = [one for one in self._listings if not first <= one.day <= last]
        unreadable = {name: entry for name, entry in self._unreadable.items() if not first <= entry[0] <= last}
        for start, end in _spans(first, last):
            found, held = read_schedule(await api.schedule(start, end))
            listings += [one for one in found if start <= one.day <= end]
            for one in found:
                unreadable.pop(f"schedule/{one.state.game_id}", None)
            unreadable |= {one.unit: (end, one) for one in held}
        self._listings, self._unreadable = listings, unreadable

    async def read_games(self, api: StatsApi, game_ids: Collection[str]) -> None:
        """Replaces these games, on whichever days they are."""
        ordered = sorted(game_ids)
        for at in range(0, len(ordered), _GAMES_A_REQUEST):
            some = ordered[at : at + _GAMES_A_REQUEST]
            found, _ = read_schedule(await api.schedule_of(some))
            theirs = [one for one in found if one.state.game_id in some]
            replaced = {one.state.game_id for one in theirs}
            self._listings = [one for one in self._listings if one.state.game_id not in replaced] + theirs

    def ids_between(self, first: date, last: date) -> set[str]:
        return {one.state.game_id for one in self._listings if first <= one.day <= last}

    def schedule(self, complete: bool) -> Schedule:
        unreadable = [held for _, (_, held) in sorted(self._unreadable.items())]
        return Schedule.of(self.season, self._listings, unreadable, complete)


def _spans(first: date, last: date) -> Iterator[tuple[date, date]]:
    while first <= last:
        end = min(first + timedelta(days=_DAYS_A_REQUEST - 1), last)
        yield first, end
        first = end + timedelta(days=1)
