"""What a game should become, given the unit that a release offers for it."""

from dataclasses import dataclass, field, replace
from datetime import timedelta
from typing import Any

from gridwire_core.checks import LEFT_OUT, MISSING_LINES, MISSING_PLAYS, PLAYS_SCORE, PLAYS_UNFINISHED, POINTS
from gridwire_core.clock import CLOCK_TOLERANCE
from gridwire_core.parts import GameParts
from gridwire_leagues import league_of
from gridwire_nfl.parts import DRIVES, PLAYS
from gridwire_nfl.relations.pbp import PLAY_FIELDS
from gridwire_publisher.rules.changes import differences, is_derived, rows_by_part
from gridwire_publisher.rules.facts import UNDATED, Facts, Hold, Offer, checks_of, score_of
from gridwire_publisher.rules.losses import filled_from, keep_lost, keep_schedule, loss_hold, still_short
from gridwire_publisher.rules.packed import Replacement, lost_columns
from gridwire_publisher.rules.pbp import lost_with_parts, lost_with_pbp, pbp_of
from gridwire_publisher.rules.screen import screened
from gridwire_schemas.any_league import AnyGame, AnyRow, AnyUnit
from gridwire_schemas.attestations import Check, HoldKind, Score
from gridwire_schemas.corrections import Cause, PartChange
from gridwire_schemas.games import CALLED_OFF, Details, Status
from gridwire_schemas.leagues import LeagueRow
from gridwire_schemas.units import GameUnit, LeftOut, PackedRows


@dataclass(frozen=True)
class Revision:
    cause: Cause
    whole_parts: list[str]
    changes: list[PartChange] = field(default_factory=list)


@dataclass(frozen=True)
class Decision:
    game: AnyGame | None = None
    """What to store, or None to leave the game as it is."""
    publishes: bool = False
    """The result and its parts are written, and not only the game's own row."""
    hold: Hold | None = None
    correction: Revision | None = None
    settlements: list[str] = field(default_factory=list)
    """Contradictions in the release that a better source settled."""
    pbp: Replacement | None = None
    """Its plays with every column. They can change while the game does not."""


@dataclass(frozen=True)
class _Content:
    """A unit's content, without what is impossible."""

    row: AnyRow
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


def decide(offer: Offer, unit: AnyUnit, facts: Facts) -> Decision:
    stored = facts.resolution.same.game if facts.resolution.same else None
    row, schedule_lost = keep_schedule(unit.schedule, stored, offer.league.schedule_bounds)
    parts, impossible = screened(offer.league.shapes.parts.of(unit))
    content = _Content(row, parts, [*unit.left_out, *impossible], schedule_lost)
    if isinstance(unit, GameUnit):
        left_out = [*([LeftOut(part="players", detail=unit.defect)] if unit.defect else []), *content.left_out]
        content = replace(content, left_out=left_out, plays_expected=unit.plays is not None, pbp=unit.pbp)
    if hold := _identity_hold(offer, content, facts):
        return Decision(hold=hold)
    if stored is None or stored.basis != "official":
        return _before_the_result(offer, content, stored, facts)
    if offer.released_at is None and not (facts.damaged and _is_last_committed(offer, facts)):
        return _from_undated_folder(offer, content, stored, facts)
    return _revise(offer, content, stored, facts)


def _identity_hold(offer: Offer, content: _Content, facts: Facts) -> Hold | None:
    """It never expires, since time does not show which of two games is the real one."""
    rival, score = facts.resolution.rival, content.score
    if successor := facts.evidence.withdrawn_for:
        return Hold(HoldKind.OURS_KEPT, f"identity: an operator withdrew it in favour of {successor}", score, successor)
    # An undated folder may just be old, unless it contradicts itself.
    other_is_listed = rival is not None and rival.game.game_id in offer.opening.units
    if offer.released_at is None and (rival or facts.resolution.displaced) and not other_is_listed:
        return UNDATED
    if rival is None:
        return None
    if rival.game.game_id == offer.name:
        row, game = content.row, rival.game
        theirs, ours = row.game_type, game.game_type
        if theirs == ours:
            theirs = f"{row.away_team} at {row.home_team} in {row.season}"
            ours = f"{game.away.team} at {game.home.team} in {game.season}"
        detail = f"the release calls it {theirs}, and it was published as {ours}"
        return Hold(HoldKind.OURS_KEPT, f"identity: {detail}", score)
    detail = f"identity: it may be {rival.game.game_id} again, and {offer.league.one_at_a_time}"
    return Hold(HoldKind.OURS_KEPT, detail, score, rival.game.game_id)


