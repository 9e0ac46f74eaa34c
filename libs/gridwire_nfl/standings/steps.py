"""The league's tiebreaking steps. Each scores the tied teams, highest best, or gives None where it does not apply."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial

from gridwire_nfl.standings.records import Outcome, Records, net_points, win_share
from gridwire_nfl.teams import conference_of, division_of

Tied = Sequence[str]
Scores = list[float] | None
Step = Callable[[Records, Tied], Scores]

_FEWEST_COMMON_GAMES = 4


def _against(records: Records, team: str, opponents: Collection[str]) -> list[Outcome]:
    return [outcome for outcome in records[team] if outcome.opponent in opponents]


def _shares(games: Sequence[Sequence[Outcome]], fewest: int = 1) -> Scores:
    return [win_share(outcomes) for outcomes in games] if min(map(len, games)) >= fewest else None


def _common_games(records: Records, tied: Tied) -> list[list[Outcome]]:
    common = set.intersection(*({outcome.opponent for outcome in records[team]} for team in tied))
    return [_against(records, team, common) for team in tied]


def _games_within(group_of: Callable[[str], str | None], records: Records, tied: Tied) -> list[list[Outcome]]:
    return [[one for one in records[team] if group_of(one.opponent) == group_of(team)] for team in tied]


def _head_to_head(records: Records, tied: Tied) -> Scores:
    return _shares([_against(records, team, tied) for team in tied])


def _head_to_head_sweep(records: Records, tied: Tied) -> Scores:
    """Among three or more, it counts only for a team that has beaten each of the others, or has lost to each."""
    if len(tied) == 2:
        return _head_to_head(records, tied)
    scores = []
    for team in tied:
        games = _against(records, team, tied)
        met_all = len({outcome.opponent for outcome in games}) == len(tied) - 1
        scores.append(win_share(games) if met_all and win_share(games) in (0, 1) else 0.5)
    return scores


def _division_record(records: Records, tied: Tied) -> Scores:
    return _shares(_games_within(division_of, records, tied))


def _conference_record(records: Records, tied: Tied) -> Scores:
    return _shares(_games_within(conference_of, records, tied))


def _common_record(records: Records, tied: Tied, fewest: int = 1) -> Scores:
    return _shares(_common_games(records, tied), fewest)


def _strength_of_victory(records: Records, tied: Tied) -> Scores:
    beaten = [[game for one in records[team] if one.wins == 1 for game in records[one.opponent]] for team in tied]
    return [win_share(games) if games else 0 for games in beaten]


def _strength_of_schedule(records: Records, tied: Tied) -> Scores:
    return _shares([[game for one in records[team] for game in records[one.opponent]] for team in tied])


def _points_ranks(records: Records, tied: Tied, among: Collection[str]) -> Scores:
    """A team's rank in points scored plus its rank in points allowed. Equal totals share a rank."""
    scored = {team: sum(outcome.scored for outcome in records[team]) for team in among}
    allowed = {team: sum(outcome.allowed for outcome in records[team]) for team in among}
    return [-sum((scored[other] > scored[team]) + (allowed[other] < allowed[team]) for other in among) for team in tied]


def _conference_points_rank(records: Records, tied: Tied) -> Scores:
    return _points_ranks(records, tied, [team for team in records if conference_of(team) == conference_of(tied[0])])


def _league_points_rank(records: Records, tied: Tied) -> Scores:
    return _points_ranks(records, tied, records)


def _common_net_points(records: Records, tied: Tied) -> Scores:
    return [net_points(games) for games in _common_games(records, tied)]


def _conference_net_points(records: Records, tied: Tied) -> Scores:
    return [net_points(games) for games in _games_within(conference_of, records, tied)]


def _net_points(records: Records, tied: Tied) -> Scores:
    return [net_points(records[team]) for team in tied]


def _net_touchdowns(records: Records, tied: Tied) -> Scores:
    if any(outcome.net_touchdowns is None for team in tied for outcome in records[team]):
        return None
    return [sum(outcome.net_touchdowns or 0 for outcome in records[team]) for team in tied]


_STRENGTHS: Mapping[str, Step] = {
    "strength_of_victory": _strength_of_victory,
    "strength_of_schedule": _strength_of_schedule,
    "conference_points_rank": _conference_points_rank,
    "league_points_rank": _league_points_rank,
}
_LAST_RESORTS: Mapping[str, Step] = {"net_points": _net_points, "net_touchdowns": _net_touchdowns}

WITHIN_A_DIVISION: Mapping[str, Step] = {
    "head_to_head": _head_to_head,
    "division_record": _division_record,
    "common_games": _common_record,
    "conference_record": _conference_record,
    **_STRENGTHS,
    "common_net_points": _common_net_points,
    **_LAST_RESORTS,
}
BETWEEN_DIVISIONS: Mapping[str, Step] = {
    "head_to_head": _head_to_head_sweep,
    "conference_record": _conference_record,
    "common_games": partial(_common_record, fewest=_FEWEST_COMMON_GAMES),
    **_STRENGTHS,
    "conference_net_points": _conference_net_points,
    **_LAST_RESORTS,
}
