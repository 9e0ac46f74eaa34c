"""Whether stored rows or columns can be mixed with a release's, without counting something twice or misplacing it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from gridwire_core.parts import Part
from gridwire_publisher.rules.pairs import Pairs, Rows, paired, stands

# Beside a loss, more than this is the same mistake and no correction.
_MOST_CORRECTED_PLAYS = 10


def stats_of(part: Part) -> set[str]:
    """The columns that add up to a side's totals."""
    return part.bounds.keys() - part.figures - part.derived if part.side else set()


def plain_stats_of(part: Part) -> set[str]:
    """Without the longest kicks, which no sum checks."""
    return stats_of(part) - part.blank_without.keys()


def can_keep_rows(part: Part, old: Rows, new: Rows) -> bool:
    if not new.keys() <= old.keys():
        return False
    if _are_inherited(part, old, new):
        return False
    pairs = paired(old, new)
    return not (_are_regrouped(part, pairs, ()) or _are_rewritten(part, pairs, ()))


def can_keep_columns(part: Part, pairs: Pairs, lost: Mapping[str, object]) -> bool:
    """Each lost column is given with the value that has taken the place of its own."""
    if not lost:
        return True
    obstacles = (_are_regrouped, _are_rewritten, _has_slipped, _is_in_other_stats, _has_changed_columns, _are_outdated)
    return not any(obstacle(part, pairs, lost) for obstacle in obstacles)


def have_a_share(part: Part, rows: Iterable[Any], lost: set[str]) -> bool:
    """A stat that is kept would be counted twice beside a new row's share, and be short of a removed row's."""
    stats = stats_of(part) & lost
    return any(getattr(row, stat) for row in rows for stat in stats)


def has_given_away(part: Part, pairs: Pairs) -> bool:
    """Whether a side's lines have less of a stat, which may have gone to one that could not be read."""
    if part.side is None:
        return False
    gains: Counter[tuple[str, str]] = Counter()
    stats = stats_of(part)
    for before, after in pairs:
        gains.update({(before[part.side], stat): gain for stat, gain in _gains(before, after, stats).items()})
    return any(gain < 0 for gain in gains.values())


def _are_outdated(part: Part, pairs: Pairs, lost: Collection[str]) -> bool:
    """Whether a line's kept points would stand beside other stats, too few of which are known to work them out."""
    if part.side is None or part.derived.isdisjoint(lost):
        return False
    stats = plain_stats_of(part)
    changed = [before for before, after in pairs if not stands(before, after, stats.difference(lost))]
    return any(before[stat] is None for before in changed for stat in stats)


def _is_in_other_stats(part: Part, pairs: Pairs, lost: Collection[str]) -> bool:
    """Whether what is lost of a stat has turned up in others: just as much in one row, or most of it in one side."""
    stats = stats_of(part) - part.sums.keys()
    if not (part.side and (lost_stats := stats.intersection(lost))):
        return False
    of_sides: dict[str, Counter[str]] = defaultdict(Counter)
    for before, after in pairs:
        gains = _gains(before, after, stats)
        elsewhere = sum(gain for stat, gain in gains.items() if gain > 0 and stat not in lost_stats)
        if elsewhere and any(gains[stat] == -elsewhere for stat in lost_stats):
            return True
        of_sides[before[part.side]].update(gains)
    for gains in of_sides.values():
        for stat in lost_stats:
            its_sums = [terms for terms in part.sums.values() if stat in terms]
            for others in (*its_sums, *([other] for other in gains)):
                if 0 < -gains[stat] / 2 < sum(gains[other] for other in others if other not in lost_stats):
                    return True
    return False


def _has_changed_columns(part: Part, pairs: Pairs, lost: Collection[str]) -> bool:
    """Whether most of a lost column's values have turned up in one other column of their rows."""
    for name in set(lost) - stats_of(part):
        emptied = [(before, after) for before, after in pairs if before[name] and before[name] != after[name]]
        arrivals = Counter(
            other for before, after in emptied for other in after if before[other] != after[other] == before[name]
        )
        if any(count > len(emptied) / 2 for count in arrivals.values()):
            return True
    return False


def _has_slipped(part: Part, pairs: Pairs, lost: Mapping[str, object]) -> bool:
    """Whether a column that is lost from some rows has turned up in others, from which no correction could take it."""
    return any(
        sum(before[name] is None and after[name] not in (None, lost[name]) for before, after in pairs) > part.may_blank
        for name in lost.keys() - stats_of(part)
    )


def _gains(before: Mapping[str, Any], after: Mapping[str, Any], stats: Iterable[str]) -> Counter[str]:
    """A column that upstream has only now begun to publish is no gain."""
    changed = [stat for stat in stats if before[stat] not in (None, after[stat])]
    return Counter({stat: (after[stat] or 0) - before[stat] for stat in changed})


def _are_regrouped(part: Part, pairs: Pairs, lost: Collection[str]) -> bool:
    """Whether plays have other drives, which were worked out without what is kept."""
    derived = () if part.side else part.derived.difference(lost)
    return any(before[name] != after[name] for before, after in pairs for name in derived)


def _are_rewritten(part: Part, pairs: Pairs, lost: Collection[str]) -> bool:
    """Whether many plays have changed in what is not lost."""
    if part.side or part.derived_from:
        return False
    following = {name for name, sources in part.worked_out_from.items() if not set(sources).isdisjoint(lost)}
    # Upstream may drop a column for good, and its models go on drifting. Rows go only by mistake.
    drifting = part.not_corrections if lost else {part.order}
    others = part.model.model_fields.keys() - drifting - {*lost, *following}
    rewritten = sum(not stands(before, after, others) for before, after in pairs)
    return rewritten > _MOST_CORRECTED_PLAYS


def _are_inherited(part: Part, old: Rows, new: Rows) -> bool:
    """Whether a row that remains has gained in a stat that a lost row of its side had."""
    if part.side is None:
        return False
    stats = stats_of(part)
    lost_rows = [vars(row) for key, row in old.items() if key not in new]
    vacated = {(row[part.side], stat) for row in lost_rows for stat in stats if row[stat]}
    return any(
        abs(after[stat] or 0) > abs(before[stat] or 0)
        for before, after in paired(old, new)
        for side, stat in vacated
        if after[part.side] == side
    )
