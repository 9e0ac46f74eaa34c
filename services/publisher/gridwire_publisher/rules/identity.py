"""Which stored game an offered one is. It is the same game, or a new one, or it is held. It is never a second copy."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Literal
from uuid import UUID

from gridwire_core.identity import GameIdentity
from gridwire_leagues import league_of
from gridwire_nfl.identity import Identity, parse_id
from gridwire_nfl.teams import franchise
from gridwire_schemas.any_league import AnyGame
from gridwire_schemas.base import GAME_ID
from gridwire_schemas.games import CALLED_OFF


@dataclass(frozen=True)
class Stored:
    """A game that the database holds."""

    game: AnyGame
    live: AnyGame | None = None
    """The game with its situation laid over it, or the game itself while only ESPN knows it."""
    publication_id: UUID | None = None

    @property
    def identity(self) -> GameIdentity:
        return league_of(self.game).identity(self.game)

    @property
    def official(self) -> bool:
        return self.game.basis == "official"

    @property
    def has_live_rows(self) -> bool:
        return self.live is not None and self.live is not self.game

    @property
    def version(self) -> int:
        return (self.live or self.game).version


@dataclass(frozen=True)
class Resolution:
    same: Stored | None = None
    """The stored game that this is, under this id or an earlier one."""
    displaced: list[Stored] = field(default_factory=list)
    """Fixtures that were never played, whose place this one takes."""
    rival: Stored | None = None
    """A game that this one may repeat. Nothing is written until upstream or an operator says which is real."""


def resolve(offered: GameIdentity, played: bool, near: Sequence[Stored], listed: Collection[str]) -> Resolution:
    """`near` holds the current games that the offered one could be, and `listed` the ids in its release."""
    others = [one for one in near if one.game.game_id != offered.game_id]
    if own := next((one for one in near if one.game.game_id == offered.game_id), None):
        if own.official:
            # Its corrections go on. A duplicate that is already stored is health's to report.
            return Resolution(own, rival=None if _is_described_alike(own.identity, offered) else own)
        clashing = (one for one in others if played and one.official and offered.could_repeat(one.identity))
        return Resolution(own, rival=next(clashing, None))

    if not isinstance(offered, Identity):
        return Resolution(rival=next((one for one in others if played and one.official), None))
    same, displaced = None, []
    for one in others:
        match _relation(offered, played, one, listed):
            case "rival":
                return Resolution(rival=one)
            case "same":
                same = one
            case "displaced":
                displaced.append(one)
    return Resolution(same, displaced)


def _is_described_alike(stored: GameIdentity, offered: GameIdentity) -> bool:
    return all(getattr(stored, name) == getattr(offered, name) for name in ("season", "game_type", "away", "home"))


def _relation(
    offered: Identity, played: bool, one: Stored, listed: Collection[str]
) -> Literal["same", "displaced", "rival", "unrelated"]:
    """What a stored game is to one that is offered under a new id."""
    stored, still_listed = one.identity, one.game.game_id in listed
    assert isinstance(stored, Identity)
    if stored.matchup == offered.matchup:
        # Only another spelling of a team's code can rename a result. A played game does not change its week.
        return "rival" if one.official and stored.week != offered.week else "same"
    if not offered.clashes_with(stored):
        # All that they share is ESPN's id, which a few games that are both listed really do.
        repeats = not still_listed or (played and offered.is_same_event(stored))
        return "rival" if one.official and repeats else "unrelated"
    if one.official:
        return "rival"
    if one.game.status in CALLED_OFF and stored.teams != offered.teams:
        return "unrelated"
    if not still_listed and _is_listed_in_another_week(stored, listed):
        return "unrelated"
    return "rival" if played or still_listed or one.has_live_rows else "displaced"


def _is_listed_in_another_week(game: Identity, listed: Collection[str]) -> bool:
    """Its own unit will move it out of the way, as when several games are rescheduled together."""
    teams = (parse_id(name)[2:] for name in listed if GAME_ID.fullmatch(name))
    return any((franchise(away), franchise(home)) == (game.away, game.home) for away, home in teams)


def resolve_live(shown: GameIdentity, near: Sequence[Stored]) -> Resolution:
    """ESPN never renames a game. One whose teams contradict a stored game's has that game as its rival."""
    for one in near:
        if one.game.game_id == shown.game_id:
            has_other_sides = (one.identity.away, one.identity.home) != (shown.away, shown.home)
            return Resolution(rival=one) if has_other_sides else Resolution(one)
    if not shown.IDS_CHANGE:
        return Resolution()
    clashing = [one for one in near if shown.clashes_with(one.identity)]
    of_its_teams = [one for one in clashing if one.identity.teams == shown.teams]
    rivals = [*of_its_teams, *(one for one in clashing if one.game.status not in CALLED_OFF)]
    # A game of the same two teams comes first, since a final is kept for the rival.
    if any(one.identity.matchup != shown.matchup for one in rivals):
        return Resolution(rival=rivals[0])
    return Resolution(next((one for one in near if one.identity.matchup == shown.matchup), None))
