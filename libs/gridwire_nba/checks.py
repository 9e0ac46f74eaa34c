"""Whether a result has all its parts, and whether they add up. Every check holds on the real season in the tests."""

from collections.abc import Iterator, Sequence

from gridwire_core.checks import LEFT_OUT, MISSING_LINES, MISSING_TEAM_LINE, POINTS
from gridwire_nba.parts import took_the_floor, total
from gridwire_nba.seasons import QUARTERS, minutes_in
from gridwire_schemas.attestations import Check
from gridwire_schemas.leagues import ALL_STAR, PRESEASON, LeagueRow
from gridwire_schemas.nba import NbaGame, NbaPlayerLine, NbaSide, NbaStats, NbaTeamStats
from gridwire_schemas.units import LeftOut

TEAM_TOTALS, LINE, MINUTES, PERIODS = "team_totals", "line", "minutes", "periods"

_ON_THE_FLOOR = 5
_SHOTS = (
    ("field_goals_made", "field_goals_attempted"),
    ("three_point_field_goals_made", "three_point_field_goals_attempted"),
    ("free_throws_made", "free_throws_attempted"),
)
_AT_MOST = (*_SHOTS, ("three_point_field_goals_made", "field_goals_made"))
# How far the players' sum may be from the team's line. Baskets make the score, so they must be exact.
_SUMMED = {**dict.fromkeys((*NbaStats.model_fields, "rebounds"), 2), **{made: 0 for made, _ in _SHOTS}}
_ON_THE_TEAM_LINE = {"rebounds": "total_rebounds"}
# Some seasons count the team's own rebounds and turnovers in its line, which its players then fall short of.
_ALSO_THE_TEAMS_OWN = frozenset({"rebounds", "offensive_rebounds", "defensive_rebounds", "turnovers"})
_MOST_OF_THE_TEAMS_OWN = 25
_MOST_NAMED = 5


def failed_checks(game: NbaGame, _plays_expected: bool, left_out: Sequence[LeftOut] = ()) -> list[Check]:
    failed = [Check(code=LEFT_OUT, detail=row.detail) for row in left_out[:_MOST_NAMED]]
    if len(left_out) > _MOST_NAMED:
        failed.append(Check(code=LEFT_OUT, detail=f"and {len(left_out) - _MOST_NAMED} more"))
    for side in (game.away, game.home):
        failed += _check_side(game, side)
    if game.away.score == game.home.score and game.game_type != PRESEASON:
        failed.append(Check(code=POINTS, detail="a game cannot end in a tie"))
    return failed


def warnings(game: NbaGame) -> list[Check]:
    """Disagreements between the parts that are too slight to hold a game back."""
    found = []
    for side in (game.away, game.home):
        lines = took_the_floor(game.players, side.team)
        if side.stats and (unequal := [stat for stat, gap in _shortfalls(side.stats, lines).items() if gap]):
            detail = f"{side.team}'s players and its line differ in {', '.join(unequal)}"
            found.append(Check(code=TEAM_TOTALS, detail=detail))
    return found


def with_periods(game: NbaGame, row: LeagueRow, live_overtime: bool | None) -> tuple[NbaGame, list[str]]:
    """The score has the box for a witness and the quarters have none, so quarters that contradict it are dropped."""
    away, home = row.away_periods, row.home_periods
    is_sound = len(away) == len(home) and (sum(away), sum(home)) == (row.away_score, row.home_score)
    contradicted = []
    if (away or home) and not is_sound:
        away, home = [], []
        contradicted.append(f"{PERIODS}: the quarters do not make the score, and are unknown")
    overtime = live_overtime if row.overtime is None else row.overtime
    sides = {
        "away": game.away.model_copy(update={"periods": away}),
        "home": game.home.model_copy(update={"periods": home}),
    }
    return game.model_copy(update={**sides, "overtime": overtime}), contradicted


def points_from_shots(line: NbaStats) -> int | None:
    if line.field_goals_made is None or line.three_point_field_goals_made is None or line.free_throws_made is None:
        return None
    return 2 * line.field_goals_made + line.three_point_field_goals_made + line.free_throws_made


