"""The line score, which the schedule and a game's feed both have."""

from typing import Any

from gridwire_core.feeds.values import at_most, dig, objects, text, within
from gridwire_mlb.bounds import MOST_INNINGS, MOST_RUNS
from gridwire_schemas.base import Model
from gridwire_schemas.mlb import Half, MlbSituation

_HALVES: dict[str, Half] = {"top": "top", "bottom": "bottom"}


class Line(Model):
    """One side's row of it. What a response does not give is null."""

    runs: int | None = None
    innings: list[int] | None = None
    hits: int | None = None
    errors: int | None = None

    def contradicts(self, other: "Line") -> bool:
        pairs = ((value, getattr(other, name)) for name, value in self)
        return any(ours != theirs for ours, theirs in pairs if ours is not None and theirs is not None)


class LineScore(Model):
    away: Line
    home: Line

    def contradicts(self, other: "LineScore") -> bool:
        return self.away.contradicts(other.away) or self.home.contradicts(other.home)


def read_line(linescore: Any, side: str) -> Line:
    totals = dig(linescore, "teams", side)
    return Line(
        runs=within(dig(totals, "runs"), 0, MOST_RUNS),
        innings=_innings(linescore, side),
        hits=within(dig(totals, "hits"), 0, 200),
        errors=within(dig(totals, "errors"), 0, 200),
    )


def _innings(linescore: Any, side: str) -> list[int] | None:
    """A half that was not played has no `runs`, nor has one under way in which nobody has scored."""
    listed = at_most(MOST_INNINGS, objects(dig(linescore, "innings")), "innings")
    innings = []
    for number, inning in enumerate(listed, start=1):
        runs = within(dig(inning, side, "runs"), 0, MOST_RUNS)
        if runs is None or inning.get("num") != number:
            break
        innings.append(runs)
    return innings if listed else None


def in_extra_innings(linescore: Any) -> bool | None:
    """Some doubleheaders were scheduled for seven."""
    scheduled = within(dig(linescore, "scheduledInnings"), 1, MOST_INNINGS)
    reached = within(dig(linescore, "currentInning"), 1, MOST_INNINGS)
    return None if scheduled is None or reached is None else reached > scheduled


def read_half(value: Any) -> Half | None:
    return _HALVES.get(str(value).lower())


def read_situation(linescore: Any) -> MlbSituation | None:
    if (inning := within(dig(linescore, "currentInning"), 1, MOST_INNINGS)) is None:
        return None
    offense = dig(linescore, "offense")
    first, second, third = (
        base in offense if isinstance(offense, dict) else None for base in ("first", "second", "third")
    )
    return MlbSituation(
        period=inning,
        half=read_half(dig(linescore, "inningHalf")),
        outs=within(dig(linescore, "outs"), 0, 3),
        balls=within(dig(linescore, "balls"), 0, 4),
        strikes=within(dig(linescore, "strikes"), 0, 3),
        on_first=first,
        on_second=second,
        on_third=third,
        batter=text(dig(offense, "batter", "fullName"), 100),
        pitcher=text(dig(linescore, "defense", "pitcher", "fullName"), 100),
    )
