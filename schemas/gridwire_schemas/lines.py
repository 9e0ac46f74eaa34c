"""Betting lines."""

from typing import Annotated, ClassVar

from pydantic import Field

from gridwire_schemas.base import Event, Instant, Model
from gridwire_schemas.games import Fixture
from gridwire_schemas.observations import Provider

Moneyline = Annotated[int, Field(ge=-1_000_000, le=1_000_000)]


class Line(Model):
    """What one bookmaker offers on a game."""

    book: str | None = None
    spread_line: float | None = None
    """Positive when the home team is favoured."""
    total_line: float | None = None
    away_moneyline: Moneyline | None = None
    home_moneyline: Moneyline | None = None

    @property
    def is_blank(self) -> bool:
        return {self.spread_line, self.total_line, self.away_moneyline, self.home_moneyline} == {None}


class LineEntry(Line):
    """One step in a game's line history."""

    provider: Provider
    first_seen_at: Instant


class LineSeen(Event):
    """ESPN showed this line before kickoff."""

    TYPE: ClassVar[str] = "gridwire.live.line"

    game: Fixture
    line: Line
    seen_at: Instant
