"""What went wrong with a page's address, in plain words."""

from collections.abc import Mapping, Sequence
from http import HTTPStatus
from typing import NamedTuple

from gridwire_gateway.pages.columns import CATEGORIES, FANTASY, Column
from gridwire_schemas.base import NFL

_TITLES = {
    403: "This page is closed to you",
    404: "There is no such page",
    422: "That address needs a small change",
    429: "Too many requests just now",
    500: "Something went wrong here",
    503: "The data is out of reach for now",
}
_CATEGORIES = ", ".join(category.key for category in CATEGORIES)
_ADVICE = {
    "season": "A season is a year, from 1999 on.",
    "date": "A day is written like 2025-12-25.",
    "week": "A week is a number from 1 on, and the playoffs count on from the regular season.",
    "season_type": "It can be REG for the regular season, POST for the playoffs, or ALL.",
    "category": f"The categories are {_CATEGORIES} and {FANTASY.key}. Each can be ranked by any of its columns.",
    "sort": "Choose any column's heading to rank by it.",
    "position": "A position is written like QB or WR.",
    "team": "A team is written like KC or DAL.",
    "scoring": "It can be ppr, half_ppr or standard.",
    "view": "It can be division, conference, league or playoffs.",
    "plays": "It can be newest or oldest.",
    "live": "It can be true or false.",
    "limit": "It is a number from 1 to 1,000.",
    "q": "A name can have up to 80 letters.",
    "player_id": "A player's id looks like 00-0033077.",
    "known_at": "Pages show only what is known now. The API has the history.",
}
_OF_FOOTBALL = ("season_type", "category", "sort")
_LONGEST_QUOTE = 30
_MOST_MEANT = 3


class Mistake(NamedTuple):
    parameter: str
    words: str
    meant: Sequence[Column] = ()
    """Columns that the leaders could be ranked by, whose titles have the word that was typed."""


def title_of(status: int) -> str:
    return _TITLES.get(status, HTTPStatus(status).phrase)


def mistake_in(asked: Mapping[str, str], parameter: str, detail: str, league: str) -> Mistake:
    is_foreign = league != NFL and parameter in _OF_FOOTBALL
    name, advice = parameter.replace("_", " "), detail if is_foreign else _ADVICE.get(parameter, detail)
    if typed := asked.get(parameter):
        meant = _columns_like(typed) if parameter in ("category", "sort") and not is_foreign else []
        return Mistake(parameter, f"“{typed[:_LONGEST_QUOTE]}” does not work as the {name}. {advice}", meant)
    return Mistake(parameter, f"The {name} is {'blank' if parameter in asked else 'not usable'}. {advice}")


def _columns_like(typed: str) -> list[Column]:
    found = [column for one in CATEGORIES for column in one.columns if typed.lower() in column.title.lower()]
    return sorted(found, key=lambda column: len(column.title))[:_MOST_MEANT]
