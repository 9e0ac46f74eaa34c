"""Whether a result has all its parts, and whether they add up."""

from collections.abc import Iterator, Sequence
from operator import attrgetter

from gridwire_schemas.games import Game, Play, Side
from gridwire_schemas.stats import Stats

_SUMMED = (
    *("completions", "attempts", "passing_yards", "passing_tds", "carries", "rushing_yards", "rushing_tds"),
    *("receptions", "receiving_yards", "receiving_tds", "fg_made", "pat_made"),
)
_POINTS = {
    **dict.fromkeys(("rushing_tds", "receiving_tds", "special_teams_tds", "def_tds", "fumble_recovery_tds"), 6),
    **dict.fromkeys(("rushing_2pt_conversions", "receiving_2pt_conversions", "def_safeties"), 2),
    "fg_made": 3,
    "pat_made": 1,
}
# Some safeties, and a defence's return of a try, are credited to no player.
_UNCREDITED_POINTS = (0, 2, 4)
_MUST_MATCH = (("completions", "receptions"), ("passing_tds", "receiving_tds"))
_USUALLY_MATCH = (("passing_yards", "receiving_yards"), ("passing_2pt_conversions", "receiving_2pt_conversions"))


def total(lines: Sequence[Stats], stat: str) -> int:
    return sum(filter(None, map(attrgetter(stat), lines)))


def failed_checks(game: Game, plays_expected: bool) -> list[str]:
    """Each is a check's name, a colon and what was seen."""
    failed = [check for side in (game.away, game.home) for check in _check_side(game, side)]
    if game.plays:
        failed += _check_plays(game)
    elif plays_expected:
        failed.append("missing_plays: the game has no plays")
    return failed


def warnings(game: Game) -> list[str]:
    return [note for side in (game.away, game.home) for note in _mismatches(game, side, _USUALLY_MATCH)]


def _lines(game: Game, side: Side) -> Sequence[Stats]:
    return [line for line in game.players if line.team == side.team]


def _mismatches(game: Game, side: Side, pairs: Sequence[tuple[str, str]]) -> Iterator[str]:
    lines = _lines(game, side)
    for thrown, caught in pairs:
        if total(lines, thrown) != total(lines, caught):
            yield f"{thrown}: {side.team} has {total(lines, thrown)} {thrown} and {total(lines, caught)} {caught}"


def _check_side(game: Game, side: Side) -> Iterator[str]:
    if side.stats is None:
        yield f"missing_team_line: {side.team} has no team line"
    if not (lines := _lines(game, side)):
        yield f"missing_lines: {side.team} has no player lines"
        return
    yield from _mismatches(game, side, _MUST_MATCH)
    if side.stats and (unequal := [stat for stat in _SUMMED if total(lines, stat) != getattr(side.stats, stat)]):
        yield f"team_totals: {side.team}'s players do not add up to its {', '.join(unequal)}"
    points = sum(worth * total(lines, stat) for stat, worth in _POINTS.items())
    if (side.score or 0) - points not in _UNCREDITED_POINTS:
        yield f"points: {side.team} scored {side.score}, and its lines make {points}"


def _check_plays(game: Game) -> Iterator[str]:
    last = game.plays[-1]
    if absent := sorted({1, 2, 3, 4} - {play.qtr for play in game.plays}):
        yield f"plays_unfinished: quarter {absent[0]} has no plays"
    elif not any(map(_ends_the_game, game.plays[-3:])):
        yield "plays_unfinished: the plays stop before the end of the game"
    elif (last.total_away_score, last.total_home_score) != (game.away.score, game.home.score):
        yield f"plays_score: the plays end at {last.total_away_score}-{last.total_home_score}"


def _ends_the_game(play: Play) -> bool:
    return (play.description or "").upper().startswith(("END GAME", "END OF GAME"))


def periods(plays: Sequence[Play], side: str) -> list[int]:
    """Points by quarter, from the running score."""
    running = {qtr: score for qtr, score in map(attrgetter("qtr", f"total_{side}_score"), plays) if score is not None}
    if not running or list(running) != list(range(1, len(running) + 1)):
        return []
    ends = list(running.values())
    return [end - start for start, end in zip([0, *ends], ends, strict=False)]