def _before_the_result(offer: Offer, content: _Content, stored: AnyGame | None, facts: Facts) -> Decision:
    row, offered = content.row, _scheduled(offer, content.row, stored)
    scheduled = offered
    # An undated folder may be older than the stored schedule, so it contributes only the result. Unless the game was
    # played on another day than the stored one, which shows which of them is old.
    if stored and stored.basis == "schedule" and not offer.released_at:
        scheduled = offered if row.played and row.gameday != stored.gameday else stored
        scheduled = _with_new_details(offer, scheduled, offered, facts)
    loss = loss_hold([], content.schedule_lost, [], content.score) if offer.released_at else None
    waiting = Decision(None if stored and _same_row(stored, scheduled) else scheduled, hold=loss)
    if content.score is None:
        return waiting if _same_row(scheduled, offered) else replace(waiting, hold=UNDATED)

    game, settlements = _official(offer, scheduled, content, facts)
    if _is_still_to_come(row, offer):
        return replace(waiting, hold=Hold(HoldKind.MALFORMED, "it has a score, and has not kicked off", content.score))
    if (offer.released_at or offer.now) < game.starts_at + offer.league.upstreams_chance:
        if game.failed_checks:
            kind = HoldKind.MALFORMED if content.left_out else HoldKind.INCOMPLETE
            hold = Hold(kind, "; ".join(game.failed_checks), content.score, checks=checks_of(game))
            return replace(waiting, hold=hold)
        if dispute := _dispute(content.score, facts):
            return replace(waiting, hold=Hold(HoldKind.SCORE_DISPUTE, dispute, content.score))
    # The unit that was published is only being restored, to a row that something else has reset.
    restored = facts.evidence.publication if _is_last_committed(offer, facts) else None
    game = game.model_copy(update={"revision": restored.revision if restored else facts.evidence.spent_revision + 1})
    pbp = pbp_of(offer, content.pbp, _plays(content.parts))
    return Decision(game, publishes=True, hold=loss, settlements=settlements, pbp=pbp)


def _is_still_to_come(row: AnyRow, offer: Offer) -> bool:
    return row.starts_at > offer.now + CLOCK_TOLERANCE + (timedelta() if row.kickoff else timedelta(days=1))


def _revise(offer: Offer, content: _Content, stored: AnyGame, facts: Facts) -> Decision:
    if content.score is None:
        return _ours_kept(content, stored, facts, "the release no longer has a score")
    by_parts = _hold_by_parts(offer, content, stored, facts)
    if by_parts and content.score == score_of(stored):
        return Decision(hold=by_parts)
    decision = _merge(offer, content, stored, facts)
    if by_parts and decision.hold and decision.hold.kind is HoldKind.SCORE_CONFLICT:
        if _hides_a_claim(decision.hold, by_parts, stored, facts):
            return Decision(hold=by_parts)
        # The schedule may come back by itself, and that would not answer the lines.
        standing = facts.evidence.hold.checks if facts.evidence.hold else []
        return replace(decision, hold=replace(decision.hold, checks=by_parts.checks or standing))
    return decision


def _hides_a_claim(by_schedule: Hold, by_parts: Hold, stored: AnyGame, facts: Facts) -> bool:
    """A hold has one score. Where the release gives two, it must not be the only one that an operator has rejected."""
    vouch, ours = facts.evidence.vouch, score_of(stored)
    if not (vouch and ours and by_schedule.score and by_parts.score):
        return False
    return vouch.rejects(by_schedule.score, ours) and not vouch.rejects(by_parts.score, ours)


