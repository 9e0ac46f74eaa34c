"""Who scored on each play. A name is believed only where it fits one athlete alone."""

import re
from collections.abc import Sequence

from gridwire_core.feeds.values import Json, dig
from gridwire_nfl.espn import narrative
from gridwire_nfl.espn.names import called
from gridwire_nfl.espn.narrative import SHORT_NAME
from gridwire_schemas.games import Play
from gridwire_schemas.stats import PlayerLine

_TOUCHDOWNS = ("rushing_tds", "receiving_tds", "special_teams_tds", "def_tds", "fumble_recovery_tds")
_KICKER = re.compile(rf"({SHORT_NAME})[^,]{{0,20}}? \d+ yard field goal|^(.+?) \d+ Yd Field Goal")
_PASSER = re.compile(rf"({SHORT_NAME})(?: \w+\.?)? pass |\d Yd pass from ([^(]+)")
_SUMMED_UP_SCORER = re.compile(r"(.+?) -?\d+ Yd ")


def with_scorers(plays: list[Play], lines: Sequence[PlayerLine], summaries: Sequence[Json], espn_id: str) -> list[Play]:
    """The passer is named too, on a touchdown pass and on an interception."""
    summed_up = {str(dig(summary, "id")): dig(summary, "text") for summary in summaries}
    return [
        _named(play, lines, summed_up.get(f"{espn_id}{play.play_id}")) if play.scoring or play.interception else play
        for play in plays
    ]


def _named(play: Play, lines: Sequence[PlayerLine], summary: object) -> Play:
    # The summary's full names go first, since a short one may fit two players.
    tellings = [narrative.without_the_try(narrative.what_stood(told)) for told in (summary, play.description)]
    offense = [line for line in lines if line.team == play.posteam]
    scorer = passer = None
    if play.touchdown:
        is_plain = play.play_type in ("run", "pass") and not (play.interception or play.fumble_lost)
        scorer = _one_of(list(map(_scorer, tellings)), offense if is_plain else lines, *_TOUCHDOWNS)
    elif play.scoring and play.play_type == "field_goal":
        scorer = _one_of([_name(_KICKER, words) for words in tellings], offense, "fg_made")
    if play.interception or (play.touchdown and play.play_type == "pass"):
        stat = "passing_interceptions" if play.interception else "passing_tds"
        passer = _one_of([_name(_PASSER, words) for words in tellings], offense, stat)
    return play.model_copy(update={"scorer_player_id": scorer, "passer_player_id": passer})


def _scorer(words: str) -> str:
    """A summary goes on to name the passer, or the player who forced the fumble."""
    return found[1] if (found := _SUMMED_UP_SCORER.match(words)) else narrative.scorer(words)


def _name(pattern: re.Pattern[str], words: str) -> str:
    return (found[1] or found[2]) if (found := pattern.search(words)) else ""


def _one_of(names: list[str], lines: Sequence[PlayerLine], *stats: str) -> str | None:
    """Those with such a score in the box go first. The box can lag the plays, and then any of them may be meant."""
    credited = [line for line in lines if any(getattr(line, stat) for stat in stats)]
    for candidates in (credited, lines):
        athletes = {line.player_id: line.name or "" for line in candidates}
        if fitting := [found for name in names if (found := called(name, athletes))]:
            return next((found[0] for found in fitting if len(found) == 1), None)
    return None
