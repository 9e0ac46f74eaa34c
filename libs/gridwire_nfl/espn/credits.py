"""The stats that official scoring needs and ESPN's box lacks, worked out from the plays.

The box says by id who lost a fumble or returned a kick. A name is believed only where it fits one athlete of the team.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from gridwire_core.feeds.values import Json, dig
from gridwire_nfl.espn import narrative
from gridwire_nfl.espn.names import called, possibly_called
from gridwire_nfl.espn.plays import is_kick, is_touchdown

FUMBLES_LOST = ("sack_fumbles_lost", "rushing_fumbles_lost", "receiving_fumbles_lost")
CONVERSIONS = ("passing_2pt_conversions", "rushing_2pt_conversions", "receiving_2pt_conversions")
_STRIP_SACK = "80"


def add_credits(lines: dict[str, Json], team_id: str, plays: Sequence[Json], scoring: Sequence[Json]) -> set[str]:
    """Add to one team's lines, by player id. Returns the stats that somebody earned and no line was given."""
    _add_fumbles(lines, team_id, plays)
    if not plays:
        return set()
    unplaced = credit_by_name(lines, (*CONVERSIONS, "special_teams_tds"), _scoring_credits(team_id, plays, scoring))
    for line in lines.values():
        # Plain returns are in the box too, by id.
        if returned := (line.get("_kick_return_tds") or 0) + (line.get("_punt_return_tds") or 0):
            line["special_teams_tds"] = max(returned, line["special_teams_tds"] or 0)
    return unplaced


def credit_by_name(lines: dict[str, Json], stats: Sequence[str], named: Sequence[tuple[str, list[str]]]) -> set[str]:
    """Sets these stats in every line, or to null where a name may be that athlete's. Returns those left unplaced."""
    names = {at: line["name"] or "" for at, line in lines.items()}
    earned: Counter[tuple[str, str]] = Counter()
    doubted: set[tuple[str, str]] = set()
    unplaced = set()
    for stat, spellings in named:
        if settled := [found[0] for name in spellings if len(found := called(name, names)) == 1]:
            earned[settled[0], stat] += 1
        else:
            unplaced.add(stat)
            doubted.update((at, stat) for name in spellings for at in possibly_called(name, names))
    for at, line in lines.items():
        for stat in stats:
            line[stat] = None if (at, stat) in doubted else earned[at, stat]
    return unplaced


def scores_of(team_id: str, plays: Iterable[Json], scoring: Sequence[Json]) -> Iterator[tuple[Json, Json | None]]:
    """Those of these scoring plays that are the team's, each with ESPN's summary of it, if it has one."""
    summaries = {str(dig(summary, "id")): summary for summary in scoring}
    for play in plays:
        summary = summaries.get(str(play["id"]))
        if str(dig(summary, "team", "id") or dig(play, "end", "team", "id")) == team_id:
            yield play, summary


def _scoring_credits(team_id: str, plays: Sequence[Json], scoring: Sequence[Json]) -> list[tuple[str, list[str]]]:
    """Each stat that a team's touchdowns earned, with its player's name as each telling of the play has it."""
    found: list[tuple[str, list[str]]] = []
    for play, summary in scores_of(team_id, filter(is_touchdown, plays), scoring):
        tellings = [narrative.what_stood(dig(told, "text")) for told in (summary, play)]
        if is_kick(play):
            found.append(("special_teams_tds", [narrative.scorer(words) for words in tellings]))
        # The full names go first. A short one may fit a teammate, when the box leaves out the player who is meant.
        tried = narrative.conversion(tellings[0]) or narrative.conversion(tellings[1])
        found += [(credit.stat, [credit.name]) for credit in tried if credit.stat]
    return found


def _add_fumbles(lines: dict[str, Json], team_id: str, plays: Sequence[Json]) -> None:
    """The kinds are known only when the plays account for just as many lost fumbles as the box gives a player."""
    fumblers = {at: line["name"] or "" for at, line in lines.items() if line.get("fumbles_lost_total")}
    kinds: dict[str, list[str | None]] = {at: [] for at in lines}
    for play in plays if fumblers else ():
        has_ball = str(dig(play, "start", "team", "id")) == team_id
        lost = narrative.lost_fumbles(narrative.what_stood(play.get("text")))
        for fumble in lost:
            if len(found := called(fumble.name, fumblers)) == 1 and (has_ball or fumble.stat is None):
                kinds[found[0]].append(fumble.stat)
        # The summary of a strip sack that was returned for a touchdown names only the scorer.
        if has_ball and not lost and str(dig(play, "type", "id")) == _STRIP_SACK:
            sacked = [at for at in fumblers if lines[at].get("sacks_suffered")]
            if len(sacked) == 1:
                kinds[sacked[0]].append("sack_fumbles_lost")
    for at, line in lines.items():
        if len(kinds[at]) == line.get("fumbles_lost_total"):
            line.update({stat: kinds[at].count(stat) for stat in FUMBLES_LOST})
        else:
            line.update(dict.fromkeys(FUMBLES_LOST))
