"""Whether a result's plays are whole, and agree with its lines."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import compress, pairwise

from gridwire_core.cells import Columns, columns_of, rows_of
from gridwire_core.checks import PLAYS_SCORE, PLAYS_UNFINISHED
from gridwire_nfl.totals import Totals
from gridwire_schemas.attestations import Check
from gridwire_schemas.games import Game, Play

Teams = Mapping[str, Totals]
"""Each team's players, by its code."""

_SNAP_STATS = ("attempts", "carries", "sacks_suffered", "fg_att", "pt_att")
_MOST_MISSING_SNAPS = 3
# Either is enough to know a snap again. A penalty can bring the same down and spot back, but not at the same time.
_SNAP_BY_CLOCK = ("qtr", "clock", "down", "ydstogo", "yardline_100", "yards_gained")
_SNAP_BY_WORDS = ("drive", "down", "ydstogo", "yardline_100", "description")
# A kick or a penalty can come twice from one spot with the clock stopped, but not in the same words.
_WHOLE_PLAY = ("qtr", "clock", "yardline_100", "description", "total_away_score", "total_home_score")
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
_MOST_MISPLACED_KICKS = 2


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
    else:
        yield from _check_players(plays, teams)
        for code, players in teams.items():
            yield from check_yards(plays, code, players, _MOST_UNPLAYED_YARDS)


def _check_players(plays: Columns, teams: Teams) -> Iterator[Check]:
    if not all(players.lines for players in teams.values()):
        return
    # How many of the players that plays name have such a stat and how many do not, by column and by team.
    matches: dict[str, Counter[bool]] = defaultdict(Counter)
    team_of = {player_id: code for code, players in teams.items() for player_id in players.columns["player_id"]}
    for_the_opponent = 0
    for column, stats in _ROLES.items():
        able = {
            (code, player_id)
            for code, players in teams.items()
            for stat in stats
            for player_id in compress(players.columns["player_id"], players.columns[stat])
        }
        for (team, player_id), count in Counter(compress(rows_of(plays, "posteam", column), plays[column])).items():
            matches[f"as {column}"][(team, player_id) in able] += count
            matches[f"for {team}"][(team, player_id) in able] += count
            for_the_opponent += count if team in teams and team_of.get(player_id, team) != team else 0
    kicks_for_the_opponent = sum(
        team in teams and team_of.get(scorer, team) != team
        for team, touchdown, scorer in rows_of(plays, "posteam", "touchdown", "scorer_player_id")
        if scorer and not touchdown
    )
    if kicks_for_the_opponent > _MOST_MISPLACED_KICKS:
        yield Check(code="plays_players", detail=f"{kicks_for_the_opponent} kicks are made by the other team's player")
        return
    if for_the_opponent >= _FEWEST_NAMED_PLAYS:
        yield Check(code="plays_players", detail=f"{for_the_opponent} times, a play names a player of the other team")
        return
    for group, found in matches.items():
        if found.total() >= _FEWEST_NAMED_PLAYS and found[False] > _MOST_UNMATCHED * found.total():
            detail = f"most of those whom the plays name {group} have no such stat in their team's lines"
            yield Check(code="plays_players", detail=detail)


def check_yards(plays: Columns, code: str, players: Totals, leeway: int) -> Iterator[Check]:
    if not (players.lines and plays["posteam"]):
        return
    in_plays = sum(
        yards
        for team, kind, down, yards in rows_of(plays, "posteam", "play_type", "down", "yards_gained")
        if yards and team == code and kind in SCRIMMAGE_PLAYS and down is not None
    )
    # Upstream has written a sack's yards with either sign.
    in_lines = players["passing_yards"] + players["rushing_yards"] - abs(players["sack_yards_lost"])
    if abs(in_plays - in_lines) > leeway:
        detail = f"{code} gains {in_plays} yards in the plays, and {in_lines:g} in the lines"
        yield Check(code="plays_yards", detail=detail)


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
    by_drives = sum(drive.play_count or 0 for drive in game.drives)
    by_lines = sum(players[stat] for players in teams.values() for stat in _SNAP_STATS)
    # The drives and the lines each count the snaps in their own way, so both must say that some are missing.
    if snaps and min(by_drives, by_lines) - snaps > _MOST_MISSING_SNAPS:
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
