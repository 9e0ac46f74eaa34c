"""What to announce and what to take back, from a game and from what has been told of it."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from operator import lt

from pydantic import Field

from gridwire_core.happenings import Happening, of_the_result, score_line
from gridwire_core.parts import TEAMS
from gridwire_leagues import league_of
from gridwire_nfl.happenings import LEAST_POINTS, denies
from gridwire_schemas.any_league import AnyGame
from gridwire_schemas.base import Model
from gridwire_schemas.corrections import LeagueCorrection
from gridwire_schemas.games import CALLED_OFF, Game, Play, Status
from gridwire_schemas.injuries import InjuryReport
from gridwire_schemas.moments import Moment

# What arrives this long after a game, and after all that was known of it, is a catching up and no news.
NEWS_LASTS = timedelta(days=10)
_BLIND_AFTER = timedelta(hours=1)
_OPENING_PLAYS = 3
_LONGEST_TEXT = 400
_SAME_PLAY_SECONDS = 30
_UNPRINTABLE = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u200e\u200f\u202a-\u202e\u2066-\u2069]+")


class Entry(Model):
    moment: Moment
    times: int = 1
    """How often the key has been announced. One that is true again gets a new id, since its last is retracted."""
    retracted_at_play: int | None = None
    """How many plays the game had at its retraction. None while it stands."""


class Told(Model):
    """All that has been announced of a game's play and result, by key."""

    sequence: int = 0
    furthest: tuple[int, int] = (0, 0)
    """The plays and the seconds that the game had reached before it last went backwards."""
    entries: dict[str, Entry] = Field(default_factory=dict)


@dataclass
class Telling:
    """New moments, and the record that has them."""

    game: AnyGame
    now: datetime
    sequence: int
    entries: dict[str, Entry]
    furthest: tuple[int, int]
    moments: list[Moment] = field(default_factory=list)

    @property
    def told(self) -> Told:
        return Told(sequence=self.sequence, furthest=self.furthest, entries=self.entries)

    def standing(self) -> dict[str, Moment]:
        return {key: entry.moment for key, entry in self.entries.items() if entry.retracted_at_play is None}

    def announce(self, happening: Happening, basis: str, late: bool) -> None:
        times = earlier.times + 1 if (earlier := self.entries.get(happening.key)) else 1
        self.entries[happening.key] = Entry(moment=self.mention(happening, basis, late, times), times=times)

    def mention(self, happening: Happening, basis: str, late: bool, times: int = 1) -> Moment:
        """Announce what is never taken back, so that nothing need be kept of it."""
        game = self.game
        facts = vars(happening) | {"text": _plain(happening.text), "basis": basis, "late": late}
        sides = {"game_id": game.game_id, "away_team": game.away.team, "home_team": game.home.team}
        sides["league"] = game.LEAGUE
        return self._add(f"{game.game_id} {happening.key} {times}", facts | sides | {"simulated": game.simulated})

    def retract(self, key: str) -> None:
        entry, game = self.entries[key], self.game
        moment = entry.moment
        now = f" It is {score_line(game, game.away.score, game.home.score)}." if game.home.score is not None else ""
        retraction = {
            "kind": "retraction",
            "game_id": game.game_id,
            "text": f'This does not stand: "{moment.text.partition(". ")[0].rstrip(".")}".{now}',
            "away_score": game.away.score,
            "home_score": game.home.score,
            "retracts": moment.moment_id,
            "retracted_kind": moment.kind,
        }
        self._add(f"retraction {moment.moment_id}", vars(moment) | retraction)
        self.entries[key] = entry.model_copy(update={"retracted_at_play": len(_plays(game))})

    def _add(self, name: str, values: dict[str, object]) -> Moment:
        """An id follows from what it names, so a moment that is told again after a restore has the one it had."""
        self.sequence += 1
        stamp = {
            "moment_id": hashlib.sha256(f"{self.game.LEAGUE} {name}".encode()).hexdigest()[:32],
            "announced_at": self.now,
        }
        self.moments.append(Moment.model_validate(values | stamp | {"sequence": self.sequence}))
        return self.moments[-1]


def _begin(told: Told, game: AnyGame, now: datetime) -> Telling:
    return Telling(game, now, told.sequence, dict(told.entries), told.furthest)


def _period(game: AnyGame) -> int:
    return league_of(game).period_of(game)


def _plays(game: AnyGame) -> list[Play]:
    """Only football's plays make moments."""
    return game.plays if isinstance(game, Game) else []


def _plain(text: str) -> str:
    line = _UNPRINTABLE.sub(" ", text).strip()
    return line if len(line) <= _LONGEST_TEXT else f"{line[: _LONGEST_TEXT - 1]}…"


