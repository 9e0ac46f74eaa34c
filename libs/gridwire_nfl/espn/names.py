"""Which athletes a name in a play's text could mean."""

import re
from collections.abc import Mapping
from functools import lru_cache

from gridwire_nfl.espn.narrative import SHORT_NAME

_SUFFIXES = frozenset({"jr", "sr", "ii", "iii", "iv", "v"})


def called(name: str, athletes: Mapping[str, str]) -> list[str]:
    """The ids of those who fit a short name such as `Ja.Phillips`, or whose full name is in some words."""
    initial = name.partition(".")[0].lower() if re.fullmatch(SHORT_NAME, name) else ""
    return [at for at in possibly_called(name, athletes) if "".join(_words(athletes[at])).startswith(initial)]


def possibly_called(name: str, athletes: Mapping[str, str]) -> list[str]:
    """The same, whatever the initial. Short names are the league's, and ESPN may know a player by a nickname."""
    if re.fullmatch(SHORT_NAME, name):
        surname = set(_words(name.partition(".")[2]))
        return [at for at, full in athletes.items() if surname.intersection(_words(full.partition(" ")[2]))]
    return [at for at, full in athletes.items() if _words(full) and _phrase(full) in _phrase(name)]


# Each of a Sunday's athletes is compared with every scorer's name, at every poll.
@lru_cache(maxsize=2048)
def _words(name: str) -> tuple[str, ...]:
    return tuple(word for word in re.findall(r"\w+", re.sub(r"['.]", "", name.lower())) if word not in _SUFFIXES)


def _phrase(name: str) -> str:
    return f" {' '.join(_words(name))} "
