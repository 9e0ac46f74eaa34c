"""Points by quarter, from the plays' running score. They are unknown where the rest of the plays contradict it."""

import re
from collections import Counter, defaultdict
from itertools import accumulate, compress, islice, pairwise, takewhile
from statistics import median_low

from gridwire_core.cells import Columns, columns_of, rows_of
from gridwire_schemas.games import Game, Side

_MOST_OUTVOTED = 3
_BOTH = "both teams"
_ENDS_A_QUARTER = re.compile(r"END QUARTER (\d)\b")


def quarter_ended_by(description: str | None) -> int:
    """0 for any other play."""
    ending = _ENDS_A_QUARTER.match(description or "")
    return int(ending[1]) if ending else 0


def with_periods(game: Game, overtime: bool | None) -> tuple[Side, Side, list[str]]:
    """The away side, the home side, and what is to be said of their periods."""
    plays = columns_of(game.plays)
    away, about_away = _with_periods(game.away, "total_away_score", plays)
    home, about_home = _with_periods(game.home, "total_home_score", plays)
    if bool(away.periods) != bool(home.periods):
        warnings = [*(about_home if away.periods else about_away), "periods: one team's are unknown, so both are"]
    elif doubt := _doubt_about_periods(game, away, home, plays, overtime):
        warnings = [f"periods: {doubt}, so they are unknown"]
    else:
        return away, home, about_away + about_home
    return away.model_copy(update={"periods": []}), home.model_copy(update={"periods": []}), warnings


def _doubt_about_periods(game: Game, away: Side, home: Side, plays: Columns, overtime: bool | None) -> str | None:
    if any(side.periods and sum(side.periods) != side.score for side in (away, home)):
        return "they do not add up to the score"
    if _has_unplaced_points(plays):
        return "plays that score lack their quarter or their running score"
    strays = _strays(away, "total_away_score", plays) or _strays(home, "total_home_score", plays)
    if strays or _stands_still(plays) or _falls_short(away, home, plays):
        return "the running score does not follow the scores"
    if _is_denied_at_a_break(away, home, plays):
        return "the plays at a quarter's end give another score"
    if away.periods[4:] and home.periods[4:] and sum(away.periods[:4]) != sum(home.periods[:4]):
        return "overtime begins without a tie"
    if away.periods[4:] and overtime is False:
        return "the game had no overtime"
    if away.periods[5:] and game.game_type == "REG":
        return "the regular season has no second overtime"
    return None


def _has_unplaced_points(plays: Columns) -> bool:
    """One play without its quarter or its running score is outvoted. More can hand their points to another quarter."""
    rows = rows_of(plays, "qtr", "total_away_score", "total_home_score")
    unplaced = [at for at, row in enumerate(rows) if None in row]
    return len(unplaced) > 1 and any(
        plays["scoring"][at] or (at > 0 and rows[at][0] is None and rows[at][1:] != rows[at - 1][1:]) for at in unplaced
    )


def _is_denied_at_a_break(away: Side, home: Side, plays: Columns) -> bool:
    """Whether two neighbours that score nothing between them agree on another score for a quarter's end.

    They are the row that ends the quarter and the one before it, or the first two of the next.
    """
    ends = dict(enumerate(zip(accumulate(away.periods), accumulate(home.periods), strict=False), start=1))
    scores = list(rows_of(plays, "total_away_score", "total_home_score"))
    witnesses = [
        (ended, scores[at - 1 : at + 1])
        for at, words in enumerate(plays["description"])
        if (ended := quarter_ended_by(words))
    ]
    for ended in ends:
        following = (at for at, qtr in enumerate(plays["qtr"]) if qtr == ended + 1)
        before_a_score = takewhile(lambda at: plays["scoring"][at] is False, following)
        witnesses.append((ended, list(islice((scores[at] for at in before_a_score if None not in scores[at]), 2))))
    return any(
        len(two) == 2 and None not in two[0] and two[0] == two[1] != ends[ended]
        for ended, two in witnesses
        if ended in ends
    )


def _stands_still(plays: Columns) -> bool:
    """Whether most scoring plays leave the running score as it was."""
    scores = set(rows_of(plays, "total_away_score", "total_home_score"))
    return len(scores) < plays["scoring"].count(True) / 2


def _falls_short(away: Side, home: Side, plays: Columns) -> bool:
    """Whether a quarter has fewer points than its touchdowns and field goals. Then another has too many."""
    scores = [touchdown or scoring for touchdown, scoring in rows_of(plays, "touchdown", "scoring")]
    facts = rows_of(plays, "qtr", "posteam", "play_type", "touchdown", "interception", "fumble_lost")
    least: Counter[tuple[int, str | None]] = Counter()
    for qtr, team, kind, touchdown, intercepted, fumbled in compress(facts, scores):
        points = 6 if touchdown else 3 if kind == "field_goal" else 0
        least[qtr, _BOTH] += points
        # A kick or a turnover may be run back by either team.
        if not touchdown or (kind in ("run", "pass") and not (intercepted or fumbled)):
            least[qtr, team] += points
    for qtr, (of_away, of_home) in enumerate(zip(away.periods, home.periods, strict=False), start=1):
        given = {away.team: of_away, home.team: of_home, _BOTH: of_away + of_home}
        if any(points < least[qtr, team] for team, points in given.items()):
            return True
    return False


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
    scoring: dict[int, list[bool | None]] = defaultdict(list)
    for qtr, score, scores in rows_of(plays, "qtr", column, "scoring"):
        if qtr and score is not None:
            running[qtr].append(score)
            scoring[qtr].append(scores)
    # A quarter that only one play speaks of is that play's mistake.
    numbers = sorted(qtr for qtr, scores in running.items() if len(scores) > 1)
    quarters = [running[qtr] for qtr in numbers]
    following = [*(sorted(its)[:2] for its in quarters[1:]), [side.score or 0] * 2]
    # Five witnesses to each quarter's end. No play is more than two of them, so a wrong or misplaced one is outvoted.
    ends = [median_low((max(its), *its[-2:], *after)) for its, after in zip(quarters, following, strict=False)]
    for at, (qtr, after) in enumerate(pairwise(numbers)):
        # A quarter that opens with points is no witness to the last one's end, so the plays between two scores vote.
        if True not in scoring[after][:2]:
            continue
        last_score = max((place for place, scores in enumerate(scoring[qtr]) if scores), default=0)
        between = [*running[qtr][last_score:][-3:], *running[after][: scoring[after].index(True)]]
        ((ends[at], votes),) = Counter(between).most_common(1)
        if votes <= len(between) / 2:
            tie = f"periods: the plays disagree on {side.team}'s score after quarter {qtr}"
            return side.model_copy(update={"periods": []}), [tie]
    is_sound = numbers == list(range(1, len(numbers) + 1)) and ends == sorted(ends)
    periods = [end - start for start, end in zip([0, *ends], ends, strict=False)] if is_sound else []
    warnings = []
    if any(max(its) > min(after) for its, after in zip(quarters, following, strict=False)):
        outcome = "the other plays settled its quarters" if periods else "its quarters are unknown"
        warnings.append(f"periods: {side.team}'s running score goes backwards, and {outcome}")
    elif not is_sound:
        warnings.append(f"periods: the plays skip a quarter, so {side.team}'s are unknown")
    return side.model_copy(update={"periods": periods}), warnings
