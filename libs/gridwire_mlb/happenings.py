"""What a game shows to have happened: its start, the end of each inning, and its final."""

from gridwire_core.happenings import Happening, ends_of_periods, final, start
from gridwire_schemas.games import Status
from gridwire_schemas.mlb import MlbGame


def period_of(game: MlbGame) -> int:
    if game.status is Status.FINAL:
        return max(len(game.away.periods), 1)
    inning = game.situation.period if game.situation else None
    return max(inning or 0, len(game.away.periods))


def happenings(game: MlbGame) -> list[Happening]:
    inning = period_of(game)
    if not inning:
        return []
    # An inning is told once the next has begun, since the last one ends with the final.
    ends = ends_of_periods(game, inning - 1, lambda ended: f"End of the {_ordinal(ended)}")
    title = f"Final in {inning} innings" if game.overtime else "Final"
    return [start(game, "First pitch"), *ends, *final(game, title)]


def _ordinal(number: int) -> str:
    ending = "th" if number in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"
