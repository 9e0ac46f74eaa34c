"""What a play's text says. It is the only place where ESPN tells one kind of fumble or return from another.

The league's own text has short names: `J.Davis for 61 yards, TOUCHDOWN.` A scoring play may have ESPN's one-line
summary in its place, with full names: `Roquan Smith 63 Yd Fumble Return (Tyler Loop Kick)`.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from gridwire_core.feeds.values import Json, text

SHORT_NAME = r"\b[A-Z][a-z]{0,3}\.[A-Z][\w'-]+"

TOUCHBACK = "out of bounds in End Zone, Touchback"

_TRY = "TWO-POINT CONVERSION ATTEMPT"
_ASIDES = re.compile(rf"\([^()]*\)|\[[^\[\]]*\]|{SHORT_NAME}(?= (?:reported|was injured|has returned|in at))")
_DIRECT_SNAP = re.compile(rf"Direct snap to {SHORT_NAME}")
_CATCH = re.compile(rf" pass (?:\w+ \w+ )?to ({SHORT_NAME})")
_KICK = re.compile(r" kicks | punts |punt is blocked|field goal|kickoff|punt return|blocked (kick|punt)", re.IGNORECASE)
_SUMMED_UP_TRY = re.compile(r"\((?:([^()]+) Pass to ([^()]+)|([^()]+) Run) for Two-Point Conversion\)", re.IGNORECASE)


@dataclass(frozen=True)
class Credit:
    stat: str | None
    """None for a lost fumble that no official column counts by kind, such as one on a return."""
    name: str


def what_stood(description: Any) -> str:
    """A reversed play is told twice, and only the second telling counts."""
    return (text(description) or "").rpartition("REVERSED.")[2]


def mentioning(plays: Sequence[Json], *words: str) -> list[Json]:
    """The few plays that are worth reading closely. The words are in lower case."""
    texts = (str(play.get("text")).lower() for play in plays)
    return [play for play, told in zip(plays, texts, strict=True) if any(map(told.__contains__, words))]


def without_the_try(words: str) -> str:
    return words.partition(_TRY)[0]


def is_wiped_out(words: str) -> bool:
    return "No Play" in words.partition("TOUCHDOWN.")[0]


def is_kick(words: str) -> bool:
    return bool(_KICK.search(_action(words).partition("TOUCHDOWN")[0]))


def is_plain_score(summary: str) -> bool:
    """A ball that is dropped and then thrown, or picked up by its runner, still scores by a pass or a run."""
    return bool(re.search(r"\d Yd (?:pass|rush|run|interception)", summary, re.IGNORECASE))


def lost_fumbles(words: str) -> list[Credit]:
    """A fumble has a kind only if its player was the one who was sacked, who ran, or who caught the pass."""
    if "FUMBLES" not in words and "MUFFS" not in words:
        return []
    action = "" if is_wiped_out(words) else _action(words)
    before, *aftermaths = re.split("FUMBLES|MUFFS", action)
    roles, lost = _roles(action), []
    for aftermath in aftermaths:
        carriers = re.findall(SHORT_NAME, before)
        # The league writes a recovery in capitals when the ball changes sides.
        if carriers and ("RECOVERED" in aftermath or TOUCHBACK in aftermath):
            lost.append(Credit(roles.get(carriers[-1]), carriers[-1]))
        before += aftermath
    return lost


def scorer(words: str) -> str:
    """A short name, or the part of a summary that holds the full one."""
    run, touchdown, _ = _action(words).partition("TOUCHDOWN")
    carriers: list[str] = re.findall(SHORT_NAME, run)
    return carriers[-1] if touchdown and carriers else words.partition("(")[0]


def conversion(words: str) -> list[Credit]:
    """Those who made a two-point try good."""
    if summed_up := _SUMMED_UP_TRY.search(words):
        passer, receiver, runner = summed_up.groups()
    else:
        _, tried, attempt = words.rpartition(_TRY)
        names = re.findall(SHORT_NAME, _ASIDES.sub("", attempt))
        if not (tried and names and "ATTEMPT SUCCEEDS" in attempt.partition("DEFENSIVE")[0]):
            return []
        catch = _CATCH.search(attempt)
        passer, receiver, runner = (names[0], catch[1], None) if catch else (None, None, names[0])
    named = {
        "passing_2pt_conversions": passer,
        "receiving_2pt_conversions": receiver,
        "rushing_2pt_conversions": runner,
    }
    return [Credit(stat, name) for stat, name in named.items() if name]


def _action(words: str) -> str:
    """The play without its try, its tacklers and its announcements."""
    return _DIRECT_SNAP.sub("", _ASIDES.sub("", without_the_try(words)))


def _roles(action: str) -> dict[str, str]:
    first = re.search(SHORT_NAME, action)
    if first is None or _KICK.search(action):
        return {}
    if " sacked " in action:
        return {first[0]: "sack_fumbles_lost"}
    if " pass " in action:
        return dict.fromkeys(_CATCH.findall(action), "receiving_fumbles_lost")
    return {first[0]: "rushing_fumbles_lost"}
