"""What a game shows to have happened, each thing under a key that ESPN's and nflverse's tellings share."""

import re
from collections.abc import Iterator
from dataclasses import replace

from gridwire_core.happenings import Happening, ends_of_periods, final, score_line, start
from gridwire_nfl.periods import quarter_ended_by
from gridwire_schemas.games import Game, Play, Status

LEAST_POINTS = {"touchdown": 6, "field_goal": 3, "safety": 2}
_TITLES = {"touchdown": "Touchdown", "field_goal": "Field goal", "safety": "Safety"}
_PERIODS = {1: "End of the first quarter", 2: "Halftime", 3: "End of the third quarter", 4: "End of regulation"}
_KICK = re.compile(r" kicks | punts |field goal|kickoff", re.IGNORECASE)
_BEGUN = frozenset({Status.IN_PROGRESS, Status.HALFTIME, Status.FINAL})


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
    ends = ends_of_periods(
        game, _periods_ended(game, period), lambda qtr: _PERIODS.get(qtr, "End of an overtime period")
    )
    # The sort is stable, so a period's end follows its plays.
    during = sorted([*_of_plays(game), *ends], key=lambda one: one.qtr or period)
    found = [start(game, "Kickoff"), *during, *final(game, "Final, in overtime" if game.overtime else "Final")]
    return list({one.key: one for one in found}.values())


def _periods_ended(game: Game, period: int) -> int:
    """A clock at zero ends nothing, since a try or an untimed down may follow."""
    marked = quarter_ended_by(game.plays[-1].description) if game.plays else 0
    return max(period - 1, 2 if game.status is Status.HALFTIME else 0, marked if marked < 4 else 0)


def _of_plays(game: Game) -> Iterator[Happening]:
    teams = {line.player_id: line.team for line in game.players}
    # From scoring plays alone, since other rows' scores sometimes step back.
    away, home, last_score = 0, 0, None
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
            # ESPN can enter a play again before it removes the first copy.
            is_a_copy = (kind, play.qtr, play.clock, away, home) == last_score and not any(gains.values())
            last_score = (kind, play.qtr, play.clock, away, home)
            if team in gains and not is_a_copy:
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