def of_live_game(
    told: Told, before: AnyGame | None, game: AnyGame, unseen_for: timedelta | None, now: datetime
) -> Telling:
    """`unseen_for` is the time since the game's last snapshot, and None for its first."""
    telling = _begin(told, game, now)
    if game.status is Status.UNKNOWN:
        return telling
    if game.status is Status.SCHEDULED or game.status in CALLED_OFF:
        # A game that is broken off did have its plays.
        for key, moment in telling.standing().items():
            if game.status is Status.SCHEDULED or moment.kind == "final":
                telling.retract(key)
        telling.furthest = (0, 0)
        return telling
    furthest = max(told.furthest, _progress(before) if before else (0, 0))
    if game.status is not Status.FINAL and all(map(lt, _progress(game), furthest)):
        # A cache's old body has plays as they were first ruled. A final that is taken back is no such thing.
        telling.furthest = furthest
        for key in (key for key, moment in telling.standing().items() if moment.kind == "final"):
            telling.retract(key)
        return telling
    late = _was_unwatched(told, before, game, unseen_for)
    for happening in _reconcile(telling, league_of(game).happenings(game)):
        earlier = telling.entries.get(happening.key)
        if _awaits_its_scorer(happening, game):
            continue
        # A cached body shows an overturned play as it first was, so the game must have gone on since.
        if not (earlier and happening.play_id) or len(_plays(game)) > (earlier.retracted_at_play or 0):
            telling.announce(happening, "live", late)
    return telling


def _progress(game: AnyGame) -> tuple[int, int]:
    plays = _plays(game)
    return len(plays), (_seconds_played(plays[-1].qtr, plays[-1].clock) or 0) if plays else 0


def _awaits_its_scorer(happening: Happening, game: AnyGame) -> bool:
    """One who scores with his first touch is not in the box until it catches up. It waits only until the next play."""
    if happening.kind != "touchdown" or happening.player_ids or game.status is Status.FINAL:
        return False
    last = _plays(game)[-1]
    return last.play_id == happening.play_id and last.play_type in ("run", "pass")


def _was_unwatched(told: Told, before: AnyGame | None, game: AnyGame, unseen_for: timedelta | None) -> bool:
    reached = _period(before) if before else 0
    # The second case is a game that was under way during an upgrade.
    if unseen_for is None or (reached and not told.entries):
        return _period(game) > 1 or len(_plays(game)) > _OPENING_PLAYS or bool(game.away.score or game.home.score)
    return unseen_for > _BLIND_AFTER and _period(game) > max(reached, 1)


def of_result(
    told: Told, before: AnyGame, game: AnyGame, correction: LeagueCorrection | None, now: datetime
) -> Telling:
    """`before` is the stable game that the result replaces. A backfill's games have none, and no moments."""
    telling = _begin(told, game, now)
    is_first, is_news = before.basis != "official", game.as_of - max(game.starts_at, before.as_of) <= NEWS_LASTS
    # The live lane met it first, and only once it was over, as at a first start.
    is_news &= before.basis != "live" or not all(entry.moment.late for entry in told.entries.values())
    was_told = bool(told.entries.keys() - {"settled"})
    if was_told or (is_first and is_news):
        official = of_the_result(game, f"official:{game.away.score}-{game.home.score}", "official", "Official")
        for happening in _reconcile(telling, [*league_of(game).happenings(game), official]):
            telling.announce(happening, "official", late=not (is_news and happening.kind in ("final", "official")))
    if correction and correction.cause == "upstream":
        telling.mention(_of_correction(game, correction), "official", late=not is_news)
    stands_settled = "settled" in telling.standing()
    if stands_settled and not game.settled:
        telling.retract("settled")
    if game.settled and not before.settled and (is_news or was_told) and not stands_settled:
        settled = of_the_result(game, "settled", "settled", "Settled", "The league's usual corrections are in.")
        telling.announce(settled, "official", late=not is_news)
    return telling


def _of_correction(game: AnyGame, correction: LeagueCorrection) -> Happening:
    parts = [part for part in league_of(game).parts if part.side and part.name != TEAMS]
    lines = {key: line for part in parts for key, line in part.keyed(getattr(game, part.name)).items()}
    names = {key: line.name or line.player_id for key, line in lines.items()}
    of_players = [change for change in correction.changes if any(change.part == part.name for part in parts)]
    told = [
        f"{names.get(change.key, change.key)}'s {change.field.replace('_', ' ')} from {change.before} to {change.after}"
        for change in of_players
        if change.kind == "changed" and change.field and not change.field.startswith("fantasy_points")
    ][:3]
    count = f"{correction.total_changes} figure{'s' * (correction.total_changes != 1)} changed"
    more = (
        f"{count}: {'; '.join(told)}{'; and others' * (len(told) < correction.total_changes)}." if told else f"{count}."
    )
    happening = of_the_result(game, f"correction:{correction.revision}", "correction", "Corrected", more)
    happening.player_ids.extend(
        dict.fromkeys(lines[one.key].player_id if one.key in lines else one.key for one in of_players)
    )
    return happening


