"""A game's scoring summary, from its plays."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from gridwire_schemas.games import Drive, Game, Play


@dataclass(frozen=True)
class Score:
    play: Play
    team: str | None
    kind: str
    away: int | None
    """This and `home` are the score after it, and after its try."""
    home: int | None
    drive: Drive | None
    conversion: str | None = None


def scores_of(game: Game) -> list[Score]:
    drives = {drive.drive: drive for drive in game.drives}
    scores: list[Score] = []
    for play in game.plays:
        if scores and scores[-1].play.touchdown and _is_a_try(play):
            away, home = play.total_away_score, play.total_home_score
            scores[-1] = replace(scores[-1], away=away, home=home, conversion=_conversion(game, scores[-1], play))
        elif play.scoring:
            team, points = _gain(game, scores[-1:], play)
            drive = drives.get(play.drive or 0)
            # A return or a safety ends the other team's drive.
            own_drive = drive if drive and drive.team == team and play.down else None
            scores.append(
                Score(play, team, _kind(play, points), play.total_away_score, play.total_home_score, own_drive)
            )
    return scores


def _is_a_try(play: Play) -> bool:
    """A live touchdown has its try in its own row."""
    if play.touchdown or (play.play_type == "no_play" and not play.scoring):
        return False
    return play.play_type == "extra_point" or "TWO-POINT CONVERSION" in (play.description or "")


def _gain(game: Game, last: Sequence[Score], play: Play) -> tuple[str | None, int | None]:
    """Who scored and how many, by the running score: the team with the ball is not always the one."""
    away_before, home_before = (last[0].away, last[0].home) if last else (0, 0)
    if away_before is None or home_before is None or play.total_away_score is None or play.total_home_score is None:
        return None, None
    away, home = play.total_away_score - away_before, play.total_home_score - home_before
    if away == home:
        return None, None
    return (game.away.team, away) if away > home else (game.home.team, home)


def _kind(play: Play, points: int | None) -> str:
    if play.touchdown:
        return "Touchdown"
    if points == 2:
        return "Safety" if "safety" in (play.description or "").lower() else "Two points"
    return "Field goal" if points == 3 or play.play_type == "field_goal" else "Score"


def _conversion(game: Game, touchdown: Score, attempt: Play) -> str:
    team, _ = _gain(game, [touchdown], attempt)
    if team and team != touchdown.team:
        return f"Try returned by {team}"
    kind = "Extra point" if attempt.play_type == "extra_point" else "Two-point try"
    return f"{kind} {'good' if attempt.scoring else 'failed'}"
