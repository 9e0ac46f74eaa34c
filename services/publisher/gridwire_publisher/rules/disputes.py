"""When a score is in doubt, and which hold says so."""

from dataclasses import replace

from gridwire_core.checks import MISSING_LINES, PLAYS_SCORE, PLAYS_UNFINISHED, POINTS
from gridwire_publisher.rules.content import Content
from gridwire_publisher.rules.decision import Decision
from gridwire_publisher.rules.facts import Facts, Hold, Offer, checks_of, score_of
from gridwire_schemas.any_league import AnyGame
from gridwire_schemas.attestations import HoldKind, Score


def espns_objection(score: Score, facts: Facts) -> str | None:
    if facts.evidence.live_final and facts.evidence.contradicts(score):
        return f"the official final is {score}, and the live final {facts.evidence.live_final.score}"
    return None


def ours_kept(content: Content, stored: AnyGame, facts: Facts, why: str) -> Decision:
    offered, ours = content.score, score_of(stored)
    if offered not in (None, ours) and "result" not in facts.damaged:
        return Decision(hold=Hold(HoldKind.SCORE_CONFLICT, f"the release says {offered}, not {ours}; {why}", offered))
    return Decision(hold=Hold(HoldKind.MALFORMED if content.left_out else HoldKind.OURS_KEPT, why, offered))


def hold_by_parts(offer: Offer, content: Content, stored: AnyGame, facts: Facts) -> Hold | None:
    """Lines and plays that have both left the stored score speak for another, until neither does."""
    league, ours, offered = offer.league, score_of(stored), content.parts.added_to(stored)
    current, theirs = facts.evidence.hold, league.score_by_plays(offered)
    standing = current is not None and current.hold is HoldKind.SCORE_CONFLICT and bool(current.checks)
    plays_differ = theirs not in (None, ours)
    if "result" in facts.damaged or not (plays_differ or standing):
        return None
    failed = league.failed_checks(offered, False, ())
    stored_codes = {check.code for check in checks_of(stored)}
    codes = {check.code for check in failed} - stored_codes
    # Lines that have changed can still pass for the stored score, since some points are credited to nobody.
    had, have = league.points_by_lines(stored), league.points_by_lines(offered)
    lines_changed = not have.items() <= had.items()
    if theirs and PLAYS_SCORE in codes and (POINTS in codes or lines_changed):
        against = [check for check in failed if check.code in (POINTS, PLAYS_SCORE)]
        detail = f"the release says {theirs}, not {ours}; {'; '.join(map(str, against))}"
        return Hold(HoldKind.SCORE_CONFLICT, detail, theirs, checks=against)
    plays_are_short = content.plays_expected and (theirs is None or PLAYS_UNFINISHED in codes)
    lines_are_short = POINTS not in stored_codes and any(points < had.get(key, 0) for key, points in have.items())
    lines_differ = codes & {POINTS, MISSING_LINES} or lines_are_short or (lines_changed and theirs is None)
    if standing and (plays_differ or plays_are_short or lines_differ):
        return Hold(HoldKind.OURS_KEPT, f"the release's lines and plays do not make {ours}")
    return None


def weightier_hold(by_schedule: Hold, by_parts: Hold, stored: AnyGame, facts: Facts) -> Hold:
    """A hold has one score. Where the release gives two, it must not be the only one that an operator has rejected."""
    vouch, ours = facts.evidence.vouch, score_of(stored)
    if vouch and ours and by_schedule.score and by_parts.score:
        parts_stand = not vouch.rejects(by_parts.score, ours)
        if parts_stand and vouch.rejects(by_schedule.score, ours):
            return by_parts
    # The schedule may come back by itself, and that would not answer the lines.
    standing = facts.evidence.hold.checks if facts.evidence.hold else []
    return replace(by_schedule, checks=by_parts.checks or standing)
