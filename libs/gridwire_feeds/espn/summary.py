"""A game's summary: its state, box score, drives and plays. Each one replaces the last."""

from dataclasses import dataclass

from gridwire_feeds.espn.box import player_lines, team_lines
from gridwire_feeds.espn.plays import decode_drives, listed_drives
from gridwire_feeds.espn.scoreboard import decode_state, team_codes
from gridwire_feeds.espn.values import Json, decoding, dig, within
from gridwire_schemas.games import Drive, Play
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
        players = player_lines(dig(body, "boxscore", "players") or [], codes)
        drives, plays = decode_drives(listed, str(header["id"]), codes, home)
        return Summary(state, team_lines(players, dig(body, "boxscore", "teams") or [], codes), players, drives, plays)


def _situation(competition: Json, drives: list[Json]) -> Json:
    """A summary has none, so for a game that has left the scoreboard the end of its last play stands in."""
    plays = [play for drive in drives[-2:] for play in drive.get("plays") or []]
    last = plays[-1] if plays else {}
    timeouts = {
        f"{side['homeAway']}Timeouts": 3 - used
        for side in competition["competitors"]
        if (used := within(side.get("timeoutsUsed"), 0, 3)) is not None
    }
    return {**(last.get("end") or {}), "possession": dig(last, "end", "team", "id"), "lastPlay": last, **timeouts}
