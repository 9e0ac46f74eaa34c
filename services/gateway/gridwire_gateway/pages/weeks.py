"""A player's season week by week, with the games that he missed and those that are overdue."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pydantic import BaseModel

from gridwire_core.checks import MISSING_LINES
from gridwire_gateway.pages.columns import Line
from gridwire_gateway.phrases import called_off, roster_status, start
from gridwire_gateway.rosters import HAS_LEFT
from gridwire_gateway.views import GameListing
from gridwire_schemas.attestations import Check
from gridwire_schemas.games import UNDER_WAY, Status


class Listing(BaseModel):
    """What the rosters and the injury report say of him in a week."""

    week: int
    team: str | None
    roster_status: str | None
    rostered_teams: list[str]
    """Those that have a roster for the week, so that his absence from it means something."""
    report_status: str | None
    injury: str | None

    @property
    def report(self) -> str | None:
        return self.report_status and ", ".join(filter(None, (self.report_status, self.injury)))


class Snaps(BaseModel):
    game_id: str
    season: int
    is_regular: bool
    week: int
    team: str
    snaps: int
    """In the phase that he played most."""
    share: float | None


@dataclass(frozen=True)
class PlayerWeek:
    week: int
    team: str
    game: GameListing | None
    """None for a bye."""
    line: Line | None = None
    snaps: Snaps | None = None
    absence: str = ""
    """Why there is no line."""


@dataclass(frozen=True)
class Evidence:
    """All of one season."""

    lines: Mapping[int, Line]
    snaps: Mapping[int, Snaps]
    listings: Mapping[int, Listing]
    appearances: Mapping[str, str]

    @property
    def teams(self) -> dict[int, str]:
        """In each week in which something places him."""
        listed = {
            week: one.team for week, one in self.listings.items() if one.team and one.roster_status not in HAS_LEFT
        }
        played = {week: snaps.team for week, snaps in self.snaps.items()}
        return listed | played | {week: line["team"] for week, line in self.lines.items()}


def weeks_of(evidence: Evidence, games: Sequence[GameListing]) -> list[PlayerWeek]:
    schedule = {(game.week, side.team): game for game in games for side in (game.away, game.home)}
    last_regular = max((game.week for game in games if game.game_type == "REG"), default=0)
    placed, weeks = evidence.teams, []
    for week in range(1, max((game.week for game in games), default=0) + 1):
        if (team := placed.get(week) or _presumed_team(week, placed, evidence.listings)) is None:
            continue
        if game := schedule.get((week, team)):
            line = evidence.lines.get(week)
            absence = "" if line else _absence(game, evidence)
            weeks.append(PlayerWeek(week, team, game, line, evidence.snaps.get(week), absence))
        elif week <= last_regular:
            weeks.append(PlayerWeek(week, team, None, absence="Bye"))
    return weeks


def _presumed_team(week: int, placed: Mapping[int, str], listings: Mapping[int, Listing]) -> str | None:
    """The team that he was last with, or first joined, unless a roster since or before then is without him."""
    if not placed:
        return None
    nearest = max((other for other in placed if other < week), default=min(placed))
    between = range(nearest + 1, week + 1) if nearest < week else range(week, nearest)
    team = placed[nearest]
    return None if any(other in listings and team in listings[other].rostered_teams for other in between) else team


def _absence(game: GameListing, evidence: Evidence) -> str:
    listing = evidence.listings.get(game.week)
    report = listing.report if listing else None
    if game.basis != "official":
        return " · ".join(filter(None, (_without_a_result(game), report)))
    if game.week in evidence.snaps:
        return "Played, with no stats"
    appearance = evidence.appearances.get(game.game_id)
    if appearance == "did_not_play":
        reason = "Did not play"
    elif listing and listing.roster_status not in (None, "ACT"):
        reason = roster_status(listing.roster_status)
    elif game.state == "incomplete" and any(Check.of(text).code == MISSING_LINES for text in game.failed_checks):
        reason = "The box score is missing"
    else:
        reason = "No stats. He may not have played"
    return " · ".join(filter(None, (reason, report)))


def _without_a_result(game: GameListing) -> str:
    if word := called_off(game):
        return word
    if game.state == "incomplete":
        return "Official stats are overdue"
    if game.status in UNDER_WAY:
        return "Under way"
    return "Official stats are pending" if game.status is Status.FINAL else start(game)