def _check_side(game: NbaGame, side: NbaSide) -> Iterator[Check]:
    lines = took_the_floor(game.players, side.team)
    if side.stats is None:
        yield Check(code=MISSING_TEAM_LINE, detail=f"{side.team} has no team line")
    else:
        yield from _check_team_line(side, side.stats, lines)
    if len(lines) < _ON_THE_FLOOR:
        yield Check(code=MISSING_LINES, detail=f"{side.team} has lines for {len(lines)} players who played")
        return
    if (points := total(lines, "points")) != side.score:
        made = "leave some points blank" if points is None else f"make {points}"
        yield Check(code=POINTS, detail=f"{side.team} scored {side.score}, and its lines {made}")
    for line in lines:
        if problem := _contradiction(line):
            yield Check(code=LINE, detail=f"{side.team}'s player {line.player_id} has {problem}")
    # All-Star games have had other lengths.
    if game.game_type != ALL_STAR:
        yield from _check_minutes(game, side, lines)


def _check_team_line(side: NbaSide, line: NbaTeamStats, lines: Sequence[NbaPlayerLine]) -> Iterator[Check]:
    if (points := points_from_shots(line)) is None:
        yield Check(code=TEAM_TOTALS, detail=f"{side.team}'s line leaves some of its baskets blank")
    elif points != side.score:
        yield Check(code=POINTS, detail=f"{side.team} scored {side.score}, and its team line's shots make {points}")
    if problem := _more_than_possible(line):
        yield Check(code=LINE, detail=f"{side.team}'s line has {problem}")
    unequal = []
    for stat, shortfall in _shortfalls(line, lines).items():
        most = _MOST_OF_THE_TEAMS_OWN if stat in _ALSO_THE_TEAMS_OWN else _SUMMED[stat]
        if not -_SUMMED[stat] <= shortfall <= most:
            unequal.append(stat)
    if unequal:
        yield Check(code=TEAM_TOTALS, detail=f"{side.team}'s players do not add up to its {', '.join(unequal)}")


def _shortfalls(line: NbaTeamStats, lines: Sequence[NbaPlayerLine]) -> dict[str, float]:
    """How far the players fall short of the team, in each stat that both give."""
    found = {}
    for stat in _SUMMED:
        expected, added = getattr(line, _ON_THE_TEAM_LINE.get(stat, stat)), total(lines, stat)
        if expected is not None and added is not None:
            found[stat] = expected - added
    return found


def _more_than_possible(line: NbaStats) -> str | None:
    for part, whole in _AT_MOST:
        some, every = getattr(line, part), getattr(line, whole)
        if some is not None and every is not None and some > every:
            return f"more {part} than {whole}"
    return None


def _contradiction(line: NbaPlayerLine) -> str | None:
    if line.did_not_play and (line.minutes or line.points):
        return "figures, and is said not to have played"
    if (from_shots := points_from_shots(line)) is not None and line.points not in (None, from_shots):
        return f"{line.points} points, and his shots make {from_shots}"
    if line.points is not None and 3 * (line.three_point_field_goals_made or 0) > line.points:
        return "more points in threes than in all"
    offensive, defensive = line.offensive_rebounds, line.defensive_rebounds
    if offensive is not None and defensive is not None and line.rebounds not in (None, offensive + defensive):
        return f"{line.rebounds} rebounds, and {offensive + defensive} at the two ends"
    return _more_than_possible(line)


def _check_minutes(game: NbaGame, side: NbaSide, lines: Sequence[NbaPlayerLine]) -> Iterator[Check]:
    """The only sign of a lost line whose player did not score."""
    if (played := total(lines, "minutes")) is None:
        return
    if side.periods:
        lengths = [max(len(side.periods), QUARTERS)]
    elif game.overtime is False:
        lengths = [QUARTERS]
    else:
        lengths = list(range(QUARTERS + bool(game.overtime), QUARTERS + 8))
    gap = min(abs(played - _ON_THE_FLOOR * minutes_in(periods)) for periods in lengths)
    # Each line is rounded, by half a minute at most.
    if gap > len(lines) / 2:
        yield Check(code=MINUTES, detail=f"{side.team}'s players have {played:g} minutes, which is {gap:g} out")
