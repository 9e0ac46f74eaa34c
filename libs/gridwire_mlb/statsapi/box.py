"""The box score and the plays of a game's feed. A row that cannot be read costs only itself."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from gridwire_core.feeds.failures import ChangedLayout
from gridwire_core.feeds.values import Json, at_most, decoding, dig, identifier, objects, text, whole, within
from gridwire_mlb.bounds import MOST_LINES, MOST_PLAYS
from gridwire_mlb.parts import BATTING, PITCHING, PLAYS, TEAMS, MlbParts
from gridwire_mlb.statsapi.line_scores import read_half
from gridwire_schemas.mlb import MlbBattingLine, MlbPitchingLine, MlbPlay, MlbTeamLine
from gridwire_schemas.units import LeftOut

_BOTH = {
    "runs": "runs",
    "hits": "hits",
    "home_runs": "homeRuns",
    "walks": "baseOnBalls",
    "intentional_walks": "intentionalWalks",
    "strikeouts": "strikeOuts",
}
BATTING_NAMES = _BOTH | {
    "plate_appearances": "plateAppearances",
    "at_bats": "atBats",
    "doubles": "doubles",
    "triples": "triples",
    "total_bases": "totalBases",
    "rbi": "rbi",
    "hit_by_pitch": "hitByPitch",
    "sacrifice_bunts": "sacBunts",
    "sacrifice_flies": "sacFlies",
    "grounded_into_double_plays": "groundIntoDoublePlay",
    "stolen_bases": "stolenBases",
    "caught_stealing": "caughtStealing",
}
PITCHING_NAMES = _BOTH | {
    "outs": "outs",
    "batters_faced": "battersFaced",
    "pitches": "numberOfPitches",
    "strikes": "strikes",
    "earned_runs": "earnedRuns",
    "hit_batters": "hitBatsmen",
    "wild_pitches": "wildPitches",
    "balks": "balks",
    "games_started": "gamesStarted",
    "complete_games": "completeGames",
    "shutouts": "shutouts",
    "wins": "wins",
    "losses": "losses",
    "saves": "saves",
    "holds": "holds",
    "blown_saves": "blownSaves",
}


def read_parts(live: Json, teams: Mapping[str, str], is_final: bool) -> tuple[MlbParts, list[LeftOut]]:
    """`teams` has the code of `away` and of `home`."""
    reader = _Reader()
    plays = at_most(MOST_PLAYS, objects(dig(live, "plays", "allPlays")), "plays")
    for play in plays:
        # Until a turn ends, its result is whatever happened last, such as a visit to the mound.
        if is_final or dig(play, "about", "isComplete") is True:
            reader.add_play(play)
    placed = _runners_placed(plays)
    for side, team in teams.items():
        box = dig(live, "boxscore", "teams", side)
        reader.add_team(team, box, dig(live, "linescore", "teams", side), placed[side] if plays else None)
        reader.add_players(team, box)
    reader.parts.teams.sort(key=lambda line: line.team)
    return reader.parts, reader.left_out


def _runners_placed(plays: list[Json]) -> Counter[str]:
    return Counter(
        "away" if read_half(dig(play, "about", "halfInning")) == "top" else "home"
        for play in plays
        for event in objects(play.get("playEvents"))
        if dig(event, "details", "eventType") == "runner_placed"
    )


def _count(value: Any, name: str) -> int | None:
    """Blank is unknown. Anything else that is no count spoils its row."""
    if value is not None and within(value, 0, 9999) is None:
        raise ValueError(f"{name} is {ascii(value)[:30]}")
    return whole(value)


def _counts(stats: Json, names: Mapping[str, str]) -> Json:
    return {ours: _count(stats.get(theirs), theirs) for ours, theirs in names.items()}


class _Reader:
    def __init__(self) -> None:
        self.parts = MlbParts()
        self.left_out: list[LeftOut] = []

    @contextmanager
    def _row(self, part: str, what: str) -> Iterator[None]:
        try:
            with decoding(what):
                yield
        except ChangedLayout as error:
            self.left_out.append(LeftOut(part=part, detail=error.failure.detail))

    def add_team(self, team: str, box: Any, totals: Any, placed: int | None) -> None:
        if not (batting := dig(box, "teamStats", "batting")):
            return
        with self._row(TEAMS.name, f"{team}'s line"):
            # The box's own left on base counts a runner again for each batter who strands him.
            rest = _counts(totals or {}, {"errors": "errors", "left_on_base": "leftOnBase"})
            line = MlbTeamLine(team=team, runners_placed=placed, **_counts(batting, BATTING_NAMES), **rest)
            self.parts.teams.append(line)

    def add_players(self, team: str, box: Any) -> None:
        for player_id in _listed(box, "batters"):
            with self._row(BATTING.name, f"the batting line of {team}-{player_id}"):
                self._add_batter(team, player_id, box["players"][f"ID{player_id}"])
        for player_id in _listed(box, "pitchers"):
            with self._row(PITCHING.name, f"the pitching line of {team}-{player_id}"):
                self._add_pitcher(team, player_id, box["players"][f"ID{player_id}"])

    def _add_batter(self, team: str, player_id: str, player: Json) -> None:
        # Pitchers are listed among the batters even when they have no place in the order.
        if not (stats := player["stats"].get("batting")):
            return
        # The place in the order is in the hundreds, and the rest counts those who held it before.
        order = within(player.get("battingOrder"), 100, 1599)
        first_position = next(iter(objects(player.get("allPositions"))), player.get("position"))
        line = MlbBattingLine(
            **_whose(team, player_id, player, len(self.parts.batting) + 1),
            position=text(dig(first_position, "abbreviation"), 5),
            batting_order=None if order is None else order // 100,
            starter=None if order is None else order % 100 == 0,
            **_counts(stats, BATTING_NAMES),
        )
        self.parts.batting.append(line)

    def _add_pitcher(self, team: str, player_id: str, player: Json) -> None:
        if stats := player["stats"].get("pitching"):
            whose = _whose(team, player_id, player, len(self.parts.pitching) + 1)
            self.parts.pitching.append(MlbPitchingLine(**whose, **_counts(stats, PITCHING_NAMES)))

    def add_play(self, play: Json) -> None:
        plays = self.parts.plays
        with self._row(PLAYS.name, f"the play after number {plays[-1].sequence if plays else 0}"):
            about, result, matchup = play["about"], play["result"], play.get("matchup")
            fields = {
                "sequence": about["atBatIndex"] + 1,
                "inning": about["inning"],
                "half": read_half(about["halfInning"]),
                "batter_id": identifier(dig(matchup, "batter", "id")),
                "batter": text(dig(matchup, "batter", "fullName"), 100),
                "pitcher_id": identifier(dig(matchup, "pitcher", "id")),
                "pitcher": text(dig(matchup, "pitcher", "fullName"), 100),
                "event": text(result.get("eventType"), 60),
                "description": text(result.get("description"), 600),
                "outs": _count(dig(play, "count", "outs"), "outs"),
                "complete": about.get("isComplete") is True,
            }
            scores = _counts(result, {"rbi": "rbi", "away_score": "awayScore", "home_score": "homeScore"})
            read = MlbPlay.model_validate(fields | scores)
            if plays and read.sequence <= plays[-1].sequence:
                raise ValueError(f"it has the number {read.sequence}")
            plays.append(read)


def _listed(box: Any, role: str) -> list[str]:
    """Each once: in spring training a player can leave a game and come back."""
    listed = dig(box, role)
    ids = map(identifier, at_most(2 * MOST_LINES, listed, role)) if isinstance(listed, list) else ()
    return [player_id for player_id in dict.fromkeys(ids) if player_id]


def _whose(team: str, player_id: str, player: Json, sequence: int) -> Json:
    name = text(dig(player, "person", "fullName"), 100)
    return {"line_id": f"{team}-{player_id}", "sequence": sequence, "player_id": player_id, "name": name, "team": team}
