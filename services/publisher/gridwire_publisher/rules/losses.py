"""Nothing stored is lost quietly. What a release lacks is kept from the stored game, and named.

A few rows or values that go are a correction, as each part declares. More than that is a loss.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from gridwire_core.checks import LEFT_OUT
from gridwire_core.parts import TEAMS, Bounds, GameParts, Part
from gridwire_publisher.rules.facts import Hold, checks_of
from gridwire_publisher.rules.lost_columns import lost_columns
from gridwire_publisher.rules.mixing import can_keep_columns, can_keep_rows, has_given_away, have_a_share, stats_of
from gridwire_publisher.rules.pairs import Rows, paired
from gridwire_publisher.rules.renames import have_moved, renamed_rows
from gridwire_publisher.rules.replaced_columns import has_replaced_column
from gridwire_publisher.rules.screen import out_of_bounds
from gridwire_schemas.any_league import AnyGame, AnyRow
from gridwire_schemas.attestations import HoldKind, Score
from gridwire_schemas.games import Details
from gridwire_schemas.leagues import LeagueRow
from gridwire_schemas.units import LeftOut, ScheduleRow

# A game that turns out to have been indoors loses its temperature and its wind, and perhaps its surface.
_MAY_BLANK_DETAILS = 3
_NEVER_KEPT = {"status", "away_team", "home_team", "away_score", "home_score"}
_UNCHECKED = ("espn_id", "stadium", "spread_line", "total_line", "home_moneyline", "away_moneyline")

Dropped = Mapping[str, Sequence[str]]
"""For each part, the keys of the rows that corrections have removed."""


@dataclass
class Kept:
    parts: GameParts
    """The offered rows, with what they lack taken from the stored ones."""
    rows_lost: list[str] = field(default_factory=list)
    columns_lost: set[str] = field(default_factory=set)
    fits: bool = True
    """False where what is kept cannot be mixed with what is offered."""
    has_stored_stats: bool = False
    """Some lines, or one of their stats, are not the release's."""
    with_new_ids: set[Part] = field(default_factory=set)
    compared: dict[Part, tuple[Rows, Rows, Collection[str]]] = field(default_factory=dict)
    """Each part's stored rows, the offered ones, and the columns that were put back in those."""

    def is_garbled(self, parts: Collection[Part], rows_are_lost: bool) -> bool:
        return any(
            has_replaced_column(part, paired(stored, offered), lost, rows_are_lost) or have_moved(part, stored, offered)
            for part, (stored, offered, lost) in self.compared.items()
            if part in parts
        )


def keep_lost(
    stored: GameParts,
    offered: GameParts,
    unreadable: Collection[str],
    dropped: Dropped,
    known_lost: Mapping[Part, Collection[str]] = {},
) -> Kept:
    """`unreadable` names the parts that had rows left out, from which any row that has gone is lost.

    Rows that earlier corrections dropped count too, so that a part cannot be worn away a correction at a time.
    """
    kept, parts_with_lost_rows = Kept(offered), set()
    unpaired: dict[Part, list[Any]] = {}
    lost_of_players: dict[str, object] = {}
    # Teams last, since two lines are too few to show that a column has been zeroed.
    for part in sorted(offered.DECLARED, key=lambda part: part.name == TEAMS):
        old, new = part.keyed(stored.rows(part)), part.keyed(offered.rows(part))
        if old and (part.derived_from in parts_with_lost_rows or part.reads & kept.columns_lost):
            kept.parts = kept.parts.with_rows(part, stored.rows(part))
            continue
        renamed = renamed_rows(part, old, new)
        kept.with_new_ids |= {part} if renamed else set()
        earlier = {key: old[was] for key in new if (was := renamed.get(key, key)) in old}
        new |= {key: _without_stand_ins(part, new[key], stored_row) for key, stored_row in earlier.items()}
        shared = _numbers_of(part) & lost_of_players.keys() if part.name == TEAMS else ()
        known = dict.fromkeys(known_lost.get(part, ())) | {name: lost_of_players[name] for name in shared}
        lost = lost_columns(part, earlier, new, known)
        if part.name == TEAMS and (also := _lost_with_teams(offered, lost.keys() - lost_of_players.keys(), known_lost)):
            return keep_lost(stored, offered, unreadable, dropped, {**known_lost, **also})
        if part.side:
            lost_of_players |= lost
        kept.has_stored_stats |= not stats_of(part).isdisjoint(lost)
        kept.columns_lost |= lost.keys()
        kept.fits &= can_keep_columns(part, old, new, lost)
        rows = {key: _mended(part, row, earlier[key], lost) if key in earlier else row for key, row in new.items()}
        kept.compared[part] = old | earlier, rows, lost.keys()
        kept.fits &= not (part.name in unreadable and has_given_away(part, paired(earlier, rows)))
        gone = len(old) - len(earlier)
        dropped_before = len(set(dropped.get(part.name, ())) - new.keys())
        may_drop = 0 if part.name in unreadable or not new else max(part.may_drop - dropped_before, 0)
        if gone > may_drop:
            parts_with_lost_rows.add(part.name)
            kept.has_stored_stats |= part.side is not None
            kept.rows_lost.append(f"{gone} of the {len(old)} rows of {part.name}")
            kept.fits &= can_keep_rows(part, old, rows)
            rows = {
                key: rows.get(key, row).model_copy(update={part.order: getattr(row, part.order)})
                for key, row in old.items()
            }
        else:
            removed = old.keys() - {renamed.get(key, key) for key in earlier}
            unpaired[part] = [*(new[key] for key in new.keys() - earlier), *(old[key] for key in removed)]
        kept.parts = kept.parts.with_rows(part, list(rows.values()))
    kept.fits &= not any(have_a_share(part, rows, kept.columns_lost) for part, rows in unpaired.items())
    return kept


