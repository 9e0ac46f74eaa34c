"""Ranks in each division and conference, and the playoff seeds, by the league's procedure."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from gridwire_nfl.standings.records import Records, win_share
from gridwire_nfl.standings.steps import BETWEEN_DIVISIONS, WITHIN_A_DIVISION, Step, Tied
from gridwire_nfl.teams import FIRST_SEASON_OF_DIVISIONS, conference_of, division_of

# The league would toss a coin. The teams are listed in the order of their codes, which decides nothing.
UNRESOLVED = "unresolved"
# Teams of one division keep its order in the conference.
DIVISION_RANK = "division_rank"

Placed = dict[str, str | None]
"""Teams, best first, each with the step that placed it. None where its record alone did."""


@dataclass(frozen=True)
class Place:
    division_rank: int
    division_tiebreak: str | None
    conference_rank: int
    conference_tiebreak: str | None
    seed: int | None


def playoff_places(season: int) -> int:
    return 7 if season >= 2020 else 6


def places_of(season: int, records: Records) -> dict[str, Place]:
    """Empty for a season before today's divisions."""
    if season < FIRST_SEASON_OF_DIVISIONS:
        return {}
    places: dict[str, Place] = {}
    for teams in _grouped(records, conference_of):
        places |= _conference_places(records, teams, playoff_places(season))
    return places


def _conference_places(records: Records, teams: Sequence[str], seeds: int) -> dict[str, Place]:
    division_ranks: dict[str, int] = {}
    division_steps: Placed = {}
    for rivals in _grouped(teams, division_of):
        placed = _in_order(records, rivals, partial(_best_of, records, WITHIN_A_DIVISION))
        division_ranks |= {team: rank for rank, team in enumerate(placed, 1)}
        division_steps |= placed

    # The division winners come first, whatever their records.
    best = partial(_best_between_divisions, records, division_ranks)
    conference = _in_order(records, [team for team in teams if division_ranks[team] == 1], best)
    conference |= _in_order(records, [team for team in teams if division_ranks[team] > 1], best)

    seeded = list(conference)[:seeds]
    if any(UNRESOLVED in (division_steps[team], conference[team]) for team in seeded):
        seeded = []
    return {
        team: Place(division_ranks[team], division_steps[team], rank, step, rank if team in seeded else None)
        for rank, (team, step) in enumerate(conference.items(), 1)
    }


def _grouped(teams: Iterable[str], group_of: Callable[[str], str | None]) -> list[list[str]]:
    groups: dict[str, list[str]] = {}
    for team in sorted(teams):
        if group := group_of(team):
            groups.setdefault(group, []).append(team)
    return list(groups.values())


def _in_order(records: Records, teams: Sequence[str], best_of: Callable[[Tied], tuple[str, str]]) -> Placed:
    """One team is placed at a time, and the rest of its tie start again. The last shares the step that left it last."""
    placed: Placed = {}
    shares = {team: win_share(records[team]) for team in teams}
    for share in sorted(set(shares.values()), reverse=True):
        tied, step = [team for team in teams if shares[team] == share], None
        while len(tied) > 1:
            best, step = best_of(tied)
            placed[best] = step
            tied.remove(best)
        placed[tied[0]] = step
    return placed


def _best_of(records: Records, steps: Mapping[str, Step], tied: Tied) -> tuple[str, str]:
    """Whenever a step drops some teams and leaves several, those start again from the first step."""
    for name, step in steps.items():
        if (scores := step(records, tied)) is None:
            continue
        left = [team for team, score in zip(tied, scores, strict=True) if score == max(scores)]
        if len(left) == 1:
            return left[0], name
        if len(left) < len(tied):
            return _best_of(records, steps, left)
    return min(tied), UNRESOLVED


def _best_between_divisions(records: Records, division_ranks: Mapping[str, int], tied: Tied) -> tuple[str, str]:
    """Only the best of each division is compared."""
    leaders = [min(rivals, key=division_ranks.__getitem__) for rivals in _grouped(tied, division_of)]
    if len(leaders) == 1:
        return leaders[0], DIVISION_RANK
    return _best_of(records, BETWEEN_DIVISIONS, leaders)
