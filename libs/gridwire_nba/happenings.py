"""What a game shows to have happened: its start, the end of each period, and its final."""

from gridwire_core.happenings import Happening, ends_of_periods, final, start
from gridwire_nba.seasons import QUARTERS
from gridwire_schemas.games import Status
from gridwire_schemas.nba import NbaGame

_PERIODS = {1: "End of the first quarter", 2: "Halftime", 3: "End of the third quarter", 4: "End of regulation"}
_LEAST_PERIOD = {Status.IN_PROGRESS: 1, Status.HALFTIME: 2, Status.FINAL: QUARTERS}


def period_of(game: NbaGame) -> int:
    """The latest that the game has reached, or 0. A delay can come before the start, so there it takes a point."""
    if game.status not in _LEAST_PERIOD and not (game.away.score or game.home.score):
        return 0
    shown = game.situation.period if game.situation else None
    if game.status is Status.FINAL:
        shown = max(len(game.away.periods), len(game.home.periods), QUARTERS + bool(game.overtime))
    return max(shown or 1, _LEAST_PERIOD.get(game.status, 1))


def happenings(game: NbaGame) -> list[Happening]:
    """In the order of the game."""
    if not (period := period_of(game)):
        return []
    ends = ends_of_periods(game, _periods_ended(game, period), _title_of)
    return [start(game, "Tip-off"), *ends, *final(game, "Final, in overtime" if game.overtime else "Final")]


def _periods_ended(game: NbaGame, period: int) -> int:
    """The last period's end is told as the final, so from the fourth on a period has ended once another begins."""
    if game.status is Status.HALFTIME:
        return max(period - 1, 2)
    is_over = game.situation is not None and game.situation.period_over
    return period if is_over and period < QUARTERS else period - 1


def _title_of(period: int) -> str:
    return _PERIODS.get(period, "End of an overtime period")
