"""What to do with the unit that a release offers for a game."""

from dataclasses import dataclass, field, replace
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from gridwire_db.games import Parts
from gridwire_publisher.rules.changes import differences, lost_columns, rows_by_part
from gridwire_publisher.rules.checks import failed_checks, periods
from gridwire_schemas.attestations import HoldKind, Score
from gridwire_schemas.corrections import Cause, Change, Part
from gridwire_schemas.games import CALLED_OFF, LEAGUE_ZONE, Game, Side, Slot, Status
from gridwire_schemas.units import GameUnit, ScheduleRow

UPSTREAMS_CHANCE = timedelta(days=7)
_TUESDAY = 1


@dataclass(frozen=True)
class Circumstances:
    now: datetime
    released_at: datetime | None
    """None for an undated folder."""
    stats_built_at: datetime | None = None
    remapped: bool = False
    """The stored game was read with an older mapping."""
    live_final: Score | None = None
    vouched_for: Score | None = None
    damaged: frozenset[Part] = frozenset()
    """Stored parts that are no longer as they were published."""
    published_parts: frozenset[Part] = frozenset()
    same_unit: bool = False
    """This very unit is the one that was last committed."""


@dataclass(frozen=True)
class Hold:
    kind: HoldKind
    detail: str
    score: Score | None = None

    def __str__(self) -> str:
        return f"{self.kind}: {self.detail}"


@dataclass(frozen=True)
class Revision:
    cause: Cause
    whole_parts: list[Part]
    changes: list[Change] = field(default_factory=list)


@dataclass(frozen=True)
class Decision:
    game: Game | None = None
    """What to store, or None to leave the game as it is."""
    publishes: bool = False
    """The result and its parts are written, and not only the game's own row."""
    hold: Hold | None = None
    correction: Revision | None = None


def settles_at(slot: Slot) -> datetime:
    """The Thursday after the game's week, which runs from Wednesday to Tuesday."""
    thursday = slot.gameday + timedelta(days=(_TUESDAY - slot.gameday.weekday()) % 7 + 2)
    return datetime.combine(thursday, time(), ZoneInfo(LEAGUE_ZONE))


def score_of(game: Game) -> Score | None:
    known = game.away.score is not None and game.home.score is not None
    return Score.model_validate({"away": game.away.score, "home": game.home.score}) if known else None


def decide(unit: GameUnit, stored: Game | None, given: Circumstances) -> Decision:
    if stored is not None and stored.basis == "official":
        return _revise(unit, stored, given) if given.released_at else _add_missing_parts(unit, stored, given)
    # An undated folder may be older than the stored schedule, so it contributes only the result.
    keep_schedule = stored is not None and stored.basis == "schedule" and given.released_at is None
    # Unless the game was played on another day than the stored one, which shows which of them is old.
    keep_schedule &= not (stored and unit.schedule.played and unit.schedule.gameday != stored.gameday)
    scheduled = stored if stored and keep_schedule else _scheduled(unit.schedule, stored, given)
    waiting = Decision(game=None if stored and _same_row(stored, scheduled) else scheduled)
    if not unit.schedule.played:
        differs = keep_schedule and not _same_row(scheduled, _scheduled(unit.schedule, stored, given))
        return replace(waiting, hold=UNDATED if differs else None)
    if unit.defect:
        return replace(waiting, hold=Hold(HoldKind.MALFORMED, unit.defect))
    game = _official(scheduled, unit.schedule, Parts.of(unit), unit.plays is not None, given)
    if (given.released_at or given.now) < game.starts_at + UPSTREAMS_CHANCE and (hold := _not_yet(game, given)):
        return replace(waiting, hold=hold)
    return Decision(game.model_copy(update={"revision": 1}), publishes=True)


UNDATED = Hold(HoldKind.UNDATED_FOLDER, "it differs from what is stored, which a folder without --as-of never changes")


def _not_yet(game: Game, given: Circumstances) -> Hold | None:
    score = score_of(game)
    if game.failed_checks:
        return Hold(HoldKind.INCOMPLETE, "; ".join(game.failed_checks), score)
    if given.live_final not in (None, score) and given.vouched_for != score:
        return Hold(
            HoldKind.SCORE_DISPUTE, f"the official final is {score}, and the live final {given.live_final}", score
        )
    return None


def _revise(unit: GameUnit, stored: Game, given: Circumstances) -> Decision:
    if unit.defect:
        return _ours_kept(unit, stored, given, unit.defect, HoldKind.MALFORMED)
    if not unit.schedule.played:
        return _ours_kept(unit, stored, given, "the release no longer has a score")
    parts = Parts.of(unit)
    if unit.plays is None and not given.damaged & {"plays", "drives"}:
        parts = parts.model_copy(update={"plays": stored.plays, "drives": stored.drives})
    # A game that was complete without plays does not lose its corrections because plays have been switched on.
    plays_expected = unit.plays is not None and ("plays" in given.published_parts or bool(stored.failed_checks))
    game = _official(_scheduled(unit.schedule, stored, given), unit.schedule, parts, plays_expected, given)
    if dropped := [part for part, rows in rows_by_part(game).items() if not rows and part in given.published_parts]:
        return _ours_kept(unit, stored, given, f"the release lacks the {' and '.join(dropped)} that were published")
    if not given.damaged and (lost := {line.team for line in stored.players} - {line.team for line in game.players}):
        return _ours_kept(unit, stored, given, f"the release lacks the lines of {min(lost)} that were published")
    if not (given.damaged or given.remapped) and (columns := lost_columns(stored, game)):
        return _ours_kept(unit, stored, given, f"the release lacks the published column(s) {', '.join(columns)}")
    if game.failed_checks and not stored.failed_checks:
        return _ours_kept(unit, stored, given, "; ".join(game.failed_checks))
    return _replacement(stored, game, given)


