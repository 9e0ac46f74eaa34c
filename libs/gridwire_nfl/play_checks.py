"""Whether a result's plays are whole, and in order."""

from collections.abc import Iterator
from itertools import pairwise

from gridwire_core.cells import Columns, columns_of, rows_of
from gridwire_core.checks import PLAYS_SCORE, PLAYS_UNFINISHED
from gridwire_nfl.periods import quarter_ended_by
from gridwire_nfl.play_agreement import Teams, check_agreement
from gridwire_schemas.attestations import Check
from gridwire_schemas.games import Game, Play

_SNAP_STATS = ("attempts", "carries", "sacks_suffered", "fg_att", "pt_att")
# In the 570 games of 2024 and 2025, the lines never count more than one snap that the plays lack.
_MOST_MISSING_SNAPS = 3
# Either is enough to know a snap again. A penalty can bring the same down and spot back, but not at the same time.
_SNAP_BY_CLOCK = ("qtr", "clock", "down", "ydstogo", "yardline_100", "yards_gained")
_SNAP_BY_WORDS = ("drive", "down", "ydstogo", "yardline_100", "description")
# A kick or a penalty can come twice from one spot with the clock stopped, but not in the same words.
_WHOLE_PLAY = ("qtr", "clock", "yardline_100", "description", "total_away_score", "total_home_score")
# A team has the ball twice running after half time, a return for a touchdown, or a kick that it recovers.
_MOST_DRIVES_IN_A_ROW = 8
_MOST_OUT_OF_ORDER = 3
# Without one of these, the plays would pass a check that could not be made.
_CHECKED_PLAY_COLUMNS = ("drive", "down", "play_type", "yards_gained")


def check_plays(game: Game, teams: Teams) -> Iterator[Check]:
    plays, last = columns_of(game.plays), game.plays[-1]
    is_ended = any(map(_ends_the_game, game.plays[-3:]))
    if is_ended and (last.total_away_score, last.total_home_score) != (game.away.score, game.home.score):
        yield Check(code=PLAYS_SCORE, detail=f"the plays end at {last.total_away_score}-{last.total_home_score}")
    elif absent := sorted({1, 2, 3, 4}.difference(plays["qtr"])):
        yield Check(code=PLAYS_UNFINISHED, detail=f"quarter {absent[0]} has no plays")
    elif not is_ended:
        yield Check(code=PLAYS_UNFINISHED, detail="the plays stop before the end of the game")
    elif gap := _gap_in_plays(game, plays, teams):
        yield Check(code=PLAYS_UNFINISHED, detail=gap)
    elif repeated := _repeated_snaps(plays):
        yield Check(code="plays_repeated", detail=f"{repeated} of the plays come again under another id")
    elif (again := sum(one.team == after.team for one, after in pairwise(game.drives))) > _MOST_DRIVES_IN_A_ROW:
        yield Check(code="plays_drives", detail=f"{again} of the drives follow one of the same team")
    elif disorder := _disorder(plays):
        yield Check(code="plays_order", detail=disorder)
    else:
        yield from check_agreement(plays, teams)


def _disorder(plays: Columns) -> str | None:
    """Of the snaps alone, since a timeout's row may stand a little early or late."""
    drives = [drive for drive, down in rows_of(plays, "drive", "down") if drive and down]
    if (steps_back := sum(after < drive for drive, after in pairwise(drives))) > _MOST_OUT_OF_ORDER:
        return f"the drives' numbers step back {steps_back} times"
    quarters: list[int] = []
    endings: list[tuple[int, int]] = []
    for qtr, down, words in rows_of(plays, "qtr", "down", "description"):
        if ended := quarter_ended_by(words):
            endings.append((ended, len(quarters)))
        elif qtr and down:
            quarters.append(qtr)
    for ended, count in endings:
        misplaced = sum(qtr > ended for qtr in quarters[:count]) + sum(qtr <= ended for qtr in quarters[count:])
        if misplaced > _MOST_OUT_OF_ORDER:
            return f"{misplaced} snaps are on the wrong side of the end of quarter {ended}"
    return None


def _gap_in_plays(game: Game, plays: Columns, teams: Teams) -> str | None:
    for column in _CHECKED_PLAY_COLUMNS:
        if not (given := len(game.plays) - plays[column].count(None)):
            return f"no play has its {column}"
        if given < len(game.plays) / 2:
            return f"only {given} plays have their {column}"
    drives = set(filter(None, plays["drive"]))
    expected = {*range(1, max(drives, default=0)), *(drive.drive for drive in game.drives)}
    if absent := sorted(expected - drives):
        return f"drive {absent[0]} has no plays"
    snaps = sum(down is not None and kind != "no_play" for kind, down in rows_of(plays, "play_type", "down"))
    by_lines = sum(players[stat] for players in teams.values() for stat in _SNAP_STATS)
    if snaps and by_lines - snaps > _MOST_MISSING_SNAPS:
        return f"there are {snaps} snaps, and the lines count {by_lines}"
    return None


def _repeated_snaps(plays: Columns) -> int:
    by_clock, by_words, whole = [], [], []
    marks = (rows_of(plays, *columns) for columns in (_SNAP_BY_CLOCK, _SNAP_BY_WORDS, _WHOLE_PLAY))
    given = rows_of(plays, "play_type", "posteam", "down", "yardline_100", "clock", "description")
    for (kind, team, down, spot, clock, words), its_clock, its_words, it in zip(given, *marks, strict=True):
        is_snap = kind not in (None, "no_play") and down and spot
        # A two-point try has no down, and only the clock tells it from another.
        if clock and (is_snap or kind in ("run", "pass")):
            by_clock.append(its_clock)
        if words and is_snap:
            by_words.append(its_words)
        if team and clock and words:
            whole.append(it)
    return max(len(found) - len(set(found)) for found in (by_clock, by_words, whole))


def _ends_the_game(play: Play) -> bool:
    return (play.description or "").upper().startswith(("END GAME", "END OF GAME"))
