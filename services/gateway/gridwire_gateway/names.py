"""How closely what somebody typed matches a person's name."""

import re
import unicodedata
from enum import IntEnum

Words = tuple[str, ...]

_SUFFIXES = frozenset({"jr", "sr", "ii", "iii", "iv", "v"})
_ACCENTS_AND_APOSTROPHES = re.compile("[\u0300-\u036f'`\u2018\u2019\u02bb\u02bc]")
_BETWEEN_WORDS = re.compile(r"[\s.,\-\u2010-\u2015]+")


class Match(IntEnum):
    """The closest comes first."""

    WHOLE_NAME = 0
    WHOLE_WORDS = 1
    BEGINNINGS = 2
    PARTS = 3


def words_of(name: str) -> Words:
    """Without case, accents or punctuation. "Mahomes, Patrick" is turned round."""
    plain = _ACCENTS_AND_APOSTROPHES.sub("", unicodedata.normalize("NFKD", name).casefold())
    last, _, first = plain.partition(",")
    return tuple(word for word in _BETWEEN_WORDS.split(f"{first} {last}") if word)


def without_suffix(words: Words) -> Words:
    return tuple(word for word in words if word not in _SUFFIXES) or words


def closeness(typed: Words, name: Words) -> int | None:
    """Lower is closer, and None is no match. Sources differ over "Jr.", so a name that lacks it only comes later."""
    if (match := _match(typed, name)) is not None:
        return match
    if (match := _match(without_suffix(typed), name)) is not None:
        return len(Match) + match
    return None


def _match(typed: Words, name: Words) -> Match | None:
    for form in (name, without_suffix(name)):
        if sorted(typed) == sorted(form) or "".join(typed) == "".join(form):
            return Match.WHOLE_NAME
    # Neighbours count as one word too, so that "aj" finds A.J. and "amonra" finds Amon-Ra.
    runs = {"".join(name[start:end]) for start in range(len(name)) for end in range(start + 1, len(name) + 1)}
    worst = Match.WHOLE_WORDS
    for word in typed:
        if word in runs:
            continue
        if any(run.startswith(word) for run in runs):
            worst = max(worst, Match.BEGINNINGS)
        elif any(word in part for part in name):
            worst = Match.PARTS
        else:
            return None
    return worst
