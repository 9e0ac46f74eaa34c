"""ESPN's final follows its game, whichever id either of them came under first."""

from collections.abc import Collection, Mapping

from gridwire_nfl.identity import Identity, parse_id
from gridwire_publisher.rules.facts import LiveFinal


def inherited_final(game: Identity, finals: Mapping[str, LiveFinal], replaced: Collection[str]) -> LiveFinal | None:
    """The newest that may be this game's. `finals` has those of the games it replaces, and those of no game."""
    names = [name for name in finals if name in replaced or game.may_have_been_called(name)]
    if not names:
        return None
    newest = max(names, key=lambda name: finals[name].observed_at)
    final = finals[newest]
    if game.has_sides_reversed(*parse_id(newest)[2:]):
        return final.model_copy(update={"away_score": final.home_score, "home_score": final.away_score})
    return final
