"""Forced and recovered fumbles, their touchdowns, and safeties. ESPN's box has only each player's recoveries in all."""

import re
from collections import Counter
from collections.abc import Sequence

from gridwire_core.feeds.values import Json, dig
from gridwire_nfl.espn import narrative
from gridwire_nfl.espn.credits import credit_by_name, scores_of
from gridwire_nfl.espn.names import called
from gridwire_nfl.espn.narrative import SHORT_NAME
from gridwire_nfl.espn.plays import is_kick, is_touchdown
from gridwire_nfl.teams import franchise

_RECOVERY = re.compile(rf"RECOVERED by ([A-Z]{{2,3}})-({SHORT_NAME})")
_FORCED = re.compile(rf"FUMBLES \(({SHORT_NAME})")
_SUMMED_UP_RETURN = re.compile(r"(.+?) -?\d+ Yd Fumble Re(?:turn|covery)", re.IGNORECASE)
_SAFETY = "20"


def add_takeaways(
    lines: dict[str, Json],
    team_id: str,
    code: str,
    plays: Sequence[Json],
    scoring: Sequence[Json],
    given_up: int | None,
) -> Json:
    """Add to one team's lines, by player id. Returns the team's own figures, which need no name to fit.

    `given_up` is the fumbles that the box says the other team has lost.
    """
    if not plays:
        return {}
    scorers, safeties = [], []
    for play, summary in scores_of(team_id, (play for play in plays if play.get("scoringPlay") is True), scoring):
        tellings = [narrative.what_stood(dig(told, "text")) for told in (summary, play)]
        if _is_fumble_touchdown(play, tellings):
            scorers.append([narrative.scorer(_before_the_yards(words)) for words in tellings])
        elif _is_safety(play, summary):
            safeties.append(tellings[0] or tellings[1])
    credit_by_name(lines, ["fumble_recovery_tds"], [("fumble_recovery_tds", names) for names in scorers])
    credit_by_name(lines, ["def_safeties"], [("def_safeties", [words]) for words in safeties])
    fumbles = narrative.mentioning(plays, "fumble", "muffs")
    _add_forced_fumbles(lines, team_id, fumbles)
    figures = {"fumble_recovery_tds": len(scorers), "def_safeties": len(safeties)}
    return figures | _add_recoveries(lines, team_id, code, fumbles, given_up)


def _is_fumble_touchdown(play: Json, tellings: list[str]) -> bool:
    """On a kick it counts as the special teams'."""
    told = any("FUMBLES" in words.partition("TOUCHDOWN")[0] or _SUMMED_UP_RETURN.match(words) for words in tellings)
    return told and is_touchdown(play) and not is_kick(play) and not narrative.is_plain_score(tellings[0])


def _before_the_yards(words: str) -> str:
    """A summary may go on to name the player who forced the fumble."""
    return found[1] if (found := _SUMMED_UP_RETURN.match(words)) else words


def _is_safety(play: Json, summary: Json | None) -> bool:
    kinds = (dig(told, "scoringType", "name") for told in (play, summary))
    return "safety" in kinds or str(dig(play, "type", "id")) == _SAFETY


def _add_forced_fumbles(lines: dict[str, Json], team_id: str, plays: Sequence[Json]) -> None:
    """Only an athlete who made a tackle is taken for the one that is named."""
    tacklers = {at: line["name"] or "" for at, line in lines.items() if line.get("def_tackles_combined")}
    forced: Counter[str] = Counter()
    doubted: set[str] = set()
    for play in plays:
        words = narrative.what_stood(play.get("text"))
        for name in _forcers(play, words, team_id):
            if len(found := called(name, tacklers)) == 1:
                forced[found[0]] += 1
            else:
                doubted.update(found)
        # A summary in place of the league's text does not say who it was.
        if _SUMMED_UP_RETURN.match(words) and str(dig(play, "end", "team", "id")) == team_id:
            doubted.update(tacklers)
    for at, line in lines.items():
        line["def_fumbles_forced"] = None if at in doubted else forced[at]


def _forcers(play: Json, words: str, team_id: str) -> list[str]:
    """The team's. The ball changes sides with a kick, an interception and each recovery in capitals."""
    words = "" if narrative.is_wiped_out(words) else narrative.without_the_try(words)
    had_it = str(dig(play, "start", "team", "id")) == team_id
    names = []
    for forced in _FORCED.finditer(words):
        changes = is_kick(play) + len(re.findall("INTERCEPTED|RECOVERED", words[: forced.start()]))
        if had_it == bool(changes % 2):
            names.append(forced[1])
    return names


def _add_recoveries(
    lines: dict[str, Json], team_id: str, code: str, plays: Sequence[Json], given_up: int | None
) -> Json:
    """A player's recoveries are parted into his side's and the other's once the plays have every fumble it lost."""
    takers, touchbacks = [], 0
    for play in plays:
        words = narrative.what_stood(play.get("text"))
        starts_ours, ends_ours = (str(dig(play, edge, "team", "id")) == team_id for edge in ("start", "end"))
        if (summed_up := _SUMMED_UP_RETURN.match(words)) and ends_ours and (is_kick(play) or not starts_ours):
            takers.append(summed_up[1])
        elif narrative.lost_fumbles(words):
            loose = re.split("FUMBLES|MUFFS", narrative.without_the_try(words), maxsplit=1)[-1]
            takers += [name for team, name in _RECOVERY.findall(loose) if franchise(team) == franchise(code)]
            touchbacks += ends_ours and narrative.TOUCHBACK in loose
    recoverers = {at: line["name"] or "" for at, line in lines.items() if line.get("_recoveries")}
    taken = Counter(found[0] for name in takers if len(found := called(name, recoverers)) == 1)
    is_whole = given_up is not None and len(takers) + touchbacks == given_up
    for at, line in lines.items():
        count = line.get("_recoveries")
        if count == 0 or (count and is_whole and taken.total() == len(takers) and taken[at] <= count):
            line.update(fumble_recovery_opp=taken[at], fumble_recovery_own=count - taken[at])
        else:
            line.update(fumble_recovery_opp=None, fumble_recovery_own=None)
    return {"fumble_recovery_opp": len(takers)} if is_whole else {}
