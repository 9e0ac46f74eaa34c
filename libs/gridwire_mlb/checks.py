"""Whether a result has all its parts, and whether they add up. Every check holds on the real finals in the tests."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gridwire_core.checks import LEFT_OUT, MISSING_LINES, MISSING_PLAYS, MISSING_TEAM_LINE, PLAYS_SCORE, POINTS
from gridwire_schemas.attestations import Check, Score
from gridwire_schemas.base import Model
from gridwire_schemas.leagues import POSTSEASON, REGULAR
from gridwire_schemas.mlb import MlbBatting, MlbBattingLine, MlbGame, MlbPitchingLine, MlbSide, MlbTeamStats
from gridwire_schemas.units import LeftOut

INNINGS = 9

# What a team's batters did, and the name of the same thing in the lines of the pitchers who faced them.
_ALLOWED = {
    "hits": "hits",
    "home_runs": "home_runs",
    "walks": "walks",
    "strikeouts": "strikeouts",
    "plate_appearances": "batters_faced",
}
# The checks rest on these, so every line must fill them.
_CHECKED_BATTING = ("runs", "at_bats", *_ALLOWED)
_CHECKED_PITCHING = ("runs", "outs", *_ALLOWED.values())
_BATTER_AT_MOST = (("hits", "at_bats"), ("at_bats", "plate_appearances"), ("home_runs", "hits"))
_PITCHER_AT_MOST = (("earned_runs", "runs"), ("home_runs", "hits"), ("strikes", "pitches"))
_MOST_NAMED = 5


@dataclass(frozen=True)
class _Offence:
    """A side at bat, and the pitchers whom it faced."""

    side: MlbSide
    batters: list[MlbBattingLine]
    opponent: str
    pitchers: list[MlbPitchingLine]


def total(lines: Sequence[Model], stat: str) -> int | None:
    """None if any part of it is unknown."""
    values = [getattr(line, stat) for line in lines]
    return None if None in values else sum(values)


def failed_checks(game: MlbGame, plays_expected: bool, left_out: Sequence[LeftOut] = ()) -> list[Check]:
    failed = [Check(code=LEFT_OUT, detail=row.detail) for row in left_out[:_MOST_NAMED]]
    if len(left_out) > _MOST_NAMED:
        failed.append(Check(code=LEFT_OUT, detail=f"and {len(left_out) - _MOST_NAMED} more"))
    for offence in _offences(game):
        failed += _check_offence(offence)
        if _went_the_distance(game):
            failed += _check_runners(offence)
    if game.game_type == POSTSEASON and game.away.score == game.home.score:
        failed.append(Check(code=POINTS, detail="a postseason game cannot end in a tie"))
    if game.plays:
        failed += _check_plays(game)
    elif plays_expected:
        failed.append(Check(code=MISSING_PLAYS, detail="the game has no plays"))
    return failed


def warnings(game: MlbGame) -> list[Check]:
    """Disagreements that are too slight, or too little measured, to hold a game back."""
    found: list[Check] = []
    for offence in _offences(game):
        if offence.side.stats and offence.batters:
            others = [stat for stat in MlbBatting.model_fields if stat not in _CHECKED_BATTING]
            found += _check_sums(offence, offence.side.stats, others)
        if not _went_the_distance(game):
            found += _check_runners(offence)
    return found


def points_by_lines(game: MlbGame) -> dict[tuple[str, str], float]:
    runs = {}
    for offence in _offences(game):
        side = offence.side
        runs["batting", side.team] = total(offence.batters, "runs") if offence.batters else None
        runs["teams", side.team] = side.stats.runs if side.stats else None
    return {source: scored for source, scored in runs.items() if scored is not None}


def score_by_plays(game: MlbGame) -> Score | None:
    if not game.plays:
        return None
    away, home = game.plays[-1].away_score, game.plays[-1].home_score
    return None if away is None or home is None else Score(away=away, home=home)


def _offences(game: MlbGame) -> Iterator[_Offence]:
    for side, opponent in ((game.away, game.home.team), (game.home, game.away.team)):
        batters = [line for line in game.batting if line.team == side.team]
        yield _Offence(side, batters, opponent, [line for line in game.pitching if line.team == opponent])


def _went_the_distance(game: MlbGame) -> bool:
    """A game that is called can stop in mid-inning, and in spring training an inning can end with outs to spare."""
    decided = game.away.score != game.home.score
    return game.game_type in (REGULAR, POSTSEASON) and decided and len(game.away.periods) >= INNINGS


def _check_offence(offence: _Offence) -> Iterator[Check]:
    side, team = offence.side, offence.side.team
    if side.stats is None:
        yield Check(code=MISSING_TEAM_LINE, detail=f"{team} has no team line")
    if not offence.batters:
        yield Check(code=MISSING_LINES, detail=f"{team} has no batting lines")
    if not offence.pitchers:
        yield Check(code=MISSING_LINES, detail=f"{offence.opponent} has no pitching lines")
    if side.stats is None or not offence.batters or not offence.pitchers:
        return
    blank = {stat for stat in _CHECKED_BATTING if total([side.stats, *offence.batters], stat) is None}
    blank |= {stat for stat in _CHECKED_PITCHING if total(offence.pitchers, stat) is None}
    if blank:
        yield Check(code="blank_stats", detail=f"the lines of {team}'s innings lack {', '.join(sorted(blank))}")
        return
    yield from _check_runs(offence)
    yield from _check_sums(offence, side.stats, _CHECKED_BATTING)
    for stat, allowed in _ALLOWED.items():
        made, given = total(offence.batters, stat), total(offence.pitchers, allowed)
        if made != given:
            yield Check(code="allowed", detail=f"{team} has {made} {stat}, and {offence.opponent} allowed {given}")
    yield from _check_lines(offence.batters, _BATTER_AT_MOST)
    yield from _check_lines(offence.pitchers, _PITCHER_AT_MOST)


def _check_runs(offence: _Offence) -> Iterator[Check]:
    side = offence.side
    tellings = {
        "its innings": sum(side.periods),
        "its batters": total(offence.batters, "runs"),
        f"{offence.opponent}'s pitchers": total(offence.pitchers, "runs"),
    }
    for teller, runs in tellings.items():
        if runs != side.score:
            yield Check(code=POINTS, detail=f"{side.team} scored {side.score}, and {teller} have {runs}")


def _check_sums(offence: _Offence, line: MlbTeamStats, stats: Sequence[str]) -> Iterator[Check]:
    pairs = {stat: (total(offence.batters, stat), getattr(line, stat)) for stat in stats}
    if unequal := [stat for stat, (added, given) in pairs.items() if None not in (added, given) and added != given]:
        detail = f"{offence.side.team}'s batters and its line differ in {', '.join(unequal)}"
        yield Check(code="team_totals", detail=detail)


def _check_lines(
    lines: Sequence[MlbBattingLine | MlbPitchingLine], at_most: Sequence[tuple[str, str]]
) -> Iterator[Check]:
    for line in lines:
        for lesser, greater in at_most:
            some, of = getattr(line, lesser), getattr(line, greater)
            if some is not None and of is not None and some > of:
                yield Check(code="impossible_line", detail=f"{line.line_id} has {some} {lesser} and {of} {greater}")


def _check_runners(offence: _Offence) -> Iterator[Check]:
    """The scorer's proof of a box score: whoever came up scored, was left on base or was put out."""
    line, outs = offence.side.stats, total(offence.pitchers, "outs")
    if line is None or not offence.pitchers or outs is None:
        return
    if line.plate_appearances is None or line.runners_placed is None or line.runs is None or line.left_on_base is None:
        return
    came_up, accounted = line.plate_appearances + line.runners_placed, line.runs + line.left_on_base + outs
    if came_up != accounted:
        detail = f"{offence.side.team} sent up {came_up}, and {accounted} scored, were left on base or were put out"
        yield Check(code="runners", detail=detail)


def _check_plays(game: MlbGame) -> Iterator[Check]:
    plays = game.plays
    if [play.sequence for play in plays] != list(range(1, len(plays) + 1)):
        yield Check(code="plays", detail="the plays skip a number")
    must_be_complete = plays if _went_the_distance(game) else plays[:-1]
    if unfinished := [play.sequence for play in must_be_complete if not play.complete]:
        yield Check(code="plays", detail=f"play {unfinished[0]} is not complete")
    appearances = total(game.batting, "plate_appearances")
    if appearances is not None and len(plays) < appearances:
        yield Check(code="plays", detail=f"there are {len(plays)} plays for {appearances} plate appearances")
    if (plays[-1].away_score, plays[-1].home_score) != (game.away.score, game.home.score):
        reached = score_by_plays(game) or "no score"
        yield Check(code=PLAYS_SCORE, detail=f"the plays end at {reached}, not {game.away.score}-{game.home.score}")
