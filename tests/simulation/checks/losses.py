"""What a change took from a stored result or report, beyond what the manual lets a correction take."""

from tests.simulation.checks.content import PLAY_COLUMNS, STATS

_LINES_THAT_MAY_GO, _PLAYS_THAT_MAY_GO = 2, 3
_DETAILS = ("kickoff", "espn_id", "overtime", "spread_line")


def lost_from_game(old, game, most_lines, most_plays):
    was, now = old.content, game.content
    if len(now.players) < most_lines - _LINES_THAT_MAY_GO:
        yield f"{most_lines - len(now.players)} lines"
    if now.plays[0] < most_plays - _PLAYS_THAT_MAY_GO:
        yield f"{most_plays - now.plays[0]} plays"
    if now.drives < was.drives - _PLAYS_THAT_MAY_GO:
        yield f"{was.drives - now.drives} drives"
    for before, after in ((was.players, now.players), (was.teams, now.teams)):
        for who in sorted(before.keys() & after.keys()):
            figures = zip(STATS, before[who][-len(STATS) :], after[who][-len(STATS) :], strict=True)
            yield from (f"{who}'s {stat}" for stat, one, other in figures if one is not None and other is None)
    for column, before, after in zip(PLAY_COLUMNS, was.plays[1:], now.plays[1:], strict=False):
        # As many values may be blanked as plays may go.
        if after < before - 2 * _PLAYS_THAT_MAY_GO:
            yield f"the {column} of {before - after} plays"
    yield from (f"the {name}" for name in _DETAILS if getattr(old, name) is not None and getattr(game, name) is None)


def lost_from_injuries(old, new, may_be_blank):
    """Each maps a report's key and a player to his two statuses. One in `may_be_blank` once had no report status."""
    for entry in sorted(old.keys() & new.keys()):
        (reported, practised), (reports, practises) = old[entry], new[entry]
        if (practised and not practises) or (reported and not reports and entry not in may_be_blank):
            yield f"a status of {entry}"
