"""Which columns a release has lost. Zero, false and blank all say nothing, and count as one value here."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any

from gridwire_core.parts import Part
from gridwire_publisher.rules.pairs import Pairs, Rows, changed_columns, paired, stands

# A correction can zero a stat that two players shared. It never gives nearly a whole column one value.
_FEWEST_OVERWRITTEN = 3
_MOST_SPARED = 0.25
_MANY_ROWS = 10


def lost_columns(part: Part, old: Rows, new: Rows, known: Mapping[str, object]) -> dict[str, object]:
    """Each with the value that has taken the place of its own. `known` are those that another part shows to be lost."""
    pairs = paired(old, new)
    changed = changed_columns(pairs)
    lost = dict(known)
    for name in changed - part.figures:
        if _is_blanked(part, name, pairs):
            lost[name] = None
        if name in part.usually_zero:
            continue
        offered = _offered(name, new)
        ((commonest, _),) = offered.most_common(1)
        if _is_overwritten(name, pairs, offered):
            lost[name] = commonest
        elif _is_taken_from_a_side(part, name, pairs, new):
            lost[name] = None
        elif commonest is None and (filler := _sparse_filler(name, pairs, offered)):
            lost[name] = filler
    # Its blank was excused by a zero that has turned out to be a loss.
    lost |= {name: None for name, count in part.blank_without.items() if name in changed and count in lost}
    corrected = changed - part.figures - part.not_corrections - {part.key, *lost}
    return lost | _lost_figures(changed & part.figures, pairs, new, corrected)


def _lost_figures(changed: set[str], pairs: Pairs, new: Rows, corrected: set[str]) -> dict[str, object]:
    lost: dict[str, object] = {}
    for name in changed:
        offered = _offered(name, new)
        ((commonest, _),) = offered.most_common(1)
        if commonest is not None and any(before[name] for before, _ in pairs) and _is_overwritten(name, pairs, offered):
            lost[name] = commonest
        elif _is_figure_lost(name, pairs, corrected):
            lost[name] = None
        elif filler := _sparse_filler(name, pairs, offered):
            lost[name] = filler
    return lost


def _offered(name: str, new: Rows) -> Counter[Any]:
    return Counter(getattr(row, name) or None for row in new.values())


def _is_blanked(part: Part, name: str, pairs: Pairs) -> bool:
    count = part.blank_without.get(name)
    blanked = sum(
        before[name] is not None and after[name] is None and (count is None or after[count] != 0)
        for before, after in pairs
    )
    return blanked > part.may_blank


def _is_figure_lost(name: str, pairs: Pairs, corrected: set[str]) -> bool:
    """A figure follows from its row's stats, so it can go when they change.

    Where they stand it cannot turn blank, nor to zero in most rows.
    """
    standing = [after[name] for before, after in pairs if before[name] and stands(before, after, corrected)]
    return None in standing or sum(map(bool, standing)) < len(standing) / 2


def _is_overwritten(name: str, pairs: Pairs, offered: Counter[Any]) -> bool:
    """Nearly all of the column has turned to one value."""
    ((filler, filled),) = offered.most_common(1)
    overwritten = sum((before[name] or None) != filler == (after[name] or None) for before, after in pairs)
    return overwritten >= _FEWEST_OVERWRITTEN and offered.total() - filled <= _MOST_SPARED * overwritten


def _is_taken_from_a_side(part: Part, name: str, pairs: Pairs, new: Rows) -> bool:
    """One player may have all of a side's stat, as with punts. No correction takes much, or takes from both."""
    if part.side is None:
        return False
    still_have_it = {getattr(row, part.side) for row in new.values() if getattr(row, name)}
    taken: dict[str, list[Any]] = defaultdict(list)
    for before, _ in pairs:
        if before[name] and before[part.side] not in still_have_it:
            taken[before[part.side]].append(before[name])
    if len(taken) > 1:
        return True
    return name in part.correctable and any(abs(sum(values)) > part.correctable[name] for values in taken.values())


def _sparse_filler(name: str, pairs: Pairs, offered: Counter[Any]) -> object:
    """Most rows of a sparse column say nothing anyway, so it is judged by the others."""
    said = Counter({value: count for value, count in offered.items() if value is not None})
    if not said:
        return None
    ((filler, filled),) = said.most_common(1)
    replaced = [before[name] for before, after in pairs if before[name] and before[name] != filler == after[name]]
    # One value that turns to another everywhere is a player's new id.
    is_wholesale = len(set(replaced)) >= _FEWEST_OVERWRITTEN or (len(set(replaced)) > 1 and len(replaced) >= _MANY_ROWS)
    return filler if is_wholesale and said.total() - filled <= _MOST_SPARED * len(replaced) else None
