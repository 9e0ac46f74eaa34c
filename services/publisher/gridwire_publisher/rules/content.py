"""What a unit says of a game, and the game that is made of it."""

from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Any

from gridwire_core.clock import CLOCK_TOLERANCE
from gridwire_core.parts import GameParts
from gridwire_leagues import league_of
from gridwire_nfl.parts import PLAYS
from gridwire_publisher.rules.facts import Facts, Offer, is_remapped
from gridwire_publisher.rules.lost_schedule import keep_schedule
from gridwire_publisher.rules.screen import screened
from gridwire_schemas.any_league import AnyGame, AnyRow, AnyUnit
from gridwire_schemas.attestations import Score
from gridwire_schemas.games import CALLED_OFF, Details, Status
from gridwire_schemas.leagues import LeagueRow
from gridwire_schemas.units import GameUnit, LeftOut, PackedRows


@dataclass(frozen=True)
class Content:
    """A unit's content, without what is impossible."""

    row: AnyRow
    given_row: AnyRow
    """Before anything that it lacks was kept from the stored game."""
    parts: GameParts
    left_out: list[LeftOut]
    schedule_lost: set[str]
    plays_expected: bool = True
    pbp: PackedRows | None = None

    @property
    def score(self) -> Score | None:
        if self.row.away_score is None or self.row.home_score is None:
            return None
        return Score(away=self.row.away_score, home=self.row.home_score)


def content_of(offer: Offer, unit: AnyUnit, stored: AnyGame | None) -> Content:
    row, schedule_lost = keep_schedule(unit.schedule, stored, offer.league.schedule_bounds)
    parts, impossible = screened(offer.league.shapes.parts.of(unit))
    content = Content(row, unit.schedule, parts, [*unit.left_out, *impossible], schedule_lost)
    if not isinstance(unit, GameUnit):
        return content
    defects = [LeftOut(part="players", detail=unit.defect)] if unit.defect else []
    return replace(content, left_out=defects + content.left_out, plays_expected=unit.plays is not None, pbp=unit.pbp)


def trusted_parts(stored: AnyGame, facts: Facts) -> tuple[GameParts, list[LeftOut]]:
    """The stored rows that may stand in for a release's: as they were published, and possible."""
    parts = league_of(stored).shapes.parts.of_game(stored)
    for part in parts.DECLARED:
        if facts.damaged & {part.name, part.derived_from}:
            parts = parts.with_rows(part, [])
    return screened(parts)


def is_still_to_come(row: AnyRow, offer: Offer) -> bool:
    return row.starts_at > offer.now + CLOCK_TOLERANCE + (timedelta() if row.kickoff else timedelta(days=1))


def scheduled_game(offer: Offer, row: AnyRow, stored: AnyGame | None) -> AnyGame:
    """A schedule may be slow to say postponed or canceled, so those stand until it gives the game another day."""
    called_off = stored is not None and stored.status in CALLED_OFF and stored.gameday == row.gameday
    status: Status = row.status if isinstance(row, LeagueRow) else Status.SCHEDULED
    return offer.league.shapes.game(
        **row.model_dump(include=set(offer.league.shapes.scheduled_fields)),
        **offer.league.sides_from(row),
        status=stored.status if stored and called_off and status is Status.SCHEDULED else status,
        as_of=offer.released_at or offer.now,
    )


def with_new_details(offer: Offer, stored: AnyGame, offered: AnyGame, facts: Facts) -> AnyGame:
    """What an older mapping did not read, which even an undated folder may add."""
    if not isinstance(stored, Details):
        return stored
    if not is_remapped(offer, facts) and any(getattr(stored, name) is not None for name in Details.model_fields):
        return stored
    new = [name for name in Details.model_fields if getattr(stored, name) is None]
    return stored.model_copy(update={name: getattr(offered, name) for name in new})


def official_game(offer: Offer, scheduled: AnyGame, content: Content, facts: Facts) -> tuple[AnyGame, list[str]]:
    """The game with its result, checked, and the contradictions that were settled on the way."""
    league, row, live = offer.league, content.row, facts.evidence.live_final
    away = scheduled.away.model_copy(update={"score": row.away_score})
    home = scheduled.home.model_copy(update={"score": row.home_score})
    result = {"status": Status.FINAL, "basis": "official", "away": away, "home": home}
    game = content.parts.added_to(scheduled.model_copy(update=result | {"as_of": offer.released_at or offer.now}))
    game, settlements = league.with_figures(game, row, live.overtime if live and live.score == content.score else None)
    failed = [str(check) for check in league.failed_checks(game, content.plays_expected, content.left_out)]
    return game.model_copy(update={"failed_checks": failed}), settlements


def plays_of(holder: GameParts | AnyGame) -> list[Any]:
    """Some leagues have none."""
    return getattr(holder, PLAYS.name, [])
