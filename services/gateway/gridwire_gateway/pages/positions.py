"""Positions, in the groups that a fan thinks of, with the stats that matter for each."""

from dataclasses import dataclass

from gridwire_gateway.pages.columns import DEFENSE, KICKING, PASSING, PUNTING, RECEIVING, RUSHING, Category


@dataclass(frozen=True)
class Group:
    title: str
    positions: tuple[str, ...]
    """The first names the group."""
    categories: tuple[Category, ...]


_ALL = (
    Group("Quarterbacks", ("QB",), (PASSING, RUSHING)),
    Group("Running backs", ("RB", "HB", "FB"), (RUSHING, RECEIVING)),
    Group("Wide receivers", ("WR",), (RECEIVING,)),
    Group("Tight ends", ("TE",), (RECEIVING,)),
    Group("Offensive line", ("OL", "T", "OT", "G", "OG", "C"), ()),
    Group("Defensive line", ("DL", "DE", "DT", "NT"), (DEFENSE,)),
    Group("Linebackers", ("LB", "ILB", "MLB", "OLB"), (DEFENSE,)),
    Group("Defensive backs", ("DB", "CB", "S", "SAF", "FS", "SS"), (DEFENSE,)),
    Group("Kickers", ("K",), (KICKING,)),
    Group("Punters", ("P",), (PUNTING,)),
    Group("Long snappers", ("LS",), ()),
)
GROUPS = {group.positions[0]: group for group in _ALL}
OTHERS = Group("Others", (), ())


def group_of(position: str | None) -> Group:
    return next((group for group in _ALL if position in group.positions), OTHERS)
