"""What packed rows may replace, judged by their counts and by those of the stored ones."""

from collections.abc import Sequence
from dataclasses import dataclass

from gridwire_core.relations import Relation
from gridwire_publisher.rules.facts import UNDATED, Hold, StoredRows
from gridwire_publisher.rules.losses import loss_hold
from gridwire_schemas.units import LeftOut, PackedRows, TableUnit

# A correction can zero a few values, or blank a few that are alike. It never takes half of many, or makes them alike.
_FEW_VALUES, _MANY_VALUES = 3, 20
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
    only_keys: Sequence[int] | None = None
    """Where some of the rows are impossible, the keys of the others."""
    is_short: bool = False
    """The lane left out some of its rows."""

    @property
    def afterwards(self) -> StoredRows:
        """Counts never fall, so that neither rows nor a column can be worn away a release at a time."""
        before = self.stored or StoredRows(sha256=None, is_short=False, most_rows=0, filled={}, uniform=[])
        filled = {column: max(count, before.filled.get(column, 0)) for column, count in self.rows.filled.items()}
        unsaid = self.kept_columns | {column for column in self.rows.filled if _is_blank(self.rows, column)}
        return StoredRows(
            sha256=None if self.kept_columns or self.keeps_rows else self.rows.sha256,
            is_short=self.is_short,
            most_rows=max(self.rows.count, before.most_rows),
            filled=filled | {column: before.filled[column] for column in self.kept_columns},
            uniform=sorted({*self.rows.uniform} - self.kept_columns | {*before.uniform} & unsaid),
        )


def lost_columns(stored: StoredRows | None, offered: PackedRows) -> frozenset[str]:
    """Those that the file no longer has, has mostly emptied, or has filled with one value."""
    if stored is None:
        return frozenset()
    lost, overwritten = set(), set(offered.uniform) - set(stored.uniform)
    for column in given_columns(stored):
        before, after = stored.filled[column], offered.filled.get(column, 0)
        is_gone = column not in offered.filled
        # A flag is zero in most rows, and those count here.
        is_blanked = _is_blank(offered, column) and not (before and column in stored.uniform)
        is_emptied = before > _FEW_VALUES and after == 0
        is_spoilt = before >= _MANY_VALUES and (after < before / 2 or column in overwritten)
        if is_gone or is_blanked or is_emptied or is_spoilt:
            lost.add(column)
    return frozenset(lost)


def given_columns(rows: StoredRows) -> set[str]:
    return {column for column in rows.filled if not _is_blank(rows, column)}


def _is_blank(rows: StoredRows | PackedRows, column: str) -> bool:
    return not rows.filled.get(column) and column not in rows.uniform


def decide_table(
    relation: Relation, unit: TableUnit, stored: StoredRows | None, release_id: str, dated: bool
) -> tuple[Replacement | None, Hold | None]:
    """Rows that stay while others come could count a player twice, so a unit that loses rows changes nothing."""
    if stored and (stored.sha256, stored.is_short) == (unit.rows.sha256, bool(unit.left_out)):
        return None, loss_hold([], [], unit.left_out)
    if stored and stored.most_rows and not dated:
        return None, UNDATED
    if stored and (gone := _rows_lost(relation, stored, unit.rows, unit.left_out)):
        return None, loss_hold([f"{gone} of the {stored.most_rows} rows"], [], unit.left_out)
    lost = lost_columns(stored, unit.rows)
    if lost & relation.key_columns:
        return None, loss_hold([], lost, unit.left_out)
    # A row of a history that stayed would overlap the one that has taken its place.
    keeps_rows = bool(stored and stored.most_rows and unit.left_out) and not relation.keeps_history
    replacement = Replacement(
        relation, unit.season, unit.scope, unit.rows, release_id, stored, lost, keeps_rows, is_short=bool(unit.left_out)
    )
    return replacement, loss_hold([], lost, unit.left_out)


def _rows_lost(relation: Relation, stored: StoredRows, offered: PackedRows, left_out: Sequence[LeftOut]) -> int:
    gone = stored.most_rows - offered.count
    return gone if gone > max(relation.may_drop * stored.most_rows, _MAY_DROP) + len(left_out) else 0
