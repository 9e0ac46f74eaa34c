"""What an incomplete game lacks, whether that touches its score or its figures, and what happens next."""

from datetime import date, datetime

from pydantic import BaseModel

from gridwire_core import checks
from gridwire_core.db.queries import load_queries
from gridwire_gateway import reasons
from gridwire_gateway.context import Gateway, Readers
from gridwire_gateway.leagues.views import LeagueListing
from gridwire_gateway.views import GameListing
from gridwire_schemas.attestations import Check

SQL = load_queries(__file__)

_NEXT_STEPS = {
    reasons.OVERDUE: "Each is published as soon as nflverse has its result, and that result passes the checks.",
    reasons.MISSING_PART: "Each completes by itself once nflverse has the missing part.",
    reasons.FAILED_CHECK: "Each clears when nflverse corrects it, or when an operator checks and accepts it.",
    reasons.SCORE_DISPUTE: "Each clears when the sources agree, or when an operator vouches for the official score.",
    reasons.DUPLICATE: "Each clears when nflverse drops the wrong id, or when an operator withdraws it.",
    reasons.ROWS_DIFFER: "Each is written again from nflverse by the next repair or refresh.",
}
_LACKS = {
    reasons.SCORE_DISPUTE: "No agreed final score",
    reasons.DUPLICATE: "No single id",
    reasons.ROWS_DIFFER: "Not the rows that were published",
}
_ABOUT_THE_SCORE = frozenset({checks.POINTS, checks.PLAYS_SCORE, checks.SCORE})


class DoubtfulGame(BaseModel):
    game_id: str
    season: int
    week: int
    game_type: str
    gameday: date
    away_team: str
    home_team: str
    reason: str | None
    is_official: bool
    has_lines: bool
    failed_checks: list[str]

    @property
    def teams(self) -> tuple[str, str]:
        return self.away_team, self.home_team

    @property
    def touches_the_score(self) -> bool:
        """Any reason that is not known to be harmless does."""
        if not self.is_official or self.reason not in (reasons.MISSING_PART, reasons.FAILED_CHECK):
            return True
        return not self._codes.isdisjoint(_ABOUT_THE_SCORE)

    @property
    def touches_the_figures(self) -> bool:
        """A box score is whole without its plays."""
        return self.touches_the_score or not self.has_lines or self._codes != {checks.MISSING_PLAYS}

    @property
    def lacks(self) -> list[str]:
        found = [_LACKS[self.reason]] if self.reason in _LACKS else []
        if not self.is_official:
            return found or ["No official result or box score"]
        found += [check_in_words(text) for text in self.failed_checks]
        return found or ["Figures that clash with another game's" if self.has_lines else "No box score"]

    @property
    def _codes(self) -> set[str]:
        return {Check.of(text).code for text in self.failed_checks}


def check_in_words(text: str) -> str:
    check = Check.of(text)
    if check.code == checks.MISSING_PLAYS:
        return "No plays or drives"
    words = (check.detail or check.code).replace("_", " ")
    return words[:1].upper() + words[1:]


def doubt_in_brief(game: GameListing | LeagueListing) -> str | None:
    """A missing part is named, where the reason would only say that there is one."""
    if game.reason == reasons.MISSING_PART and game.failed_checks:
        return check_in_words(game.failed_checks[0])
    return game.reason


def next_step(reason: str | None) -> str:
    return _NEXT_STEPS.get(reason or "", "Each is checked again in every sweep.")


async def doubtful_games(gateway: Gateway, season: int | None) -> list[DoubtfulGame]:
    """Of every season, if none is given."""
    return await gateway.rows(DoubtfulGame, SQL["doubtful"], season)


async def stalled_since(readers: Readers, season: int | None) -> datetime | None:
    """The time of a season's newest official data, if it has more to come and the games lane is not bringing it."""
    async with readers.database.read() as connection:
        newest: datetime | None = await connection.fetchval(SQL["stalled"], season)
    return newest
