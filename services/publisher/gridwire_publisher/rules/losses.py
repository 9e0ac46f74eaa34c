"""Nothing stored is lost quietly. What a release lacks is kept from the stored game, and named.

A few rows or values that go are a correction, as each part declares. More than that is a loss.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from gridwire_core.parts import Bounds, Part
from gridwire_nfl.parts import PARTS, PLAYERS, Parts
from gridwire_publisher.rules.facts import Hold
from gridwire_publisher.rules.renames import renamed_rows
from gridwire_publisher.rules.screen import out_of_bounds
from gridwire_schemas.attestations import HoldKind, Score
from gridwire_schemas.games import Game
from gridwire_schemas.injuries import Injury
from gridwire_schemas.units import InjuryUnit, LeftOut, ScheduleRow

# A correction can zero a stat that two players shared. It never gives nearly a whole column one value.
_FEWEST_OVERWRITTEN = 3
_MOST_SPARED = 0.25

Cells = dict[str, Any]


@dataclass
class Kept:
    parts: Parts
    """The offered rows, with what they lack taken from the stored ones."""
    rows_lost: list[str] = field(default_factory=list)
    columns_lost: set[str] = field(default_factory=set)
    fits: bool = True
    """False where rows have both gone and come, so that keeping the old ones might count something twice."""


def keep_lost(stored: Parts, offered: Parts, unreadable: Collection[str], most_rows: Mapping[str, int]) -> Kept:
    """`unreadable` names the parts that had rows left out, from which any row that has gone is lost.

    Rows are counted against the most that a part has had, so that it cannot be worn away a correction at a time.
    """
    kept, parts_with_lost_rows = Kept(offered), set()
    # Players first, since two team lines are too few to show that a column has been zeroed.
    for part in sorted(PARTS, key=lambda part: part is not PLAYERS):
        old, new = part.keyed(stored.rows(part)), part.keyed(offered.rows(part))
        if old and part.derived_from in parts_with_lost_rows:
            kept.parts = kept.parts.with_rows(part, stored.rows(part))
            continue
        renamed = renamed_rows(part, old, new)
        earlier = {key: old[was] for key in new if (was := renamed.get(key, key)) in old}
        known_lost = kept.columns_lost & part.bounds.keys() & PLAYERS.bounds.keys()
        lost = dict.fromkeys(known_lost) | _lost_columns(part, earlier, new)
        kept.columns_lost |= lost.keys()
        rows = {key: _mended(part, row, earlier[key], lost) if key in earlier else row for key, row in new.items()}
        gone = len(old) - len(earlier)
        dropped_before = max(most_rows.get(part.name, 0) - len(old), 0)
        may_drop = 0 if part.name in unreadable or not new else max(part.may_drop - dropped_before, 0)
        if gone > may_drop:
            parts_with_lost_rows.add(part.name)
            kept.rows_lost.append(f"{gone} of the {len(old)} rows of {part.name}")
            kept.fits &= new.keys() <= old.keys()
            rows = {
                key: rows.get(key, row).model_copy(update={part.order: getattr(row, part.order)})
                for key, row in old.items()
            }
        kept.parts = kept.parts.with_rows(part, list(rows.values()))
    return kept


def _lost_columns(part: Part, old: dict[str, Any], new: dict[str, Any]) -> dict[str, object]:
    """Each with the value that has taken the place of its own."""
    pairs = [(vars(row), vars(new[key])) for key, row in old.items() if key in new]
    changed = {name for before, after in pairs if before != after for name in before if before[name] != after[name]}
    lost: dict[str, object] = {}
    for name in changed:
        count = part.blank_without.get(name)
        blanked = sum(
            before[name] is not None and after[name] is None and (count is None or after[count] != 0)
            for before, after in pairs
        )
        if blanked > part.may_blank:
            lost[name] = None
        for filler in _fillers(part, name, pairs, new):
            lost[name] = filler
    return lost


def _fillers(part: Part, name: str, pairs: list[tuple[Cells, Cells]], new: dict[str, Any]) -> Iterator[object]:
    """A value to which nearly all of a column has turned. Zero, false and blank all say nothing, and count as one."""
    if name in part.usually_zero:
        return
    offered = Counter(getattr(row, name) or None for row in new.values())
    ((filler, filled),) = offered.most_common(1)
    overwritten = [before for before, after in pairs if (before[name] or None) != filler == (after[name] or None)]
    if len(overwritten) >= _FEWEST_OVERWRITTEN and len(new) - filled <= _MOST_SPARED * len(overwritten):
        yield filler
    # Only one player of each team may have a stat, as with punts. No correction takes it from both.
    elif part.side and offered.keys() == {None} and len({row[part.side] for row in overwritten}) > 1:
        yield None
    # Most rows of a sparse column say nothing anyway, so it is judged by the others.
    elif filler is None and len(offered) == 2:
        (only,) = offered.keys() - {None}
        replaced = {before[name] for before, after in pairs if before[name] and before[name] != only == after[name]}
        if len(replaced) >= _FEWEST_OVERWRITTEN:
            yield only


def _mended(part: Part, row: Any, stored: Any, fillers: Mapping[str, object]) -> Any:
    """With its lost values, and with the stored figures that were worked out from them."""
    mended = _refilled(row, stored, fillers)
    for name, sources in part.worked_out_from.items():
        if any(getattr(mended, source) != getattr(row, source) for source in sources):
            mended = mended.model_copy(update={name: getattr(stored, name)})
    return mended


def _refilled(row: Any, stored: Any, fillers: Mapping[str, object]) -> Any:
    """A value that the release does give stands, even in a column that it has mostly lost."""
    lacking = [name for name, filler in fillers.items() if not getattr(row, name) or getattr(row, name) == filler]
    return row.model_copy(update={name: getattr(stored, name) for name in lacking}) if lacking else row


def keep_schedule(row: ScheduleRow, stored: Game | None, bounds: Bounds) -> tuple[ScheduleRow, set[str]]:
    """The row, with the stored value of each field that it does not give, and the names of those."""
    impossible = out_of_bounds(row, bounds)
    row = row.model_copy(update=dict.fromkeys(impossible))
    if stored is None or stored.basis == "live":
        return row, set()
    known = vars(stored) | {"home_moneyline": stored.home.moneyline, "away_moneyline": stored.away.moneyline}
    if stored.gameday != row.gameday:
        known["kickoff"] = None
    unknown = [name for name in (*row.unknown, *impossible) if name in ScheduleRow.model_fields]
    lost = {name: known[name] for name in unknown if known.get(name) not in (None, getattr(row, name))}
    # Only a row that says the site is neutral can be seen to name the wrong stadium for it.
    site = {"stadium": stored.stadium} if lost.get("neutral_site") else {}
    return row.model_copy(update=lost | site), set(lost)


def keep_lost_entries(stored: Sequence[Injury], unit: InjuryUnit) -> tuple[list[Injury], Hold | None]:
    """A report's entries. While a row cannot be read, a player who is absent may be that row, and so stays."""
    old, entries = {entry.player_id: entry for entry in stored}, {entry.player_id: entry for entry in unit.players}
    unknown = [name for name in unit.unknown if name in Injury.model_fields]
    lost = {name: None for name in unknown for player in entries.keys() & old.keys() if getattr(old[player], name)}
    entries = {player: _refilled(one, old[player], lost) if player in old else one for player, one in entries.items()}
    if unit.left_out:
        entries = old | entries
    players = [entries[player] for player in sorted(entries)]
    return players, loss_hold([], lost, unit.left_out)


def loss_hold(
    rows: Sequence[str], columns: Collection[str], left_out: Sequence[LeftOut], score: Score | None = None
) -> Hold | None:
    lacking = [*rows, *([f"the column(s) {', '.join(sorted(columns))}"] if columns else [])]
    details = [row.detail for row in left_out[:1]]
    if lacking:
        details.append(f"the release lacks {' and '.join(lacking)}, so what was stored stays")
    return Hold(HoldKind.MALFORMED if left_out else HoldKind.OURS_KEPT, "; ".join(details), score) if details else None
