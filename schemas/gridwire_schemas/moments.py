"""Moments: single things that happened, small enough to push."""

from typing import ClassVar

from pydantic import Field

from gridwire_schemas.base import Event, GameId, Instant, TeamCode

# `Moment.kind` is a plain string, since a later release may add to these.
KINDS = (
    *("kickoff", "touchdown", "field_goal", "safety", "turnover", "period_end", "final"),
    *("official", "correction", "injury", "settled", "retraction"),
)


class Moment(Event):
    """One thing that happened in a game. It is news, and never grounds for paying out."""

    TYPE: ClassVar[str] = "gridwire.moment"

    moment_id: str
    """The same through edits, restarts and the swap. Ignore one that you have seen."""
    kind: str
    """Such as `touchdown`, `final` or `retraction`. Later releases may add kinds."""
    game_id: GameId
    sequence: int
    """Rises with each of a game's moments, across both topics."""
    basis: str
    """`live` or `official`."""
    away_team: TeamCode
    home_team: TeamCode
    team: TeamCode | None = None
    """Who scored, took the ball away or reported the injury. Null for a moment of both teams."""
    player_ids: list[str] = Field(default_factory=list)
    """The scorer and then the passer, or the players whom it is about. Empty where they are not known."""
    text: str
    away_score: int | None = None
    home_score: int | None = None
    qtr: int | None = None
    clock: str | None = None
    play_id: int | None = None
    late: bool = False
    """It was already past when its game was first seen. Webhooks do not get it."""
    retracts: str | None = None
    """The id of the moment that is no longer true. A retraction has that moment's team and players."""
    retracted_kind: str | None = None
    announced_at: Instant
    simulated: bool = False
