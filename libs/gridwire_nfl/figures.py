"""Figures that follow from others. Where upstream's own disagrees, the better source settles it, and that is said."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import accumulate, pairwise
from operator import itemgetter, mul
from statistics import median_low

from gridwire_core.cells import Columns, columns_of, rows_of
from gridwire_schemas.attestations import Score
from gridwire_schemas.games import Game, Play, Side
from gridwire_schemas.stats import STANDARD_SCORING, PlayerLine
from gridwire_schemas.units import ScheduleRow

_SCORED = itemgetter("receptions", "fantasy_points", "fantasy_points_ppr", *STANDARD_SCORING)
_ROUNDING = 0.011
_MOST_OUTVOTED = 3


def with_figures(game: Game, row: ScheduleRow, live_overtime: bool | None) -> tuple[Game, list[str]]:
    overtime, about_overtime = _overtime(row, game.plays, live_overtime)
    players, about_points = _fantasy_points(game.players)
    plays = columns_of(game.plays)
    away, about_away = _with_periods(game.away, "total_away_score", plays)
    home, about_home = _with_periods(game.home, "total_home_score", plays)
    if doubt := _doubt_about_periods(away, home, plays):
        away, home = (side.model_copy(update={"periods": []}) for side in (away, home))
        about_away, about_home = [f"periods: {doubt}, so they are unknown"], []
    figures = {"overtime": overtime, "players": players, "away": away, "home": home}
    return game.model_copy(update=figures), about_overtime + about_points + about_away + about_home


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


def _doubt_about_periods(away: Side, home: Side, plays: Columns) -> str | None:
    if _stands_still(plays) or _strays(away, "total_away_score", plays) or _strays(home, "total_home_score", plays):
        return "the running score does not follow the scores"
    if away.periods[4:] and home.periods[4:] and sum(away.periods[:4]) != sum(home.periods[:4]):
        return "overtime begins without a tie"
    return None


def _stands_still(plays: Columns) -> bool:
    """Whether most scoring plays leave the running score as it was."""
    scores = set(rows_of(plays, "total_away_score", "total_home_score"))
    return len(scores) < plays["scoring"].count(True) / 2


def _strays(side: Side, column: str, plays: Columns) -> bool:
    """Whether too many plays have a score that their quarter cannot have, for the others to outvote them."""
    spans = dict(enumerate(pairwise(accumulate(side.periods, initial=0)), start=1))
    strays = 0
    for (qtr, score), count in Counter(rows_of(plays, "qtr", column)).items():
        if qtr in spans and score is not None:
            start, end = spans[qtr]
            strays += 0 if start <= score <= end else count
    return strays > _MOST_OUTVOTED


def _with_periods(side: Side, column: str, plays: Columns) -> tuple[Side, list[str]]:
    """Points by quarter, from the running score. Unknown where that skips a quarter or runs backwards."""
    running: dict[int, list[int]] = defaultdict(list)
    for qtr, score in rows_of(plays, "qtr", column):
        if qtr and score is not None:
            running[qtr].append(score)
    # A quarter that only one play speaks of is that play's mistake.
    numbers = sorted(qtr for qtr, scores in running.items() if len(scores) > 1)
    quarters = [running[qtr] for qtr in numbers]
    following = [*(sorted(its)[:2] for its in quarters[1:]), [side.score or 0] * 2]
    # Five witnesses to each quarter's end. No play is more than two of them, so a wrong or misplaced one is outvoted.
    ends = [median_low((max(its), *its[-2:], *after)) for its, after in zip(quarters, following, strict=False)]
    is_sound = numbers == list(range(1, len(numbers) + 1)) and ends == sorted(ends)
    periods = [end - start for start, end in zip([0, *ends], ends, strict=False)] if is_sound else []
    warnings = []
    if any(max(its) > min(after) for its, after in zip(quarters, following, strict=False)):
        outcome = "the other plays settled its quarters" if periods else "its quarters are unknown"
        warnings.append(f"periods: {side.team}'s running score goes backwards, and {outcome}")
    elif not is_sound:
        warnings.append(f"periods: the plays skip a quarter, so {side.team}'s are unknown")
    return side.model_copy(update={"periods": periods}), warnings


def _overtime(row: ScheduleRow, plays: Sequence[Play], live_overtime: bool | None) -> tuple[bool | None, list[str]]:
    """The plays know best. Without them a tie proves overtime, and ESPN's line score outranks the schedule's flag."""
    last = plays[-1] if plays else None
    extra = [play for play in plays if (play.qtr or 0) > 4]
    # As with the periods, a quarter that only one play speaks of is that play's mistake.
    goes_on = len(extra) > 1 and any(play.down is not None for play in extra)
    is_possible = not goes_on or any(play.total_away_score == play.total_home_score for play in extra)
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
