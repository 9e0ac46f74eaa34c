"""What has been published. A lane has no database, so it learns that from the compacted topic of games."""

from collections.abc import Collection
from contextlib import suppress
from datetime import date, timedelta

from pydantic import ValidationError

from gridwire_core.kafka.interfaces import Broker
from gridwire_mlb.league import MLB
from gridwire_mlb.seasons import day_of
from gridwire_mlb.statsapi.line_scores import Line, LineScore
from gridwire_schemas import topics
from gridwire_schemas.games import CALLED_OFF
from gridwire_schemas.mlb import MlbSide, MlbSummary

FURTHEST_BACK = timedelta(days=60)


class Published(MlbSummary):
    home: MlbSide
    away: MlbSide

    @property
    def line(self) -> LineScore | None:
        return LineScore(away=_line(self.away), home=_line(self.home)) if self.basis == "official" else None


def _line(side: MlbSide) -> Line:
    hits, errors = (side.stats.hits, side.stats.errors) if side.stats else (None, None)
    return Line(runs=side.score, innings=side.periods, hits=hits, errors=errors)


async def read_published(broker: Broker) -> list[Published]:
    games: dict[str, Published] = {}
    async for record in broker.records(topics.GAMES.of(MLB.name)):
        games.pop(record.key, None)
        # A game whose record cannot be read is only fetched again.
        with suppress(ValidationError):
            games[record.key] = Published.model_validate_json(record.value)
    return list(games.values())


def first_open_day(games: Collection[Published], today: date) -> date | None:
    """The first day of this season that may still have something to fetch. None before any game has been published.

    No game is published from before the lane was switched on, so this is never earlier than that.
    """
    days = [(day_of(game.starts_at), game) for game in games if game.season == today.year]
    if not days:
        return None
    earliest = today - FURTHEST_BACK
    still_open = [day for day, game in days if day >= earliest and not game.settled and game.status not in CALLED_OFF]
    last_heard_of = max(earliest, *(day for day, _ in days))
    return min(today, last_heard_of, *still_open)
