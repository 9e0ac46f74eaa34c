"""Whether the league's usual corrections are in a result."""

from datetime import datetime

from gridwire_leagues import league_of
from gridwire_schemas.any_league import AnyGame


def with_settled(game: AnyGame, stats_built_at: datetime | None, stored: AnyGame | None = None) -> AnyGame:
    """`stats_built_at` is None where that is unknown, or where some of the stats are older than the release."""
    league = league_of(game)
    settles_at = league.settles_at(game)
    by_these_stats = stats_built_at is not None and stats_built_at >= settles_at
    # A day that was too early may be all that settled the stored game.
    by_earlier_stats = stored is not None and stored.settled and settles_at <= league.settles_at(stored)
    return game.model_copy(update={"settled": not game.failed_checks and (by_these_stats or by_earlier_stats)})