def _lost_with_teams(
    parts: GameParts, lost: set[str], known_lost: Mapping[Part, Collection[str]]
) -> dict[Part, set[str]]:
    """The players' lines that must keep a column because their teams' do, with all that they then keep."""
    return {
        part: {*known_lost.get(part, ()), *shared}
        for part in parts.DECLARED
        if part.side and part.name != TEAMS and (shared := _numbers_of(part) & lost)
    }


def _numbers_of(part: Part) -> set[str]:
    return {*part.bounds, *part.figures}


def still_short(stored: AnyGame, game: AnyGame) -> AnyGame:
    """With the checks that name the rows that were left out of the stored game."""
    earlier = [str(check) for check in checks_of(stored) if check.code == LEFT_OUT and check not in checks_of(game)]
    failed = [*earlier, *game.failed_checks]
    return game.model_copy(update={"failed_checks": failed, "settled": game.settled and not failed})


def filled_from(ours: GameParts, theirs: GameParts) -> GameParts:
    """With their values in the columns in which ours have none at all."""
    for part in ours.DECLARED:
        rows, offered = part.keyed(ours.rows(part)), part.keyed(theirs.rows(part))
        empty = [name for name in part.model.model_fields if all(vars(row)[name] is None for row in rows.values())]
        filled = [
            row.model_copy(update={name: getattr(offered.get(key, row), name) for name in empty})
            for key, row in rows.items()
        ]
        ours = ours.with_rows(part, filled)
    return ours


def dropped_rows(before: GameParts, after: GameParts, dropped: Dropped) -> dict[str, list[str]]:
    """With those that this publication removes, and without those that it brings back."""
    lacking: dict[str, list[str]] = {}
    for part in after.DECLARED:
        earlier = dropped.get(part.name, ())
        if not (earlier or before.rows(part)):
            continue
        old, new = part.keyed(before.rows(part)), part.keyed(after.rows(part))
        if keys := {*earlier, *old} - {*new, *renamed_rows(part, old, new).values()}:
            lacking[part.name] = sorted(keys)
    return lacking


def _without_stand_ins(part: Part, row: Any, stored: Any) -> Any:
    """Blank again where a stand-in would take the place of the real value."""
    for name, other in part.stand_ins.items():
        offered, ours = getattr(row, name), getattr(stored, name)
        if ours in (None, offered):
            continue
        theirs, stored_stand_in = getattr(row, other), getattr(stored, other)
        is_alike = _letters(offered) in (_letters(theirs), _letters(stored_stand_in))
        says_less = _letters(ours) not in (_letters(offered), _letters(stored_stand_in))
        # A short name can have every letter of the full one, and is then known only by its spelling.
        if (is_alike and says_less) or (offered in (theirs, stored_stand_in) and ours != stored_stand_in):
            row = row.model_copy(update={name: None})
    return row


def _letters(name: str | None) -> str:
    return "".join(filter(str.isalpha, (name or "").casefold()))


