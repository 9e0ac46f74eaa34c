"""What a game shows to have happened, each thing under a key that ESPN's and nflverse's tellings share."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from gridwire_schemas.games import Game, Play, Status

LEAST_POINTS = {"touchdown": 6, "field_goal": 3, "safety": 2}
_TITLES = {"touchdown": "Touchdown", "field_goal": "Field goal", "safety": "Safety"}
_PERIODS = {1: "End of the first quarter", 2: "Halftime", 3: "End of the third quarter", 4: "End of regulation"}
_ENDS_A_QUARTER = re.compile(r"END QUARTER ([1-3])\b")
_KICK = re.compile(r" kicks | punts |field goal|kickoff", re.IGNORECASE)
_BEGUN = frozenset({Status.IN_PROGRESS, Status.HALFTIME, Status.FINAL})


@dataclass(frozen=True)
class Happening:
    key: str
    kind: str
    text: str
    away_score: int | None
    home_score: int | None
    team: str | None = None
    player_ids: list[str] = field(default_factory=list)
    qtr: int | None = None
    clock: str | None = None
    play_id: int | None = None


def score_line(game: Game, away_score: int | None, home_score: int | None) -> str:
    if away_score is None or home_score is None:
        return f"{game.away.team} at {game.home.team}"
    return f"{game.away.team} {away_score}, {game.home.team} {home_score}"


def of_the_result(game: Game, key: str, kind: str, title: str, more: str = "") -> Happening:
    away, home = game.away.score, game.home.score
    return Happening(key, kind, f"{title}: {score_line(game, away, home)}. {more}".strip(), away, home)


def period_of(game: Game) -> int:
    """The latest that the game has reached, or 0."""
    if game.status not in _BEGUN and not game.plays:
        return 0
    shown = game.situation.qtr if game.situation else None
    return max(shown or 1, *(play.qtr or 1 for play in game.plays), 4 if game.status is Status.FINAL else 1)


def happenings(game: Game) -> list[Happening]:
    """In the order of the game."""
    if not (period := period_of(game)):
        return []
    kickoff = Happening("kickoff", "kickoff", f"Kickoff: {score_line(game, None, None)}.", 0, 0, qtr=1)
    # The sort is stable, so a period's end follows its plays.
    during = sorted([*_of_plays(game), *_ends_of_periods(game, period)], key=lambda one: one.qtr or period)
    found = [kickoff, *during]
    if game.status is Status.FINAL and None not in (game.away.score, game.home.score):
        title = "Final, in overtime" if game.overtime else "Final"
        found.append(of_the_result(game, f"final:{game.away.score}-{game.home.score}", "final", title))
    return list({one.key: one for one in found}.values())


def _ends_of_periods(game: Game, period: int) -> Iterator[Happening]:
    """A clock at zero ends nothing, since a try or an untimed down may follow."""
    marked = _ENDS_A_QUARTER.match(game.plays[-1].description or "") if game.plays else None
    ended = max(period - 1, 2 if game.status is Status.HALFTIME else 0, int(marked[1]) if marked else 0)
    for qtr in range(1, ended + 1):
        away, home = (sum(side.periods[:qtr]) if len(side.periods) >= qtr else None for side in (game.away, game.home))
        text = f"{_PERIODS.get(qtr, 'End of an overtime period')}: {score_line(game, away, home)}."
        yield Happening(f"period_end:{qtr}", "period_end", text, away, home, qtr=qtr)


def _of_plays(game: Game) -> Iterator[Happening]:
    teams = {line.player_id: line.team for line in game.players}
    # From scoring plays alone, since other rows' scores sometimes step back.
    away, home = 0, 0
    for play in game.plays:
        gains = {game.away.team: 0, game.home.team: 0}
        if play.scoring and play.total_away_score is not None and play.total_home_score is not None:
            gains = {game.away.team: play.total_away_score - away, game.home.team: play.total_home_score - home}
            away, home = play.total_away_score, play.total_home_score
        if play.play_id is None:
            continue
        if play.interception or play.fumble_lost:
            title = "Interception" if play.interception else "Fumble lost"
            passer = play.passer_player_id if play.interception else None
            yield _of_play(game, play, "turnover", title, _taker(game, play), [passer], (away, home))
        if kind := _kind_of_score(play):
            team = teams.get(play.scorer_player_id or "") or _scoring_team(play, kind, gains)
            caught = kind == "touchdown" and team == play.posteam and not play.fumble_lost
            players = [play.scorer_player_id, play.passer_player_id if caught else None]
            score = _of_play(game, play, kind, _TITLES[kind], team, players, (away, home))
            if team in gains:
                yield replace(score, key=f"{score.key}:{'home' if team == game.home.team else 'away'}")


def _of_play(
    game: Game, play: Play, kind: str, title: str, team: str | None, players: list[str | None], score: tuple[int, int]
) -> Happening:
    whose = f", {'to ' if kind == 'turnover' else ''}{team}" if team else ""
    period = play.qtr and ("OT" if play.qtr > 4 else f"Q{play.qtr}")
    when = f" ({period} {play.clock})" if period and play.clock else ""
    text = f"{title}{whose}: {score_line(game, *score)}{when}. {play.description or ''}".strip()
    player_ids = list(dict.fromkeys(filter(None, players)))
    return Happening(f"{kind}:{play.play_id}", kind, text, *score, team, player_ids, play.qtr, play.clock, play.play_id)


def denies(play: Play, kind: str) -> bool:
    """Whether a play says that it was not of this kind. A flag that is blank says nothing."""
    if kind == "turnover":
        return play.interception is False and play.fumble_lost is False
    return None not in (play.scoring, play.touchdown) and _kind_of_score(play) != kind


def _kind_of_score(play: Play) -> str | None:
    """None for a try, whichever side scores on it."""
    if not play.scoring:
        return None
    if play.touchdown:
        return "touchdown"
    if "safety" in (play.description or "").lower():
        return "safety"
    return "field_goal" if play.play_type == "field_goal" else None


def _scoring_team(play: Play, kind: str, gains: dict[str, int]) -> str | None:
    """None while the play's running score has not moved, unless only the side with the ball can have scored."""
    loose = play.interception or play.fumble_lost or "fumble" in (play.description or "").lower()
    if kind == "field_goal" or (kind == "touchdown" and play.play_type in ("run", "pass") and not loose):
        return play.posteam
    scorers = [team for team, gain in gains.items() if gain >= LEAST_POINTS[kind]]
    return scorers[0] if len(scorers) == 1 else None


def _taker(game: Game, play: Play) -> str | None:
    """None where either side may have ended with the ball: on a kick, or when it changed hands twice."""
    if play.posteam is None or _KICK.search((play.description or "").partition("TOUCHDOWN")[0]):
        return None
    if play.interception and play.fumble_lost:
        return None
    return game.away.team if play.posteam == game.home.team else game.home.team
