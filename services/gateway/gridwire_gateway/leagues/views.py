"""The shapes of these leagues' answers, where they are not the contract's own."""

from gridwire_gateway.views import DataHealth, Stated
from gridwire_schemas.base import Instant, Model
from gridwire_schemas.leagues import LeagueSummary, ProviderId
from gridwire_schemas.team_injuries import Ailment, AilmentChange


class LeagueListing(Stated, LeagueSummary):
    """A game, and health's word on it."""


class LeagueTotal(Model):
    """Whose totals they are. A sum with an unknown part is null."""

    rank: int
    """By the sorted stat. Equal figures share a rank."""
    player_id: str
    name: str | None
    team: str
    """The latest of `teams`."""
    teams: list[str]
    season: int
    season_type: str
    games: int
    incomplete_games: list[ProviderId]
    """Games of the player's teams that are missing or in doubt, so that these totals may be off."""


class LeagueStanding(Model):
    """A team's record in the official regular-season games that are stored."""

    season: int
    rank: int
    """By win percentage across the league. Equal records share a rank, and no tiebreak is applied."""
    team: str
    name: str | None
    conference: str | None
    """Today's in every season, like the division. In MLB it is `AL` or `NL`."""
    division: str | None
    wins: int
    losses: int
    ties: int
    win_percentage: float | None
    """Ties are no part of it."""
    points_for: int
    points_against: int
    incomplete_games: list[ProviderId]


class InjuryListStep(Model):
    revision: int
    first_seen_at: Instant
    changes: list[AilmentChange]


class InjuryList(Model):
    """A team's newest list. A player who is absent is not listed, not healthy."""

    team: str
    revision: int
    first_seen_at: Instant
    players: list[Ailment]
    history: list[InjuryListStep] | None
    """What each of the team's lists changed, oldest first, when it is asked for."""


class LeagueDoubt(Model):
    game_id: ProviderId
    reason: str | None


class LeagueHealth(DataHealth):
    """Whether a league's data can be trusted now."""

    incomplete: list[LeagueDoubt]  # type: ignore[assignment]
    """100 at most."""
