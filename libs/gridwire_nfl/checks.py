"""Whether a result has all its parts, and whether they add up. Every check holds on the real seasons in the tests."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gridwire_core.cells import columns_of, rows_of
from gridwire_core.checks import LEFT_OUT, MISSING_LINES, MISSING_PLAYS, MISSING_TEAM_LINE, POINTS
from gridwire_nfl.parts import CHECKED_STATS, TOUCHDOWNS
from gridwire_nfl.play_agreement import check_yards
from gridwire_nfl.play_checks import check_plays
from gridwire_nfl.totals import Totals
from gridwire_schemas.attestations import Check
from gridwire_schemas.games import Game, Side
from gridwire_schemas.stats import STANDARD_SCORING, Stats
from gridwire_schemas.units import LeftOut

_POINTS = {
    **dict.fromkeys(TOUCHDOWNS, 6),
    **dict.fromkeys(("rushing_2pt_conversions", "receiving_2pt_conversions", "def_safeties"), 2),
    "fg_made": 3,
    "pat_made": 1,
}
# Some safeties, and a defence's return of a try, are credited to no player.
_UNCREDITED_POINTS = (0, 2, 4)
# People pay out on fantasy points, so a result is not complete without what they are made of.
_NEVER_BLANK = tuple(dict.fromkeys((*CHECKED_STATS, *STANDARD_SCORING)))
_KICKS_BY_OUTCOME = (
    "fg_made",
    "fg_missed",
    "fg_blocked",
    "gwfg_",
    "pat_made",
    "pat_missed",
    "pat_blocked",
    "pt_blocked",
)
# How far the players' sum may be from the team's line. A sack or a tackle is sometimes the team's alone.
_SUMMED = {
    **dict.fromkeys(("completions", "attempts", "passing_yards", "passing_tds", "carries", "rushing_yards"), 0),
    **dict.fromkeys(("rushing_tds", "receptions", "receiving_yards", "receiving_tds"), 0),
    **dict.fromkeys(("passing_interceptions", "def_interceptions", "fg_att", "pat_att", "pt_att", "pt_yards"), 0),
    **dict.fromkeys(("sack_fumbles_lost", "rushing_fumbles_lost", "receiving_fumbles_lost", "fumbles_lost_total"), 0),
    **dict.fromkeys(("passing_2pt_conversions", "rushing_2pt_conversions", "receiving_2pt_conversions"), 0),
    **dict.fromkeys(("special_teams_tds", "def_tds", "fumble_recovery_tds", "pt_return_tds"), 0),
    **{stat: 0 for stat in Stats.model_fields if stat.startswith(_KICKS_BY_OUTCOME)},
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
    away, home = _teams(game)
    for team, opponent in ((away, home), (home, away)):
        failed += _check_team(team, opponent)
    if game.game_type != "REG" and game.away.score == game.home.score:
        failed.append(Check(code=POINTS, detail="a playoff game cannot end in a tie"))
    if game.plays:
        failed += check_plays(game, {team.side.team: team.players for team in (away, home)})
    elif plays_expected:
        failed.append(Check(code=MISSING_PLAYS, detail="the game has no plays"))
    return failed


def points_by_lines(game: Game) -> dict[tuple[str, str], float]:
    """Without those that are credited to nobody."""
    points: dict[tuple[str, str], float] = {}
    for team in _teams(game):
        if team.players.lines:
            points["players", team.side.team] = _points(team.players)
        if team.side.stats:
            points["teams", team.side.team] = _points(Totals([team.side.stats]))
    return points


def warnings(game: Game) -> list[Check]:
    """Disagreements between the parts that are too slight, or too common, to hold a game back."""
    found: list[Check] = []
    (away, home), plays = _teams(game), columns_of(game.plays)
    for team in (away, home):
        found += _mismatches(team, _USUALLY_MATCH)
        found += check_yards(plays, team.side.team, team.players, leeway=0)
        if team.side.stats and (unequal := _unequal_sums(team.side.stats, team.players)):
            detail = f"{team.side.team}'s players and its line differ in {', '.join(unequal)}"
            found.append(Check(code="team_totals", detail=detail))
    if game.plays and game.players:
        scored = sum(away.players[stat] + home.players[stat] for stat in TOUCHDOWNS)
        thrown = away.players["passing_interceptions"] + home.players["passing_interceptions"]
        counts = {
            "touchdowns": (plays["touchdown"].count(True), scored),
            "interceptions": (sum(map(all, rows_of(plays, "interception", "down"))), thrown),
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


def _check_team(team: _Team, opponent: _Team) -> Iterator[Check]:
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
        counted = players[tried] + opponent.players[tried] if tried == "targets" else players.knows(tried)
        if counted and any((some or 0) > (of or 0) for some, of in set(rows_of(players.columns, made, tried))):
            yield Check(code="line", detail=f"one of {side.team}'s players has more {made} than {tried}")
    for yards, count in _GAINED_BY:
        if players[yards] and not players[count] and players.knows(count):
            yield Check(code="line", detail=f"{side.team} has {yards} and no {count}")
    points = _points(players)
    if (side.score or 0) - points not in _UNCREDITED_POINTS:
        yield Check(code=POINTS, detail=f"{side.team} scored {side.score}, and its lines make {points}")


def _check_team_line(team: str, line: Stats, players: Totals) -> Iterator[Check]:
    if blank := [stat for stat in _NEVER_BLANK if getattr(line, stat) is None or None in players.columns[stat]]:
        yield Check(code="team_totals", detail=f"{team}'s line or a player's has no {', '.join(blank[:_MOST_NAMED])}")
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