def of_withdrawal(told: Told, signpost: AnyGame, now: datetime) -> Telling:
    telling = _begin(told, signpost, now)
    for key in telling.standing():
        telling.retract(key)
    return telling


def of_injuries(told: Told, game: AnyGame, report: InjuryReport, released_at: datetime, now: datetime) -> Telling:
    """Only a game status is news. A player who leaves the report is not thereby healthy."""
    telling = _begin(told, game, now)
    late = game.basis == "official" and released_at > game.starts_at
    for change in report.changes:
        was, status = (entry.report_status if entry else None for entry in (change.before, change.after))
        if (entry := change.after or change.before) and was != status:
            hurt = f" ({entry.report_primary_injury})" if entry.report_primary_injury else ""
            standing = f"is {status}" if status else "has no game status" if change.after else "is not listed"
            text = f"Injury, {report.team}: {entry.name or entry.player_id}{hurt} {standing} for "
            text += f"{score_line(game, None, None)}." + (f" He was {was}." if was else "")
            key = f"injury:{report.team}:{change.player_id}:{report.revision}:{status}"
            telling.mention(
                Happening(key, "injury", text, None, None, report.team, [change.player_id]), "official", late
            )
    return telling


def _reconcile(telling: Telling, shown: Sequence[Happening]) -> list[Happening]:
    """Retract what the game contradicts, and return what it shows that does not stand yet."""
    standing, keys = telling.standing(), {happening.key for happening in shown}
    new = [happening for happening in shown if happening.key not in standing]
    for key, moment in standing.items():
        if key in keys:
            continue
        if same := next((one for one in new if _is_renumbered(moment, one, telling.game)), None):
            new.remove(same)
            entry = telling.entries[key]
            telling.entries[same.key] = entry.model_copy(update={"moment": _at_play(moment, same.play_id)})
            # Kept as spent, so that its old key cannot give the same id to something else.
            telling.entries[key] = entry.model_copy(update={"retracted_at_play": 0})
        elif _is_contradicted(moment, telling.game, shown):
            telling.retract(key)
    return new


def _at_play(moment: Moment, play_id: int | None) -> Moment:
    return moment.model_copy(update={"play_id": play_id})


def _is_renumbered(moment: Moment, happening: Happening, game: AnyGame) -> bool:
    """ESPN removed the play and entered it again, or nflverse has it under another id."""
    if moment.play_id is None or any(play.play_id == moment.play_id for play in _plays(game)):
        return False
    ours, theirs = _seconds_played(moment.qtr, moment.clock), _seconds_played(happening.qtr, happening.clock)
    is_near = ours is not None and theirs is not None and abs(ours - theirs) <= _SAME_PLAY_SECONDS
    # Ids of the two providers' own cannot be compared.
    scorers = {one.player_ids[0] for one in (moment, happening) if one.player_ids}
    has_another_scorer = len(scorers) > 1 and len({at.startswith("espn:") for at in scorers}) == 1
    return is_near and not has_another_scorer and (moment.kind, moment.team) == (happening.kind, happening.team)


def _is_contradicted(moment: Moment, game: AnyGame, shown: Sequence[Happening]) -> bool:
    """A play that is merely absent contradicts nothing: ESPN's caches serve old bodies, and its lists have holes."""
    if moment.kind in ("final", "official"):
        return game.status is not Status.FINAL or None not in (game.away.score, game.home.score)
    if moment.play_id is None:
        return False
    if play := next((play for play in _plays(game) if play.play_id == moment.play_id), None):
        is_the_others = any((one.kind, one.play_id) == (moment.kind, moment.play_id) for one in shown)
        return is_the_others or denies(play, moment.kind)
    if not _has_gone_past(moment, game):
        return False
    if moment.kind not in LEAST_POINTS:
        return game.basis == "official" and bool(_plays(game))
    at_home = moment.team == moment.home_team
    score, then = (game.home.score, moment.home_score) if at_home else (game.away.score, moment.away_score)
    others = sum(LEAST_POINTS.get(one.kind, 0) for one in shown if one.team == moment.team)
    # A try can be taken off the board by itself.
    least = max((then or 0) - (2 if moment.kind == "touchdown" else 0), others + LEAST_POINTS[moment.kind])
    return score is not None and score < least


def _has_gone_past(moment: Moment, game: AnyGame) -> bool:
    if game.status is Status.FINAL:
        return True
    then = _seconds_played(moment.qtr, moment.clock)
    now = _seconds_played(plays[-1].qtr, plays[-1].clock) if (plays := _plays(game)) else None
    return then is not None and now is not None and now > then


def _seconds_played(qtr: int | None, clock: str | None) -> int | None:
    minutes, _, seconds = (clock or "").partition(":")
    if qtr is None or not (minutes.isdecimal() and seconds.isdecimal()):
        return None
    return qtr * 900 - int(minutes) * 60 - int(seconds)
