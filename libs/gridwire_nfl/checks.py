"""Whether a result has all its parts, and whether they add up. Every check holds on the real seasons in the tests."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from operator import attrgetter

from gridwire_core.checks import (
    LEFT_OUT,
    MISSING_LINES,
    MISSING_PLAYS,
    MISSING_TEAM_LINE,
    PLAYS_SCORE,
    PLAYS_UNFINISHED,
    POINTS,
)
from gridwire_nfl.parts import CHECKED_STATS, TOUCHDOWNS
from gridwire_nfl.totals import Totals
from gridwire_schemas.attestations import Check, Score
from gridwire_schemas.games import Game, Play, Side
from gridwire_schemas.stats import Stats
from gridwire_schemas.units import LeftOut

_POINTS = {
    **dict.fromkeys(TOUCHDOWNS, 6),
    **dict.fromkeys(("rushing_2pt_conversions", "receiving_2pt_conversions", "def_safeties"), 2),
    "fg_made": 3,
    "pat_made": 1,
}
# Some safeties, and a defence's return of a try, are credited to no player.
_UNCREDITED_POINTS = (0, 2, 4)
# How far the players' sum may be from the team's line. A sack or a tackle is sometimes the team's alone.
_SUMMED = {
    **dict.fromkeys(("completions", "attempts", "passing_yards", "passing_tds", "carries", "rushing_yards"), 0),
    **dict.fromkeys(("rushing_tds", "receptions", "receiving_yards", "receiving_tds", "fg_made", "pat_made"), 0),
    **dict.fromkeys(("passing_interceptions", "def_interceptions", "fg_att", "pat_att", "pt_att", "pt_yards"), 0),
    **dict.fromkeys(("sack_fumbles_lost", "rushing_fumbles_lost", "receiving_fumbles_lost", "fumbles_lost_total"), 0),
    **dict.fromkeys(("passing_2pt_conversions", "rushing_2pt_conversions", "receiving_2pt_conversions"), 0),
    **dict.fromkeys(("special_teams_tds", "def_tds", "fumble_recovery_tds"), 0),
    **dict.fromkeys(("def_sacks", "sacks_suffered", "def_fumbles_forced", "fumble_recovery_opp", "targets"), 2),
    "def_tackles_combined": 5,
}
# Upstream counts these otherwise for a team than for its players.
_NEVER_SUMMED = frozenset({"receiving_air_yards", "penalties", "penalty_yards", "def_safeties", "fg_long", "pt_long"})
_USUALLY_SUMMED = [stat for stat in Stats.model_fields if stat not in _NEVER_SUMMED]
_MUST_MATCH = (("completions", "receptions"), ("passing_tds", "receiving_tds"))
_USUALLY_MATCH = (("passing_yards", "receiving_yards"), ("passing_2pt_conversions", "receiving_2pt_conversions"))
_AT_MOST = (("completions", "attempts"), ("receptions", "targets"), ("fg_made", "fg_att"), ("pat_made", "pat_att"))
_GAINED_BY = (("passing_yards", "completions"), ("rushing_yards", "carries"))
# A lateral after a catch is counted as rushing or receiving on one side alone.
_MOST_UNCAUGHT_YARDS = 40
# A sack that the offence suffers is now and then credited to no defender.
_MOST_UNCREDITED_SACKS = 3
_MOST_MISSING_SNAPS = 3
# Either is enough to know a snap again. A penalty can bring the same down and spot back, but not at the same time.
_SNAP_BY_CLOCK = attrgetter("qtr", "clock", "down", "ydstogo", "yardline_100", "yards_gained")
_SNAP_BY_WORDS = attrgetter("drive", "down", "ydstogo", "yardline_100", "description")
# A kick or a penalty can come twice from one spot with the clock stopped, but not in the same words.
_WHOLE_PLAY = attrgetter("qtr", "clock", "yardline_100", "description", "total_away_score", "total_home_score")
# A team has the ball twice running after half time, a return for a touchdown, or a kick that it recovers.
_MOST_DRIVES_IN_A_ROW = 8
SCRIMMAGE_PLAYS = frozenset({"pass", "run", "qb_kneel", "qb_spike"})
# A play's yards leave out what is gained after a lateral, which can be most of the field.
_MOST_UNPLAYED_YARDS = 80
# Without one of these, the plays would pass a check that could not be made.
_CHECKED_PLAY_COLUMNS = ("drive", "down", "play_type", "yards_gained")
# A play's player, and the stats of which his line must have one.
_ROLES = {
    "passer_player_id": ("attempts", "sacks_suffered"),
    "rusher_player_id": ("carries",),
    "receiver_player_id": ("targets", "receptions"),
}
# One quarterback can have most of a game's passes, and his id can change in one file first.
_FEWEST_NAMED_PLAYS, _MOST_UNMATCHED = 10, 0.8
_MOST_NAMED = 5


@dataclass(frozen=True)
class _Team:
    side: Side
    players: Totals

    def figure(self, stat: str) -> float | None:
        """The team's, or its players' where its line leaves that blank."""
        if self.side.stats is None:
            return None
        given: float | None = getattr(self.side.stats, stat)
        return self.players[stat] if given is None and self.players.knows(stat) else given


def failed_checks(game: Game, plays_expected: bool, left_out: Sequence[LeftOut] = ()) -> list[Check]:
    failed = [Check(code=LEFT_OUT, detail=row.detail) for row in left_out[:_MOST_NAMED]]
    if len(left_out) > _MOST_NAMED:
        failed.append(Check(code=LEFT_OUT, detail=f"and {len(left_out) - _MOST_NAMED} more"))
    (away, home), everyone = _teams(game), Totals(game.players)
    for team, opponent in ((away, home), (home, away)):
        failed += _check_team(team, opponent, everyone)
    if game.game_type != "REG" and game.away.score == game.home.score:
        failed.append(Check(code=POINTS, detail="a playoff game cannot end in a tie"))
    if game.plays:
        failed += _check_plays(game, (away, home), everyone)
    elif plays_expected:
        failed.append(Check(code=MISSING_PLAYS, detail="the game has no plays"))
    return failed


def score_by_lines(game: Game) -> Score | None:
    """Without the points that are credited to nobody."""
    away, home = (team.players for team in _teams(game))
    return Score(away=_points(away), home=_points(home)) if away.lines and home.lines else None


def warnings(game: Game) -> list[Check]:
    """Disagreements between the parts that are too slight, or too common, to hold a game back."""
    found: list[Check] = []
    for team in _teams(game):
        found += _mismatches(team, _USUALLY_MATCH)
        found += _check_yards(game, team, leeway=0)
        if team.side.stats and (unequal := _unequal_sums(team.side.stats, team.players)):
            detail = f"{team.side.team}'s players and its line differ in {', '.join(unequal)}"
            found.append(Check(code="team_totals", detail=detail))
    if game.plays and game.players:
        everyone = Totals(game.players)
        counts = {
            "touchdowns": (sum(bool(play.touchdown) for play in game.plays), sum(everyone[s] for s in TOUCHDOWNS)),
            "interceptions": (
                sum(bool(play.interception and play.down) for play in game.plays),
                everyone["passing_interceptions"],
            ),
        }
        for code, (in_plays, in_lines) in counts.items():
            if in_plays != in_lines:
                found.append(Check(code=code, detail=f"the plays have {in_plays}, and the lines {in_lines:g}"))
    return found


def _teams(game: Game) -> list[_Team]:
    sides = (game.away, game.home)
    return [_Team(side, Totals([line for line in game.players if line.team == side.team])) for side in sides]


def _points(players: Totals) -> int:
    return round(sum(worth * players[stat] for stat, worth in _POINTS.items()))


def _unequal_sums(line: Stats, players: Totals) -> list[str]:
    given = vars(line)
    return [stat for stat in _USUALLY_SUMMED if given[stat] not in (None, players[stat]) and players.knows(stat)]


def _mismatches(team: _Team, pairs: Sequence[tuple[str, str]]) -> Iterator[Check]:
    players = team.players
    for thrown, caught in pairs:
        if players[thrown] != players[caught]:
            detail = f"{team.side.team} has {players[thrown]} {thrown} and {players[caught]} {caught}"
            yield Check(code=thrown, detail=detail)


def _check_team(team: _Team, opponent: _Team, everyone: Totals) -> Iterator[Check]:
    side, players = team.side, team.players
    if side.stats is None:
        yield Check(code=MISSING_TEAM_LINE, detail=f"{side.team} has no team line")
    if not players.lines:
        yield Check(code=MISSING_LINES, detail=f"{side.team} has no player lines")
        return
    yield from _mismatches(team, _MUST_MATCH)
    if abs(players["passing_yards"] - players["receiving_yards"]) > _MOST_UNCAUGHT_YARDS:
        yield from _mismatches(team, [("passing_yards", "receiving_yards")])
    if side.stats:
        yield from _check_team_line(side.team, side.stats, players)
    yield from _check_against_opponent(team, opponent)
    for made, tried in _AT_MOST:
        # Some seasons have no targets, which upstream writes as zeros.
        counted = everyone[tried] if tried == "targets" else players.knows(tried)
        if counted and any((getattr(line, made) or 0) > (getattr(line, tried) or 0) for line in players.lines):
            yield Check(code="line", detail=f"one of {side.team}'s players has more {made} than {tried}")
    for yards, count in _GAINED_BY:
        if players[yards] and not players[count] and players.knows(count):
            yield Check(code="line", detail=f"{side.team} has {yards} and no {count}")
    points = _points(players)
    if (side.score or 0) - points not in _UNCREDITED_POINTS:
        yield Check(code=POINTS, detail=f"{side.team} scored {side.score}, and its lines make {points}")


def _check_team_line(team: str, line: Stats, players: Totals) -> Iterator[Check]:
    if blank := [stat for stat in CHECKED_STATS if getattr(line, stat) is None or not players.knows(stat)]:
        yield Check(
            code="team_totals", detail=f"{team}'s line or its players' have no {', '.join(blank[:_MOST_NAMED])}"
        )
    unequal = [
        stat
        for stat, leeway in _SUMMED.items()
        if (expected := getattr(line, stat)) is not None
        if abs(players[stat] - expected) > leeway and players.knows(stat)
    ]
    if unequal:
        yield Check(code="team_totals", detail=f"{team}'s players do not add up to its {', '.join(unequal)}")


def _check_against_opponent(team: _Team, opponent: _Team) -> Iterator[Check]:
    code = team.side.team
    thrown, caught = team.figure("passing_interceptions"), opponent.figure("def_interceptions")
    if thrown is not None and caught is not None and thrown != caught:
        yield Check(code="interceptions", detail=f"{code} threw {thrown:g}, and its opponent caught {caught:g}")
    suffered, made = team.figure("sacks_suffered"), opponent.figure("def_sacks")
    if suffered is not None and made is not None and abs(suffered - made) > _MOST_UNCREDITED_SACKS:
        yield Check(code="sacks", detail=f"{code} suffered {suffered:g}, and its opponent made {made:g}")


def _check_plays(game: Game, teams: Sequence[_Team], everyone: Totals) -> Iterator[Check]:
    last, is_ended = game.plays[-1], any(map(_ends_the_game, game.plays[-3:]))
    if is_ended and (last.total_away_score, last.total_home_score) != (game.away.score, game.home.score):
        yield Check(code=PLAYS_SCORE, detail=f"the plays end at {last.total_away_score}-{last.total_home_score}")
    elif absent := sorted({1, 2, 3, 4} - {play.qtr for play in game.plays}):
        yield Check(code=PLAYS_UNFINISHED, detail=f"quarter {absent[0]} has no plays")
    elif not is_ended:
        yield Check(code=PLAYS_UNFINISHED, detail="the plays stop before the end of the game")
    elif gap := _gap_in_plays(game, everyone):
        yield Check(code=PLAYS_UNFINISHED, detail=gap)
    elif repeated := _repeated_snaps(game):
        yield Check(code="plays_repeated", detail=f"{repeated} of the plays come again under another id")
    elif (again := sum(one.team == after.team for one, after in pairwise(game.drives))) > _MOST_DRIVES_IN_A_ROW:
        yield Check(code="plays_drives", detail=f"{again} of the drives follow one of the same team")
    else:
        yield from _check_players(game, teams)
        for team in teams:
            yield from _check_yards(game, team, _MOST_UNPLAYED_YARDS)


def _check_players(game: Game, teams: Sequence[_Team]) -> Iterator[Check]:
    if not all(team.players.lines for team in teams):
        return
    # Whether each player that a play names has such a stat, under his column and under his team.
    matches: dict[str, list[bool]] = defaultdict(list)
    for column, stats in _ROLES.items():
        able = {(line.team, line.player_id) for line in game.players for stat in stats if getattr(line, stat)}
        for team, player_id in map(attrgetter("posteam", column), game.plays):
            if player_id:
                matches[f"as {column}"].append((team, player_id) in able)
                matches[f"for {team}"].append((team, player_id) in able)
    for group, found in matches.items():
        if len(found) >= _FEWEST_NAMED_PLAYS and found.count(False) > _MOST_UNMATCHED * len(found):
            detail = f"most of those whom the plays name {group} have no such stat in their team's lines"
            yield Check(code="plays_players", detail=detail)


def _check_yards(game: Game, team: _Team, leeway: int) -> Iterator[Check]:
    code, players = team.side.team, team.players
    if not (players.lines and game.plays):
        return
    in_plays = sum(
        play.yards_gained or 0
        for play in game.plays
        if play.posteam == code and play.play_type in SCRIMMAGE_PLAYS and play.down is not None
    )
    # Upstream has written a sack's yards with either sign.
    in_lines = players["passing_yards"] + players["rushing_yards"] - abs(players["sack_yards_lost"])
    if abs(in_plays - in_lines) > leeway:
        detail = f"{code} gains {in_plays} yards in the plays, and {in_lines:g} in the lines"
        yield Check(code="plays_yards", detail=detail)


def _gap_in_plays(game: Game, players: Totals) -> str | None:
    for column in _CHECKED_PLAY_COLUMNS:
        if not (given := sum(getattr(play, column) is not None for play in game.plays)):
            return f"no play has its {column}"
        if given < len(game.plays) / 2:
            return f"only {given} plays have their {column}"
    drives = {play.drive for play in game.plays if play.drive}
    expected = {*range(1, max(drives, default=0)), *(drive.drive for drive in game.drives)}
    if absent := sorted(expected - drives):
        return f"drive {absent[0]} has no plays"
    snaps = sum(play.down is not None for play in game.plays if play.play_type != "no_play")
    by_drives = sum(drive.play_count or 0 for drive in game.drives)
    by_lines = sum(players[stat] for stat in ("attempts", "carries", "sacks_suffered", "fg_att", "pt_att"))
    # The drives and the lines each count the snaps in their own way, so both must say that some are missing.
    if snaps and min(by_drives, by_lines) - snaps > _MOST_MISSING_SNAPS:
        return f"there are {snaps} snaps, and the lines count {by_lines}"
    return None


def _repeated_snaps(game: Game) -> int:
    snaps = [play for play in game.plays if play.play_type not in (None, "no_play") and play.down and play.yardline_100]
    # Such as a two-point try. Without a down and a spot, only the clock tells it from another.
    unplaced = [
        play for play in game.plays if play.play_type in ("run", "pass") and not (play.down and play.yardline_100)
    ]
    by_clock = [_SNAP_BY_CLOCK(play) for play in (*snaps, *unplaced) if play.clock]
    by_words = [_SNAP_BY_WORDS(play) for play in snaps if play.description]
    whole = [_WHOLE_PLAY(play) for play in game.plays if play.posteam and play.clock and play.description]
    return max(len(marks) - len(set(marks)) for marks in (by_clock, by_words, whole))


def _ends_the_game(play: Play) -> bool:
    return (play.description or "").upper().startswith(("END GAME", "END OF GAME"))
