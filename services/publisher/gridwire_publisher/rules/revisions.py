"""Whether a result that replaces the stored one is a correction, another publication, or no change."""

from typing import Any

from gridwire_core.checks import LEFT_OUT
from gridwire_leagues import league_of
from gridwire_publisher.rules.changes import differences, is_derived, rows_by_part
from gridwire_publisher.rules.decision import Decision, Revision
from gridwire_publisher.rules.facts import Facts, Offer, checks_of, is_last_committed, is_remapped
from gridwire_schemas.any_league import AnyGame


def revised(offer: Offer, stored: AnyGame, game: AnyGame, facts: Facts) -> Decision:
    correction = None
    if facts.damaged:
        # The stored rows cannot be trusted for a comparison. The same unit restores them, and corrects nothing.
        correction = None if is_last_committed(offer, facts) else Revision("upstream", sorted(facts.damaged))
    else:
        whole_parts, changes = differences(stored, game)
        if changes and is_remapped(offer, facts) and all(is_derived(offer.league, one) for one in changes):
            correction = Revision("mapping", whole_parts, changes)
        elif changes or whole_parts:
            correction = Revision("upstream" if changes else "completed", whole_parts, changes)
    revision = max(stored.revision, facts.evidence.spent_revision) + 1 if correction else stored.revision
    game = game.model_copy(update={"revision": revision})
    before, after = ((one.game_id, one.failed_checks, rows_by_part(one)) for one in (stored, game))
    if facts.damaged or correction or before != after:
        return Decision(game, publishes=True, correction=correction)
    return Decision(None if same_row(stored, game) else game)


def same_row(one: AnyGame, other: AnyGame) -> bool:
    labels = ("as_of", "release_id", "version", "simulated", *(part.name for part in league_of(one).parts))
    not_the_row: Any = dict.fromkeys(labels, True) | {side: {"stats"} for side in ("home", "away")}
    return one.model_dump(exclude=not_the_row) == other.model_dump(exclude=not_the_row)


def still_short(stored: AnyGame, game: AnyGame) -> AnyGame:
    """With the checks that name the rows that were left out of the stored game."""
    earlier = [str(check) for check in checks_of(stored) if check.code == LEFT_OUT and check not in checks_of(game)]
    return game.model_copy(update={"failed_checks": [*earlier, *game.failed_checks]})