def _merge(offer: Offer, content: _Content, stored: AnyGame, facts: Facts) -> Decision:
    """The release's game, with what it lacks kept from the stored one, unless that would be worse."""
    if content.row.starts_at > stored.starts_at and _is_still_to_come(content.row, offer):
        return _ours_kept(content, stored, facts, "the release says that it has not kicked off")
    trusted, impossible = _trusted_parts(stored, facts)
    offered = content.parts
    if not content.plays_expected:
        offered = offered.with_rows(PLAYS, trusted.rows(PLAYS)).with_rows(DRIVES, trusted.rows(DRIVES))
    unreadable = {row.part for row in content.left_out}
    pbp_lost = lost_columns(facts.evidence.pbp, content.pbp) if content.pbp else frozenset()
    kept = keep_lost(trusted, offered, unreadable, facts.evidence.dropped_rows, lost_with_pbp(pbp_lost))
    pbp_lost |= lost_with_parts(facts.evidence.pbp, content.pbp, kept.columns_lost)
    # A row that is left out costs nothing while the stored game can stand in for it.
    already_short = bool(impossible or facts.damaged) or any(check.code == LEFT_OUT for check in checks_of(stored))
    stood_in_for = [] if already_short else content.left_out
    columns_lost = kept.columns_lost | content.schedule_lost | {PLAY_FIELDS.get(column, column) for column in pbp_lost}
    loss = loss_hold(kept.rows_lost, columns_lost, stood_in_for, content.score)
    # A newer mapping may work all of a derived part out anew.
    compared = [part for part in offer.league.parts if not (part.derived_from and _is_remapped(offer, facts))]
    rows_are_lost = bool(kept.rows_lost or stood_in_for)
    is_garbled = (rows_are_lost or kept.columns_lost or pbp_lost) and kept.is_garbled(compared, rows_are_lost)
    # A column of `pbp` is kept by its plays' ids.
    if loss and (is_garbled or not kept.fits or (pbp_lost and PLAYS in kept.with_new_ids)):
        return _ours_kept(content, stored, facts, loss.detail)
    published = facts.evidence.publication.digests if facts.evidence.publication else {}
    gone = [part.name for part in offer.league.parts if part.name in published and not kept.parts.rows(part)]
    if gone and not impossible:
        return _ours_kept(content, stored, facts, f"the release lacks the {' and '.join(gone)} that were published")

    mended = replace(content, parts=kept.parts, left_out=content.left_out if already_short else [])
    game, settlements = _official(offer, _scheduled(offer, content.row, stored), mended, facts)
    if worse := _new_failures(offer, stored, trusted, game, mended, facts):
        why = "; ".join([*([loss.detail] if loss else []), *map(str, worse)])
        return _ours_kept(content, stored, facts, why)
    if _loses_its_periods(stored, game):
        return _ours_kept(content, stored, facts, "the release's plays do not give the points by quarter")
    if content.score and content.score != score_of(stored) and (dispute := _dispute(content.score, facts)):
        return _ours_kept(content, stored, facts, dispute)
    # Rows that are kept are as short as they were, though the release has nothing to leave out.
    if not mended.left_out and (kept.rows_lost or (_plays(trusted) and not content.plays_expected)):
        game = still_short(stored, game)
    # The stats that are kept may be the very ones that the league has corrected.
    has_old_stats = kept.has_stored_stats or any(part.side and part.name in unreadable for part in offer.league.parts)
    game = game.model_copy(update={"settled": game.settled and not has_old_stats})
    decision = replace(_replacement(offer, stored, game, facts), hold=loss, settlements=settlements)
    pbp, ours = pbp_of(offer, content.pbp, _plays(content.parts)), facts.evidence.pbp
    if pbp is None or (ours and ours.sha256 == pbp.rows.sha256 and offer.name not in offer.opening.rewrite):
        return decision
    keeps_plays = len(_plays(game)) > len(_plays(content.parts))
    return replace(decision, pbp=replace(pbp, stored=ours, kept_columns=pbp_lost, keeps_rows=keeps_plays))


def _loses_its_periods(stored: AnyGame, game: AnyGame) -> bool:
    """With the same plays, it is a newer mapping that no longer trusts them."""
    had_them, has_them = (bool(one.away.periods and one.home.periods) for one in (stored, game))
    return had_them and not has_them and score_of(game) == score_of(stored) and _plays(game) != _plays(stored)


def _with_new_details(offer: Offer, stored: AnyGame, offered: AnyGame, facts: Facts) -> AnyGame:
    """What an older mapping did not read, which even an undated folder may add."""
    if not isinstance(stored, Details):
        return stored
    if not _is_remapped(offer, facts) and any(getattr(stored, name) is not None for name in Details.model_fields):
        return stored
    new = [name for name in Details.model_fields if getattr(stored, name) is None]
    return stored.model_copy(update={name: getattr(offered, name) for name in new})


