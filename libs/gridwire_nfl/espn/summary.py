"""A game's summary: its state, box score, drives and plays. Each one replaces the last."""

from collections import Counter
from dataclasses import dataclass

from gridwire_core.feeds.values import Json, decoding, dig, objects, within
from gridwire_nfl.espn.box import decode_boxes
from gridwire_nfl.espn.plays import decode_drives, listed_drives
from gridwire_nfl.espn.scoreboard import decode_state, team_codes
from gridwire_nfl.espn.scorers import with_scorers
from gridwire_schemas.games import Drive, Play, Status
from gridwire_schemas.live import LiveState
from gridwire_schemas.stats import PlayerLine, TeamLine


@dataclass(frozen=True)
class Summary:
    state: LiveState | None
    """None for a game that does not count."""
    teams: list[TeamLine]
    players: list[PlayerLine]
    drives: list[Drive]
    plays: list[Play]

    @property
    def lags_its_score(self) -> bool:
        """ESPN updates the header, the plays and the box apart, so one body can hold three different moments."""
        if self.state is None:
            return False
        score = (self.state.away_score or 0, self.state.home_score or 0)
        if (any(score) and not self.teams) or (self.state.status is Status.FINAL and len(self.teams) < 2):
            return True
        # Other rows' scores sometimes step back, so the best of them is what the plays have reached.
        away = max((play.total_away_score or 0 for play in self.plays), default=0)
        home = max((play.total_home_score or 0 for play in self.plays), default=0)
        return away < score[0] or home < score[1] or any(map(self._lacks_a_score, self.teams))

    def _lacks_a_score(self, team: TeamLine) -> bool:
        own = [play for play in self.plays if play.scoring and play.posteam == team.team]
        # Whoever scores with a loose ball, it is in none of these columns.
        loose = [play for play in own if play.interception or "fumble" in (play.description or "").lower()]
        scored = Counter((play.play_type, play.touchdown) for play in own if play not in loose and not play.fumble_lost)
        boxed = {("pass", True): team.passing_tds, ("run", True): team.rushing_tds, ("field_goal", False): team.fg_made}
        return any(count is not None and count < scored[kind] for kind, count in boxed.items())


def decode_summary(body: Json) -> Summary:
    with decoding(f"the summary of {str(dig(body, 'header', 'id'))[:20]}"):
        header = body["header"]
        competition = {"timeValid": header.get("timeValid"), **header["competitions"][0]}
        codes = team_codes(competition, header["season"]["year"])
        (home,) = (codes[str(side["id"])] for side in competition["competitors"] if side["homeAway"] == "home")
        listed = listed_drives(body)
        state = decode_state(
            header["id"], header["season"], header["week"], competition, _situation(competition, listed)
        )
        teams, players = _box(body, codes, [play for drive in listed for play in drive["plays"]])
        drives, plays = decode_drives(listed, str(header["id"]), codes, home)
        plays = with_scorers(plays, players, objects(body.get("scoringPlays")), str(header["id"]))
        return Summary(state, teams, players, drives, plays)


def _box(body: Json, codes: dict[str, str], plays: list[Json]) -> tuple[list[TeamLine], list[PlayerLine]]:
    """The away team first, as ESPN's box has it. An athlete who is listed for both teams is left out."""
    sides = sorted(body["header"]["competitions"][0]["competitors"], key=lambda side: side["homeAway"])
    boxes = decode_boxes(body, {str(side["id"]): codes[str(side["id"])] for side in sides}, plays)
    players = [line for lines, _ in boxes for line in lines]
    listings = Counter(line.player_id for line in players)
    return [team for _, team in boxes if team], [line for line in players if listings[line.player_id] == 1]


def _situation(competition: Json, drives: list[Json]) -> Json:
    """A summary has none, so for a game that has left the scoreboard the end of its last play stands in."""
    plays = [play for drive in drives[-2:] for play in drive["plays"]]
    last = plays[-1] if plays else {}
    timeouts = {
        f"{side['homeAway']}Timeouts": 3 - used
        for side in competition["competitors"]
        if (used := within(side.get("timeoutsUsed"), 0, 3)) is not None
    }
    spot = {name: dig(last, "end", name) for name in ("down", "distance", "yardLine")}
    return {**spot, "possession": dig(last, "end", "team", "id"), "lastPlay": last, **timeouts}
