"""Whether a result's plays agree with its lines."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import compress

from gridwire_core.cells import Columns, rows_of
from gridwire_nfl.parts import TOUCHDOWNS
from gridwire_nfl.totals import Totals
from gridwire_schemas.attestations import Check

Teams = Mapping[str, Totals]
"""Each team's players, by its code."""

SCRIMMAGE_PLAYS = frozenset({"pass", "run", "qb_kneel", "qb_spike"})
# A play's yards leave out what is gained after a lateral, which can be most of the field.
_MOST_UNPLAYED_YARDS = 80
# A play's player, and the stats of which his line must have one.
_ROLES = {
    "passer_player_id": ("attempts", "sacks_suffered"),
    "rusher_player_id": ("carries",),
    "receiver_player_id": ("targets", "receptions"),
}
# One quarterback can have most of a game's passes, and his id can change in one file first.
_FEWEST_NAMED_PLAYS, _MOST_UNMATCHED = 10, 0.8
_MOST_MISPLACED_KICKS = 2
# One play may be corrected in the lines first, or be missing from an old season.
_MOST_ODD_TOUCHDOWNS = 1


def check_agreement(plays: Columns, teams: Teams) -> Iterator[Check]:
    if all(players.lines for players in teams.values()):
        yield from _check_players(plays, teams)
        yield from _check_touchdowns(plays, teams)
    for code, players in teams.items():
        yield from check_yards(plays, code, players, _MOST_UNPLAYED_YARDS)


def _check_touchdowns(plays: Columns, teams: Teams) -> Iterator[Check]:
    if set(plays["touchdown"]) == {None}:
        return
    by_lines = {
        player_id: sum(filter(None, scored))
        for players in teams.values()
        for player_id, *scored in rows_of(players.columns, "player_id", *TOUCHDOWNS)
    }
    by_plays = Counter(compress(plays["scorer_player_id"], plays["touchdown"]))
    in_plays, in_lines = by_plays.total(), sum(by_lines.values())
    unearned = sum(max(by_plays[player_id] - scored, 0) for player_id, scored in by_lines.items())
    # One player's id can change in one file first, however often he scores.
    strangers = by_plays.keys() - by_lines.keys() - {None}
    if abs(in_plays - in_lines) > _MOST_ODD_TOUCHDOWNS:
        yield Check(code="plays_touchdowns", detail=f"the plays have {in_plays} touchdowns, and the lines {in_lines}")
    elif unearned > _MOST_ODD_TOUCHDOWNS:
        yield Check(code="plays_touchdowns", detail=f"{unearned} touchdowns are not in their scorers' lines")
    elif len(strangers) > 1:
        yield Check(code="plays_touchdowns", detail=f"{len(strangers)} of the touchdowns' scorers have no line")


def _check_players(plays: Columns, teams: Teams) -> Iterator[Check]:
    # How many of the players that plays name have such a stat and how many do not, by column and by team.
    matches: dict[str, Counter[bool]] = defaultdict(Counter)
    team_of = {player_id: code for code, players in teams.items() for player_id in players.columns["player_id"]}
    for_the_opponent, impostors = 0, []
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
            # In a season without targets, a receiver who caught nothing has no stat.
            if count >= _FEWEST_NAMED_PLAYS and "targets" not in stats and (team, player_id) not in able:
                impostors += [f"{player_id} {count} times as {column}"] if player_id in team_of else []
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
    if impostors:
        yield Check(code="plays_players", detail=f"the plays name {impostors[0]}, and his line has no such stat")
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
