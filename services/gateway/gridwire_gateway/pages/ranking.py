"""Lines, ranked by a column."""

import math
from collections import ChainMap
from collections.abc import Sequence
from typing import Any, NamedTuple, cast
from weakref import WeakKeyDictionary

from gridwire_gateway.pages.columns import Column, Line
from gridwire_gateway.pages.points import points_of
from gridwire_gateway.priority import Priority
from gridwire_gateway.totals import SeasonTotals
from gridwire_schemas.scoring import Preset
from gridwire_schemas.stats import PlayerLine

_scored: WeakKeyDictionary[SeasonTotals, dict[Preset, list[Line]]] = WeakKeyDictionary()


class Ranked(NamedTuple):
    rank: int
    line: Line


async def scored_totals(totals: SeasonTotals, scoring: Preset, priority: Priority) -> list[Line]:
    """Each player's season with his `points`, worked out once for as long as the totals are kept."""
    kept = _scored.setdefault(totals, {})
    if scoring not in kept:
        kept[scoring] = [
            ChainMap(cast(dict[str, Any], row), {"points": points_of(PlayerLine.model_construct(**row), scoring)})
            async for row in priority.paced(totals.rows)
        ]
    return kept[scoring]


def least_to_qualify(column: Column, games: int) -> int:
    return math.ceil(column.minimum.per_game * games) if column.minimum else 0


def ranked(lines: Sequence[Line], column: Column, least: int) -> list[Ranked]:
    """Best first, without those who have none, unless none is best. Figures that are shown alike share a rank."""
    if minimum := column.minimum:
        lines = [line for line in lines if (line[minimum.stat] or 0) >= least]
    valued = [
        (value, line) for line in lines if (value := column.value(line)) is not None and (value or column.lowest_first)
    ]
    ranks: dict[float, int] = {}
    return [
        Ranked(ranks.setdefault(round(value, column.decimals or 2), place), line)
        for place, (value, line) in enumerate(
            sorted(valued, key=lambda pair: pair[0], reverse=not column.lowest_first), 1
        )
    ]