def _mended(part: Part, row: Any, stored: Any, lost: Collection[str]) -> Any:
    """With its lost values, and with the stored figures that were worked out from them."""
    if not lost:
        return row
    # A column stays whole, since a value that has moved between two rows could else be kept in both.
    mended = row.model_copy(update={name: getattr(stored, name) for name in lost})
    for name, sources in part.worked_out_from.items():
        if any(getattr(mended, source) != getattr(row, source) for source in sources):
            mended = mended.model_copy(update={name: getattr(stored, name)})
    for name, sources in part.sums.items():
        terms = [getattr(mended, source) for source in sources]
        if None not in terms:
            mended = mended.model_copy(update={name: sum(terms)})
    return mended


def keep_schedule(row: AnyRow, stored: AnyGame | None, bounds: Bounds) -> tuple[AnyRow, set[str]]:
    """The row, with the stored value of each field that it does not give, and the names of those."""
    impossible = out_of_bounds(row, bounds)
    row = row.model_copy(update=dict.fromkeys(impossible))
    if stored is None or stored.basis == "live":
        return row, set()
    sides = {"home": stored.home, "away": stored.away}
    known = vars(stored) | {f"{at}_{name}": value for at, side in sides.items() for name, value in vars(side).items()}
    # A game that is put off has no time yet. A result's kickoff stays, and so must its day.
    if stored.gameday != row.gameday and stored.basis != "official":
        known["kickoff"] = None
    its_day = ["gameday"] if "kickoff" in row.unknown and known["kickoff"] else []
    blanked = [name for name in Details.model_fields if known.get(name) is not None and getattr(row, name) is None]
    too_many = blanked if stored.basis == "official" and len(blanked) > _MAY_BLANK_DETAILS else []
    left_over = row.left_over_stadium if isinstance(row, ScheduleRow) else None
    abroad = ["stadium"] if left_over and stored.neutral_site and stored.stadium != left_over else []
    unknown = {*row.unknown, *impossible, *too_many, *its_day, *abroad, *_blanked_periods(row, stored)}
    unknown = unknown & vars(row).keys() - _NEVER_KEPT
    lost = {name: known[name] for name in unknown if known.get(name) not in (None, [], getattr(row, name))}
    if lost and isinstance(row, ScheduleRow) and stored.basis == "official":
        lost |= _changed_details(row, known)
    moved = [value for value in lost.values() if isinstance(value, float | str)]
    lost |= {
        name: known[name] for name in known.keys() & vars(row).keys() - _NEVER_KEPT if _took(row, name, known, moved)
    }
    # Only a row that says the site is neutral can be seen to name the wrong stadium for it.
    site = {"stadium": stored.stadium} if lost.get("neutral_site") else {}
    return row.model_copy(update=lost | site), set(lost)


def _changed_details(row: ScheduleRow, known: Mapping[str, Any]) -> dict[str, Any]:
    """No check reads them, so beside a loss nothing tells a changed one from a garbled one."""
    # An older mapping read none of them.
    details = Details.model_fields if any(known[name] is not None for name in Details.model_fields) else ()
    return {name: known[name] for name in (*details, *_UNCHECKED) if getattr(row, name) != known[name]}


def _took(row: AnyRow, name: str, known: Mapping[str, Any], lost_values: Sequence[object]) -> bool:
    """Whether this field has changed to what another has lost."""
    return bool(getattr(row, name) != known[name] and getattr(row, name) in lost_values)


def _blanked_periods(row: AnyRow, stored: AnyGame) -> list[str]:
    """Where the schedule gives them, and they still make its score."""
    if not isinstance(row, LeagueRow) or (row.away_score, row.home_score) != (stored.away.score, stored.home.score):
        return []
    return [name for name in ("away_periods", "home_periods") if not getattr(row, name)]


def loss_hold(
    rows: Sequence[str], columns: Collection[str], left_out: Sequence[LeftOut], score: Score | None = None
) -> Hold | None:
    lacking = [*rows, *([f"the column(s) {', '.join(sorted(columns))}"] if columns else [])]
    details = [row.detail for row in left_out[:1]]
    if lacking:
        details.append(f"the release lacks {' and '.join(lacking)}, so what was stored stays")
    return Hold(HoldKind.MALFORMED if left_out else HoldKind.OURS_KEPT, "; ".join(details), score) if details else None
