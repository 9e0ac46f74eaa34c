"""Which stats each table shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from gridwire_schemas.stats import Stats

S = TypeVar("S", bound=Stats)


@dataclass(frozen=True)
class Category:
    title: str
    ranked_by: str
    columns: dict[str, str]
    """Each heading's stat."""

    def lines_of(self, lines: Sequence[S]) -> list[S]:
        involved = [line for line in lines if any(getattr(line, stat) for stat in self.columns.values())]
        return sorted(involved, key=lambda line: -(getattr(line, self.ranked_by) or 0))


CATEGORIES = (
    Category(
        "Passing",
        "passing_yards",
        {
            "Cmp": "completions",
            "Att": "attempts",
            "Yds": "passing_yards",
            "TD": "passing_tds",
            "Int": "passing_interceptions",
        },
    ),
    Category("Rushing", "rushing_yards", {"Car": "carries", "Yds": "rushing_yards", "TD": "rushing_tds"}),
    Category(
        "Receiving",
        "receiving_yards",
        {"Rec": "receptions", "Tgt": "targets", "Yds": "receiving_yards", "TD": "receiving_tds"},
    ),
    Category(
        "Defense",
        "def_tackles_combined",
        {"Tkl": "def_tackles_combined", "Sack": "def_sacks", "Int": "def_interceptions", "PD": "def_pass_defended"},
    ),
    Category("Kicking", "fg_made", {"FG": "fg_made", "Att": "fg_att", "Long": "fg_long", "XP": "pat_made"}),
    Category("Punting", "pt_yards", {"No": "pt_att", "Yds": "pt_yards", "In 20": "pt_inside_20", "Long": "pt_long"}),
)
FANTASY = Category("Fantasy", "fantasy_points_ppr", {"PPR": "fantasy_points_ppr", "Standard": "fantasy_points"})
