"""The odds on a scoreboard's event. ESPN says each number twice, as text and as a field, so there are two decoders."""

import re
from typing import Any

from gridwire_core.feeds.values import Json, decoding, dig, text
from gridwire_schemas.lines import Line

_LEVEL = frozenset({"EVEN", "PK"})
_POINTS = r"[0-9]{1,3}(?:\.[0-9]{1,2})?"
_NUMBERS = ("details", "spread", "overUnder", "moneyline", "awayTeamOdds", "homeTeamOdds")


def capture_odds(event: Any) -> Json | None:
    """All that a decoder is given: the first bookmaker's odds, without the advertising that changes around them."""
    with decoding("the odds"):
        competition = event["competitions"][0]
        if not (offers := competition.get("odds")):
            return None
        teams = {side["homeAway"]: side["team"]["abbreviation"] for side in competition["competitors"]}
        return {"teams": teams, "book": dig(offers[0], "provider", "name"), **{n: offers[0].get(n) for n in _NUMBERS}}


def from_display_text(odds: Json) -> Line:
    """`LAC -2.5`, `+360` and `EVEN`. The total has no text in every layout, so it is read from its field."""
    with decoding("the odds"):
        prices = {f"{s}_moneyline": _price(dig(odds, "moneyline", s, "close", "odds")) for s in ("away", "home")}
        spread = _spread(text(odds["details"]), odds["teams"])
        return Line(
            book=text(odds["book"]), spread_line=spread, total_line=_number(odds["overUnder"], 0, 200), **prices
        )


def from_structured_fields(odds: Json) -> Line:
    """`spread` is what the home team gets, which is the opposite sign to nflverse's."""
    with decoding("the odds"):
        handicap = _number(odds["spread"], -100, 100)
        return Line(
            book=text(odds["book"]),
            spread_line=None if handicap is None else 0 - handicap,
            total_line=_number(odds["overUnder"], 0, 200),
            away_moneyline=dig(odds, "awayTeamOdds", "moneyLine"),
            home_moneyline=dig(odds, "homeTeamOdds", "moneyLine"),
        )


def _spread(details: str | None, teams: Json) -> float | None:
    if details in _LEVEL:
        return 0
    if details in (None, "OFF"):
        return None
    found = re.fullmatch(rf"([A-Z]{{2,3}}) ([-+]{_POINTS})", details or "")
    if not found or found[1] not in teams.values():
        raise ValueError(f"{details!r} is not a spread on this game")
    handicap = _number(float(found[2]), -100, 100) or 0
    return 0 - handicap if found[1] == teams["home"] else handicap


def _price(shown: Any) -> int | None:
    if shown == "EVEN":
        return 100
    return int(shown) if re.fullmatch(r"[-+][1-9][0-9]{2,5}", str(shown)) else None


def _number(value: Any, above: float, below: float) -> float | None:
    if value is not None and not (type(value) in (int, float) and above < value < below):
        raise ValueError(f"{value!r} is not a line")
    return None if value is None else float(value)
