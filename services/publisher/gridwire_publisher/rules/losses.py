"""Nothing stored is lost quietly. What a release lacks is kept from the stored game, and named.

A few rows or values that go are a correction, as each part declares. More than that is a loss.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from gridwire_core.parts import GameParts, Part
from gridwire_publisher.rules.facts import Hold
from gridwire_publisher.rules.lost_columns import lost_columns
from gridwire_publisher.rules.mixing import can_keep_columns, can_keep_rows, has_given_away, have_a_share, stats_of
from gridwire_publisher.rules.pairs import Rows, paired
from gridwire_publisher.rules.renames import are_under_other_keys, renamed_rows
from gridwire_publisher.rules.replaced_columns import has_replaced_column
from gridwire_schemas.attestations import HoldKind, Score
from gridwire_schemas.units import LeftOut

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
            has_replaced_column(part, paired(stored, offered), lost, rows_are_lost)
            or are_under_other_keys(part, stored, offered, lost)
            for part, (stored, offered, lost) in self.compared.items()
            if part in parts
        )


class _Match(NamedTuple):
    old: Rows
    new: Rows
    earlier: Rows
    """The stored rows that are still offered, under the keys that they have now."""
    renamed: dict[str, str]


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
    matches = {part: _matched(part, stored, offered) for part in offered.DECLARED}
    lost_of_parts = _lost_of_parts(matches, known_lost)
    for part, (old, new, earlier, renamed) in matches.items():
        if old and (part.derived_from in parts_with_lost_rows or part.reads & kept.columns_lost):
            kept.parts = kept.parts.with_rows(part, stored.rows(part))
            continue
        lost = lost_of_parts[part]
        kept.with_new_ids |= {part} if renamed else set()
        kept.has_stored_stats |= not stats_of(part).isdisjoint(lost)
        kept.columns_lost |= lost.keys()
        kept.fits &= can_keep_columns(part, paired(old, new), lost)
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
                key: row.model_copy(update={part.order: getattr(old[key], part.order)})
                for key, row in (old | rows).items()
                if key in old
            }
        else:
            removed = old.keys() - {renamed.get(key, key) for key in earlier}
            unpaired[part] = [*(new[key] for key in new.keys() - earlier), *(old[key] for key in removed)]
        kept.parts = kept.parts.with_rows(part, list(rows.values()))
    kept.fits &= not any(have_a_share(part, rows, kept.columns_lost) for part, rows in unpaired.items())
    return kept


def _matched(part: Part, stored: GameParts, offered: GameParts) -> _Match:
    old, new = part.keyed(stored.rows(part)), part.keyed(offered.rows(part))
    renamed = renamed_rows(part, old, new)
    earlier = {key: old[was] for key in new if (was := renamed.get(key, key)) in old}
    new |= {key: _without_stand_ins(part, new[key], stored_row) for key, stored_row in earlier.items()}
    return _Match(old, new, earlier, renamed)


def _lost_of_parts(
    matches: Mapping[Part, _Match], known_lost: Mapping[Part, Collection[str]]
) -> dict[Part, dict[str, object]]:
    """Teams and players lose a number together, since they must add up and two lines are too few to show a loss."""
    lost = {
        part: lost_columns(part, match.earlier, match.new, dict.fromkeys(known_lost.get(part, ())))
        for part, match in matches.items()
    }
    lines = [part for part in matches if part.side]
    # One loss can show another, as that of the kicks does that of the longest.
    while True:
        of_any = {name: filler for part in lines for name, filler in lost[part].items()}
        lagging = {part: names for part in lines if (names := _numbers_of(part) & of_any.keys() - lost[part].keys())}
        if not lagging:
            return lost
        for part, names in lagging.items():
            known = lost[part] | {name: of_any[name] for name in names}
            lost[part] = lost_columns(part, matches[part].earlier, matches[part].new, known)


def _numbers_of(part: Part) -> set[str]:
    return {*part.bounds, *part.figures}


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


def loss_hold(
    rows: Sequence[str], columns: Collection[str], left_out: Sequence[LeftOut], score: Score | None = None
) -> Hold | None:
    lacking = [*rows, *([f"the column(s) {', '.join(sorted(columns))}"] if columns else [])]
    details = [row.detail for row in left_out[:1]]
    if lacking:
        details.append(f"the release lacks {' and '.join(lacking)}, so what was stored stays")
    return Hold(HoldKind.MALFORMED if left_out else HoldKind.OURS_KEPT, "; ".join(details), score) if details else None