def _hold_by_parts(offer: Offer, content: _Content, stored: AnyGame, facts: Facts) -> Hold | None:
    """Lines and plays that have both left the stored score speak for another, until neither does."""
    league, ours, offered = offer.league, score_of(stored), content.parts.added_to(stored)
    current, theirs = facts.evidence.hold, league.score_by_plays(offered)
    standing = current is not None and current.hold is HoldKind.SCORE_CONFLICT and bool(current.checks)
    plays_differ = theirs not in (None, ours)
    if "result" in facts.damaged or not (plays_differ or standing):
        return None
    failed = league.failed_checks(offered, False, ())
    codes = {check.code for check in failed} - {check.code for check in checks_of(stored)}
    # Lines that have changed can still pass for the stored score, since some points are credited to nobody.
    lines_changed = not league.points_by_lines(offered).items() <= league.points_by_lines(stored).items()
    if theirs and PLAYS_SCORE in codes and (POINTS in codes or lines_changed):
        against = [check for check in failed if check.code in (POINTS, PLAYS_SCORE)]
        detail = f"the release says {theirs}, not {ours}; {'; '.join(map(str, against))}"
        return Hold(HoldKind.SCORE_CONFLICT, detail, theirs, checks=against)
    plays_are_short = content.plays_expected and (theirs is None or PLAYS_UNFINISHED in codes)
    if standing and (
        plays_differ or plays_are_short or codes & {POINTS, MISSING_LINES} or (lines_changed and theirs is None)
    ):
        return Hold(HoldKind.OURS_KEPT, f"the release's lines and plays do not make {ours}")
    return None


def _trusted_parts(stored: AnyGame, facts: Facts) -> tuple[GameParts, list[LeftOut]]:
    """The stored rows that may stand in for a release's: as they were published, and possible."""
    parts = league_of(stored).shapes.parts.of_game(stored)
    for part in parts.DECLARED:
        if facts.damaged & {part.name, part.derived_from}:
            parts = parts.with_rows(part, [])
    return screened(parts)


def _new_failures(
    offer: Offer, stored: AnyGame, trusted: GameParts, game: AnyGame, content: _Content, facts: Facts
) -> list[Check]:
    """The stored game is checked afresh, since the checks or the plays switch may have changed since it was stored."""
    before = {check.code for check in checks_of(stored)}
    if not facts.damaged:
        afresh = offer.league.failed_checks(trusted.added_to(stored), content.plays_expected, ())
        before |= {check.code for check in afresh}
        # What was missing could fail no check, so it is taken when it arrives, whatever it fails.
        if before and score_of(game) == score_of(stored) and differences(stored, game)[0]:
            return []
    elif "plays" not in facts.damaged and not _plays(trusted):
        before.add(MISSING_PLAYS)
    return [check for check in checks_of(game) if check.code not in {LEFT_OUT, *before}]


def _from_undated_folder(offer: Offer, content: _Content, stored: AnyGame, facts: Facts) -> Decision:
    """It may be old, so it only adds a part that makes the game no worse, and mends what Gridwire derives."""
    if facts.damaged or content.score != score_of(stored):
        return Decision(hold=UNDATED)
    (ours, impossible), merged = _trusted_parts(stored, facts), content.parts
    theirs = content.parts.added_to(stored)
    changes = [change for change in differences(ours.added_to(stored), theirs)[1] if getattr(merged, change.part)]
    same_files = _is_remapped(offer, facts) and all(is_derived(offer.league, one) for one in changes)
    for part in offer.league.parts:
        if ours.rows(part) and not (same_files and any(change.part == part.name for change in changes)):
            merged = merged.with_rows(part, ours.rows(part))
    if same_files:
        merged = filled_from(keep_lost(ours, merged, (), facts.evidence.dropped_rows).parts, content.parts)
    row = content.row.model_copy(update={"overtime": stored.overtime})
    left_out = [*impossible, *(one for one in content.left_out if not getattr(ours, one.part, None))]
    scheduled = stored.model_copy(update={"stadium": row.stadium}) if same_files and row.neutral_site else stored
    if same_files:
        scheduled = _with_new_details(offer, scheduled, _scheduled(offer, row, stored), facts)
    game, settlements = _official(offer, scheduled, replace(content, row=row, parts=merged, left_out=left_out), facts)
    failed = still_short(stored, game).failed_checks
    game = game.model_copy(update={"failed_checks": failed, "settled": stored.settled and not failed})

    hold = UNDATED if changes and not same_files else None
    adds_a_part = bool(differences(stored, game)[0])
    if adds_a_part and failed and stored.failed_checks and len(failed) >= len(stored.failed_checks):
        return Decision(hold=hold)
    same_plays = same_files or not any(change.part == PLAYS.name for change in changes)
    lacks_pbp = bool(_plays(game)) and facts.evidence.pbp is None
    pbp = pbp_of(offer, content.pbp, _plays(content.parts)) if lacks_pbp and same_plays else None
    if not (adds_a_part or same_files or failed != stored.failed_checks):
        return Decision(hold=hold, pbp=pbp)
    decision = replace(_replacement(offer, stored, game, facts), settlements=settlements, pbp=pbp)
    return decision if decision.game else Decision(hold=hold, pbp=pbp)


