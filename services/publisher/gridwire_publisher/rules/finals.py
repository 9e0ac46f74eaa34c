"""ESPN's final follows its game, whichever id either of them came under first."""

from collections.abc import Collection, Mapping

from gridwire_nfl.identity import Identity, parse_id
from gridwire_publisher.rules.facts import LiveFinal


def inherited_final(
    game: Identity, finals: Mapping[str, LiveFinal], replaced: Collection[str], stranded: Collection[str]
) -> LiveFinal | None:
    """The newest that may be this game's. `replaced` are the ids that it had, and `stranded` those of no game."""
    names = [
        name
        for name, final in finals.items()
        if name in replaced
        or (name in stranded and game.may_have_been_called(name))
        or (game.espn_id is not None and game.espn_id == final.espn_id and game.has_a_team_of(name))
    ]
    if not names:
        return None
    newest = max(names, key=lambda name: finals[name].observed_at)
    final = finals[newest]
    if game.has_sides_reversed(*parse_id(newest)[2:]):
        return final.model_copy(update={"away_score": final.home_score, "home_score": final.away_score})
    return final
