"""What packed rows may replace, judged by their counts and by those of the stored ones."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from gridwire_core.relations import Relation
from gridwire_publisher.rules.facts import UNDATED, Hold, StoredRows
from gridwire_publisher.rules.losses import loss_hold
from gridwire_schemas.units import LeftOut, PackedRows, TableUnit

# A correction can blank this many of a column's values. No correction leaves only a tenth of more.
_MAY_BLANK = 3
_MOST_SPARED = 0.1
# However small a unit is, a release can take this many rows from it.
_MAY_DROP = 2


@dataclass(frozen=True)
class Replacement:
    """The rows of one week, game or team."""

    relation: Relation
    season: int
    scope: Sequence[int | str]
    rows: PackedRows
    release_id: str
    stored: StoredRows | None
    kept_columns: frozenset[str] = frozenset()
    """These keep their stored values."""
    keeps_rows: bool = False
    """Stored rows that are not offered stay."""

    @property
    def filled(self) -> dict[str, int]:
        before = self.stored.filled if self.stored else {}
        return self.rows.filled | {column: before[column] for column in self.kept_columns}


def lost_columns(stored: StoredRows | None, offered: PackedRows, known_lost: Collection[str] = ()) -> frozenset[str]:
    """Those that the file no longer has, and those that it has nearly emptied."""
    lost = set()
    for column, before in stored.filled.items() if stored else ():
        after = offered.filled.get(column)
        emptied = after is not None and before > _MAY_BLANK and after <= _MOST_SPARED * before
        if before and (after is None or emptied or column in known_lost):
            lost.add(column)
    return frozenset(lost)


def decide_table(
    relation: Relation, unit: TableUnit, stored: StoredRows | None, release_id: str, dated: bool
) -> tuple[Replacement | None, Hold | None]:
    """Rows that stay while others come could count a player twice, so a unit that loses rows changes nothing."""
    if stored and stored.sha256 == unit.rows.sha256:
        return None, loss_hold([], [], unit.left_out)
    if stored and stored.most_rows and not dated:
        return None, UNDATED
    if stored and (gone := _rows_lost(relation, stored, unit.rows, unit.left_out)):
        return None, loss_hold([f"{gone} of the {stored.most_rows} rows"], [], unit.left_out)
    lost = lost_columns(stored, unit.rows)
    if lost & relation.key_columns:
        return None, loss_hold([], lost, unit.left_out)
    keeps_rows = bool(stored and stored.most_rows and unit.left_out)
    replacement = Replacement(relation, unit.season, unit.scope, unit.rows, release_id, stored, lost, keeps_rows)
    return replacement, loss_hold([], lost, unit.left_out)


def _rows_lost(relation: Relation, stored: StoredRows, offered: PackedRows, left_out: Sequence[LeftOut]) -> int:
    """Counted from the most that the unit ever had, so that it cannot be worn away a release at a time."""
    gone = stored.most_rows - offered.count
    return gone if gone > max(relation.may_drop * stored.most_rows, _MAY_DROP) + len(left_out) else 0