def _add_missing_parts(unit: GameUnit, stored: Game, given: Circumstances) -> Decision:
    """An undated folder adds a part only if it makes the game no worse, and restores only what it once published."""
    if given.damaged:
        return _revise(unit, stored, given) if given.same_unit else Decision(hold=UNDATED)
    offered = Parts.of(unit)
    if unit.defect or _offered_score(unit) != score_of(stored):
        return Decision(hold=UNDATED)
    team_lines = [side.stats for side in (stored.away, stored.home) if side.stats]
    kept = {"teams": team_lines, "players": stored.players, "plays": stored.plays, "drives": stored.drives}
    merged = offered.model_copy(update={part: rows for part, rows in kept.items() if rows})
    game = _official(stored, unit.schedule, merged, unit.plays is not None, given)
    game = game.model_copy(update={"overtime": stored.overtime, "settled": stored.settled and not game.failed_checks})
    improves = len(game.failed_checks) < len(stored.failed_checks) or not game.failed_checks
    if improves and (differences(stored, game)[0] or game.failed_checks != stored.failed_checks):
        return _replacement(stored, game, given)
    alone = offered.added_to(stored)
    changed = [change for change in differences(stored, alone)[1] if rows_by_part(alone)[change.part]]
    return Decision(hold=UNDATED if changed else None)


def _replacement(stored: Game, game: Game, given: Circumstances) -> Decision:
    correction = None
    if given.damaged:
        # The stored rows cannot be trusted for a comparison. The same unit restores them, and corrects nothing.
        correction = None if given.same_unit else Revision("upstream", sorted(given.damaged))
    elif any(found := differences(stored, game)):
        completed = found[0] and not found[1]
        correction = Revision("completed" if completed else "mapping" if given.remapped else "upstream", *found)
    settled = game.settled or (stored.settled and not game.failed_checks)
    game = game.model_copy(update={"revision": stored.revision + bool(correction), "settled": settled})
    rewritten = (stored.game_id, stored.failed_checks, rows_by_part(stored)) != (
        game.game_id,
        game.failed_checks,
        rows_by_part(game),
    )
    if given.damaged or rewritten:
        return Decision(game, publishes=True, correction=correction)
    return Decision(None if _same_row(stored, game) else game)


def _offered_score(unit: GameUnit) -> Score | None:
    row = unit.schedule
    return Score.model_validate({"away": row.away_score, "home": row.home_score}) if row.played else None


def _ours_kept(
    unit: GameUnit, stored: Game, given: Circumstances, why: str, kind: HoldKind = HoldKind.OURS_KEPT
) -> Decision:
    offered = _offered_score(unit)
    if offered not in (None, score_of(stored)) and "result" not in given.damaged:
        return Decision(
            hold=Hold(HoldKind.SCORE_CONFLICT, f"the release says {offered}, not {score_of(stored)}; {why}", offered)
        )
    return Decision(hold=Hold(kind, why, offered))


def _scheduled(row: ScheduleRow, stored: Game | None, given: Circumstances) -> Game:
    """nflverse never says postponed or canceled, so those stand until it gives the game another day."""
    called_off = stored is not None and stored.status in CALLED_OFF and stored.gameday == row.gameday
    return Game(
        **row.model_dump(include={*Slot.model_fields, "stadium", "spread_line", "total_line"}),
        status=stored.status if stored and called_off else Status.SCHEDULED,
        as_of=given.released_at or given.now,
        home=Side(team=row.home_team, moneyline=row.home_moneyline),
        away=Side(team=row.away_team, moneyline=row.away_moneyline),
    )


def _official(scheduled: Game, row: ScheduleRow, parts: Parts, plays_expected: bool, given: Circumstances) -> Game:
    sides = {
        name: side.model_copy(update={"score": getattr(row, f"{name}_score"), "periods": periods(parts.plays, name)})
        for name, side in (("home", scheduled.home), ("away", scheduled.away))
    }
    result = {
        "status": Status.FINAL,
        "basis": "official",
        "overtime": row.overtime,
        "as_of": given.released_at or given.now,
    }
    game = parts.added_to(scheduled.model_copy(update=result | sides))
    failed = failed_checks(game, plays_expected)
    settled = not failed and given.stats_built_at is not None and given.stats_built_at >= settles_at(game)
    return game.model_copy(update={"failed_checks": failed, "settled": settled})


_NOT_THE_ROW = {
    **dict.fromkeys(("as_of", "release_id", "version", "simulated", "players", "plays", "drives"), True),
    **{side: {"stats"} for side in ("home", "away")},
}


def _same_row(one: Game, other: Game) -> bool:
    return one.model_dump(exclude=_NOT_THE_ROW) == other.model_dump(exclude=_NOT_THE_ROW)  # type: ignore[arg-type]
