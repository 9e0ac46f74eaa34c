"""The schedule. It lists a game on every day that it was meant for, so each must be chosen once."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date

from gridwire_core.feeds.failures import ChangedLayout
from gridwire_core.feeds.values import Json, at_most, decoding, dig, identifier
from gridwire_mlb.statsapi.listings import Listing, read_listing
from gridwire_schemas.games import Status
from gridwire_schemas.releases import Held

# With spring training, a day has some twenty.
_MOST_GAMES_A_DAY = 200
# On one day, a game can only go on to one of the later of these.
_PROGRESS = (Status.UNKNOWN, Status.SCHEDULED, Status.DELAYED, Status.IN_PROGRESS, Status.POSTPONED, Status.CANCELED)


def read_schedule(document: Json) -> tuple[list[Listing], list[Held]]:
    """Every row, and those that could not be read."""
    with decoding("the schedule"):
        days = [
            (date.fromisoformat(day["date"]), at_most(_MOST_GAMES_A_DAY, _list(day["games"]), "games in a day"))
            for day in _list(document["dates"])
        ]
    listings, unreadable = [], []
    for day, games in days:
        for game in games:
            try:
                with decoding(f"a game of {day}"):
                    listing = read_listing(game, day)
            except ChangedLayout as error:
                name = f"schedule/{identifier(dig(game, 'gamePk')) or day}"
                unreadable.append(Held(unit=name, reason=f"malformed: {error.failure.detail}"))
            else:
                listings += [listing] if listing else []
    return listings, unreadable


def _list(value: object) -> list[Json]:
    if not isinstance(value, list):
        raise TypeError("where a list should be")
    return value


def each_once(listings: Iterable[Listing]) -> list[Listing]:
    """A final, or else the word of the latest day. Of rows that are otherwise equal, the last that is given."""
    newest: dict[str, Listing] = {}
    for listing in listings:
        other = newest.get(listing.state.game_id)
        if other is None or _rank(listing) >= _rank(other):
            newest[listing.state.game_id] = listing
    return sorted(newest.values(), key=lambda one: (one.state.starts_at, one.state.game_id))


def _rank(listing: Listing) -> tuple[bool, date, int]:
    status = listing.state.status
    return status is Status.FINAL, listing.day, _PROGRESS.index(status) if status in _PROGRESS else 0


def contested(listings: Iterable[Listing]) -> set[str]:
    """The games that are final more than once, with different results."""
    results = defaultdict(set)
    for state in (listing.state for listing in listings if listing.state.status is Status.FINAL):
        results[state.game_id].add((state.away_team, state.away_score, state.home_team, state.home_score))
    return {game_id for game_id, its in results.items() if len(its) > 1}
