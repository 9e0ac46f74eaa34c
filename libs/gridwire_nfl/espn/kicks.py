"""Kicks by distance and outcome, which ESPN has only in the plays' text.

They are believed only where the plays have just as many tries and successes as the box gives the kicker.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from gridwire_core.feeds.values import Json, dig
from gridwire_nfl.espn import narrative
from gridwire_nfl.espn.names import called
from gridwire_nfl.field_goals import FIELD_GOAL_STATS, Outcome, field_goal_stats

_LEAGUES_WORDS = re.compile(r"\b(\d\d) yard field goal is (good|no good|blocked)", re.IGNORECASE)
_SUMMED_UP = re.compile(r"\b(\d\d) Yd Field Goal", re.IGNORECASE)
_OUTCOMES: dict[str, Outcome] = {"good": "made", "no good": "missed", "blocked": "blocked"}
_BLOCKED_TRY = re.compile("(?:extra point is|PAT) blocked", re.IGNORECASE)
_BLOCKED_PUNT = re.compile("punt is blocked|blocked punt", re.IGNORECASE)
_FIELD_GOAL_GOOD = "59"


@dataclass(frozen=True)
class _Kick:
    distance: int
    outcome: Outcome
    kicker: str
    """His short name, or words that hold his full one."""


def add_kicks(lines: dict[str, Json], team_id: str, plays: Sequence[Json]) -> Json:
    """Add to one team's lines, by player id. Returns the team's own figures."""
    kicks = narrative.mentioning(plays, "field goal", "blocked")
    own = [play for play in kicks if str(dig(play, "start", "team", "id")) == team_id]
    _add_field_goals(lines, [kick for play in own if (kick := _field_goal(play))])
    if plays:
        _add_extra_points(lines, [play for play in kicks if _has_blocked_try(play, team_id)])
    return {"pt_blocked": sum(map(_is_blocked_punt, own))} if plays else {}


def _field_goal(play: Json) -> _Kick | None:
    words = narrative.what_stood(play.get("text"))
    if narrative.is_wiped_out(words):
        return None
    if told := _LEAGUES_WORDS.search(words):
        named = re.findall(narrative.SHORT_NAME, words[: told.start()])
        return _Kick(int(told[1]), _OUTCOMES[told[2].lower()], named[-1] if named else "")
    if str(dig(play, "type", "id")) == _FIELD_GOAL_GOOD and (told := _SUMMED_UP.search(words)):
        return _Kick(int(told[1]), "made", words[: told.start()])
    return None


def _add_field_goals(lines: dict[str, Json], kicks: list[_Kick]) -> None:
    kickers = {at: line["name"] or "" for at, line in lines.items() if line.get("fg_att")}
    taken: dict[str, list[_Kick]] = defaultdict(list)
    for kick in kicks:
        if len(found := list(kickers) if len(kickers) == 1 else called(kick.kicker, kickers)) == 1:
            taken[found[0]].append(kick)
    no_kicks = dict.fromkeys(FIELD_GOAL_STATS, 0)
    for at, line in lines.items():
        made = [kick.distance for kick in taken[at] if kick.outcome == "made"]
        agrees = (len(taken[at]), len(made)) == (line.get("fg_att"), line.get("fg_made"))
        if agrees and (not made or line.get("fg_long") in (None, max(made))):
            line.update(no_kicks)
            for kick in taken[at]:
                for stat, amount in field_goal_stats(kick.distance, kick.outcome).items():
                    line[stat] += amount
        else:
            line.update(dict.fromkeys(FIELD_GOAL_STATS))


def _has_blocked_try(play: Json, team_id: str) -> bool:
    is_blocked = bool(_BLOCKED_TRY.search(narrative.what_stood(play.get("text"))))
    return is_blocked and str(dig(play, "end", "team", "id")) == team_id


def _add_extra_points(lines: dict[str, Json], blocked: list[Json]) -> None:
    """The box says how many each kicker failed, and the plays how many of the team's were blocked."""
    known = {at: line for at, line in lines.items() if None not in (line.get("pat_att"), line.get("pat_made"))}
    failed = {at: line["pat_att"] - line["pat_made"] for at, line in known.items()}
    culprits = sum(map(bool, failed.values()))
    for at, count in failed.items():
        if not count or not blocked:
            lines[at].update(pat_missed=count, pat_blocked=0)
        elif culprits == 1 and len(blocked) <= count:
            lines[at].update(pat_missed=count - len(blocked), pat_blocked=len(blocked))


def _is_blocked_punt(play: Json) -> bool:
    words = narrative.what_stood(play.get("text"))
    return bool(_BLOCKED_PUNT.search(words)) and not narrative.is_wiped_out(words)