def _replacement(offer: Offer, stored: AnyGame, game: AnyGame, facts: Facts) -> Decision:
    correction = None
    if facts.damaged:
        # The stored rows cannot be trusted for a comparison. The same unit restores them, and corrects nothing.
        correction = None if _is_last_committed(offer, facts) else Revision("upstream", sorted(facts.damaged))
    else:
        whole_parts, changes = differences(stored, game)
        if changes and _is_remapped(offer, facts) and all(is_derived(offer.league, one) for one in changes):
            correction = Revision("mapping", whole_parts, changes)
        elif changes or whole_parts:
            correction = Revision("upstream" if changes else "completed", whole_parts, changes)
    revision = max(stored.revision, facts.evidence.spent_revision) + 1 if correction else stored.revision
    # A day that was too early may be all that settled it.
    stays_settled = stored.settled and offer.league.settles_at(game) <= offer.league.settles_at(stored)
    settled = game.settled or (stays_settled and not game.failed_checks)
    game = game.model_copy(update={"revision": revision, "settled": settled})
    before, after = ((one.game_id, one.failed_checks, rows_by_part(one)) for one in (stored, game))
    if facts.damaged or before != after:
        return Decision(game, publishes=True, correction=correction)
    return Decision(None if _same_row(stored, game) else game)


def _is_last_committed(offer: Offer, facts: Facts) -> bool:
    return facts.evidence.committed is not None and facts.evidence.committed.sha256 == offer.sha256


def _is_remapped(offer: Offer, facts: Facts) -> bool:
    committed = facts.evidence.committed
    return committed is not None and committed.mapping_version < offer.opening.release.mapping_version


def _dispute(score: Score, facts: Facts) -> str | None:
    if facts.evidence.live_final and facts.evidence.contradicts(score):
        return f"the official final is {score}, and the live final {facts.evidence.live_final.score}"
    return None


def _ours_kept(content: _Content, stored: AnyGame, facts: Facts, why: str) -> Decision:
    offered, ours = content.score, score_of(stored)
    if offered not in (None, ours) and "result" not in facts.damaged:
        return Decision(hold=Hold(HoldKind.SCORE_CONFLICT, f"the release says {offered}, not {ours}; {why}", offered))
    return Decision(hold=Hold(HoldKind.MALFORMED if content.left_out else HoldKind.OURS_KEPT, why, offered))


def _scheduled(offer: Offer, row: AnyRow, stored: AnyGame | None) -> AnyGame:
    """A schedule may be slow to say postponed or canceled, so those stand until it gives the game another day."""
    called_off = stored is not None and stored.status in CALLED_OFF and stored.gameday == row.gameday
    status: Status = row.status if isinstance(row, LeagueRow) else Status.SCHEDULED
    return offer.league.shapes.game(
        **row.model_dump(include=set(offer.league.shapes.scheduled_fields)),
        **offer.league.sides_from(row),
        status=stored.status if stored and called_off and status is Status.SCHEDULED else status,
        as_of=offer.released_at or offer.now,
    )


def _official(offer: Offer, scheduled: AnyGame, content: _Content, facts: Facts) -> tuple[AnyGame, list[str]]:
    """The game with its result, checked, and the contradictions that were settled on the way."""
    league, row, live = offer.league, content.row, facts.evidence.live_final
    away = scheduled.away.model_copy(update={"score": row.away_score})
    home = scheduled.home.model_copy(update={"score": row.home_score})
    result = {"status": Status.FINAL, "basis": "official", "away": away, "home": home}
    game = content.parts.added_to(scheduled.model_copy(update=result | {"as_of": offer.released_at or offer.now}))
    game, settlements = league.with_figures(game, row, live.overtime if live and live.score == content.score else None)
    failed = [str(check) for check in league.failed_checks(game, content.plays_expected, content.left_out)]
    built_at = offer.opening.stats_built_at
    settled = not failed and built_at is not None and built_at >= league.settles_at(game)
    return game.model_copy(update={"failed_checks": failed, "settled": settled}), settlements


def _plays(holder: GameParts | AnyGame) -> list[Any]:
    """Some leagues have none."""
    return getattr(holder, PLAYS.name, [])


def _same_row(one: AnyGame, other: AnyGame) -> bool:
    labels = ("as_of", "release_id", "version", "simulated", *(part.name for part in league_of(one).parts))
    not_the_row: Any = dict.fromkeys(labels, True) | {side: {"stats"} for side in ("home", "away")}
    return one.model_dump(exclude=not_the_row) == other.model_dump(exclude=not_the_row)
