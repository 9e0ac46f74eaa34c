"""Figures that follow from others. Where upstream's own disagrees, the better source settles it, and that is said."""

from collections.abc import Sequence
from itertools import takewhile
from operator import itemgetter, mul

from gridwire_nfl.periods import with_periods
from gridwire_schemas.attestations import Score
from gridwire_schemas.games import Game, Play
from gridwire_schemas.stats import STANDARD_SCORING, PlayerLine
from gridwire_schemas.units import ScheduleRow

_SCORED = itemgetter("receptions", "fantasy_points", "fantasy_points_ppr", *STANDARD_SCORING)
_ROUNDING = 0.011


def with_figures(game: Game, row: ScheduleRow, live_overtime: bool | None) -> tuple[Game, list[str]]:
    overtime, about_overtime = _overtime(row, game.plays, live_overtime)
    players, about_points = _fantasy_points(game.players)
    away, home, about_periods = with_periods(game, overtime)
    figures = {"overtime": overtime, "players": players, "away": away, "home": home}
    return game.model_copy(update=figures), about_overtime + about_points + about_periods


def score_by_plays(game: Game) -> Score | None:
    """A last play that lacks a score cannot confirm the game's, but what is left can contradict it."""
    if not game.plays:
        return None
    last, ours = game.plays[-1], (game.away.score, game.home.score)
    away, home = ours
    for play in game.plays[-2:]:
        away = away if play.total_away_score is None else play.total_away_score
        home = home if play.total_home_score is None else play.total_home_score
    is_whole = None not in (last.total_away_score, last.total_home_score)
    if away is None or home is None or not (is_whole or (away, home) != ours):
        return None
    return Score(away=away, home=home)


def _overtime(row: ScheduleRow, plays: Sequence[Play], live_overtime: bool | None) -> tuple[bool | None, list[str]]:
    """The plays know best. Without them a tie proves overtime, and ESPN's line score outranks the schedule's flag."""
    last = plays[-1] if plays else None
    extra = [play for play in plays if (play.qtr or 0) > 4]
    # As with the periods, a quarter that only one play speaks of is that play's mistake.
    goes_on = len(extra) > 1 and any(play.down is not None for play in extra)
    if goes_on:
        is_possible = any(play.total_away_score == play.total_home_score for play in extra)
    else:
        # Last snaps that have no quarter may be overtime's.
        quarters = (play.qtr for play in reversed(plays) if play.down is not None)
        is_possible = None not in takewhile(lambda qtr: qtr != 4, quarters)
    if last and is_possible and (last.total_away_score, last.total_home_score) == (row.away_score, row.home_score):
        found, source = goes_on, "the plays"
    elif row.away_score == row.home_score:
        found, source = True, "the tie"
    elif live_overtime is not None:
        found, source = live_overtime, "the live final"
    else:
        return row.overtime, []
    contradicted = row.overtime not in (None, found)
    return found, [f"overtime: the schedule says {row.overtime}, and {source} settled it"] * contradicted


def _fantasy_points(lines: Sequence[PlayerLine]) -> tuple[list[PlayerLine], list[str]]:
    """The stats are checked against the team's line and the points against nothing, so the stats win."""
    settled, named = [], []
    for line in lines:
        scored = _SCORED(vars(line))
        if any(scored) and (mended := _mended_points(*scored)):
            named.append(line.player_id)
            line = line.model_copy(update=mended)
        settled.append(line)
    warning = f"fantasy_points: those of {len(named)} line(s) were worked out again from the stats, or left blank"
    return settled, [f"{warning}, {named[0]}'s first"] if named else []


def _mended_points(
    receptions: int | None, given: float | None, given_ppr: float | None, *stats: float | None
) -> dict[str, float | None]:
    """Those that are given, and wrong. Without all the stats, two that contradict each other are both unknown."""
    if None in stats:
        if receptions is None or given is None or given_ppr is None or abs(given + receptions - given_ppr) <= _ROUNDING:
            return {}
        return {"fantasy_points": None, "fantasy_points_ppr": None}
    standard = round(sum(map(mul, stats, STANDARD_SCORING.values())), 2)
    mended: dict[str, float | None] = {}
    if given is not None and abs(given - standard) > _ROUNDING:
        mended["fantasy_points"] = standard
    if given_ppr is not None and receptions is not None and abs(given_ppr - standard - receptions) > _ROUNDING:
        mended["fantasy_points_ppr"] = round(standard + receptions, 2)
    return mended
