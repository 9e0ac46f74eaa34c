"""A game at some moment, as ESPN's summary and scoreboard show it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby

from gridwire_core.feeds.values import Json
from gridwire_local.simulator.clubs import Club
from gridwire_local.simulator.engine import Snap, Spot, as_touchdown, lines_of
from gridwire_local.simulator.league import Match
from gridwire_nfl.espn.box import COLUMNS

_ABBREVIATIONS = {"LA": "LAR", "WAS": "WSH"}
_TYPES = {
    "incomplete": 3,
    "run": 5,
    "sack": 7,
    "pass": 24,
    "interception": 26,
    "punt": 52,
    "field_goal": 59,
    "missed": 60,
}
_TOUCHDOWN_TYPES = {"pass": 67, "run": 68}
_RESULTS = {
    "Touchdown": "TD",
    "Field goal": "FG",
    "Missed field goal": "MISSED FG",
    "Punt": "PUNT",
    "Turnover": "INT",
    "Turnover on downs": "DOWNS",
    "End of half": "END OF HALF",
}


def status(name: str, period: int = 0, clock: str = "0:00") -> Json:
    state = {"SCHEDULED": "pre", "FINAL": "post", "POSTPONED": "post", "CANCELED": "post"}.get(name, "in")
    kind = {"name": f"STATUS_{name}", "state": state, "completed": name == "FINAL"}
    return {"type": kind, "period": period, "displayClock": clock}


def summary(match: Match, plays: int | None = None, miscalled: bool = False) -> Json:
    """Before kickoff if `plays` is None, and final once it reaches the game's last.

    With `miscalled`, the last play, a run, is shown as the touchdown that it was not.
    """
    snaps = match.snaps[:plays] if plays else []
    if miscalled:
        snaps[-1] = as_touchdown(snaps[-1], match.home)
    now = snaps[-1].after if snaps else Spot(match.away)
    phase = "FINAL" if snaps and len(snaps) == len(match.snaps) else "IN_PROGRESS"
    phase = "SCHEDULED" if plays is None else "HALFTIME" if (now.qtr, now.seconds_left) == (2, 0) else phase
    competition = {
        "date": f"{match.kickoff:%Y-%m-%dT%H:%MZ}",
        "neutralSite": False,
        "status": status(phase, now.qtr, now.clock.removeprefix("0")),
        "competitors": [_competitor(match.home, "home", snaps), _competitor(match.away, "away", snaps)],
        **({"odds": [_odds(match)]} if plays is None else {}),
    }
    season = {"year": match.season, "type": 2}
    header = {
        "id": match.espn_id,
        "season": season,
        "week": match.week,
        "timeValid": True,
        "competitions": [competition],
    }
    if plays is None:
        return {"header": header}
    drives = [_drive(match, list(group)) for _, group in groupby(snaps, key=lambda snap: snap.before.drive)]
    current = {"current": drives[-1]} if drives and phase != "FINAL" else {}
    return {"header": header, "boxscore": {"players": _box(match, snaps)}, "drives": {"previous": drives, **current}}


def inactives(match: Match) -> Json:
    """The part of a summary in which each team names its inactive player."""
    news = {"date": f"{match.kickoff:%Y-%m-%dT%H:%MZ}", "details": {"fantasyStatus": {"description": "INACTIVE"}}}
    sides = []
    for club in (match.away, match.home):
        athlete = {"id": club.inactive.espn_id, "displayName": club.inactive.name}
        sides.append({"team": {"id": club.espn_id}, "injuries": [news | {"athlete": athlete}]})
    return {"injuries": sides}


def scoreboard_event(body: Json) -> Json:
    header = body["header"]
    competition = {**header["competitions"][0], "timeValid": header["timeValid"]}
    if plays := body.get("drives", {}).get("current", {}).get("plays"):
        end = plays[-1].get("end", {})
        competition["situation"] = {
            **{name: end.get(name) for name in ("down", "distance", "yardLine")},
            **{
                f"{s['homeAway']}Timeouts": 3 - s["timeoutsUsed"]
                for s in competition["competitors"]
                if "timeoutsUsed" in s
            },
            "possession": end.get("team", {}).get("id"),
            "lastPlay": {"text": plays[-1].get("text")},
        }
    return {
        "id": header["id"],
        "season": header["season"],
        "week": {"number": header["week"]},
        "competitions": [competition],
    }


def box_categories(lines: Sequence[tuple[Json, Mapping[str, int]]]) -> list[Json]:
    """From each athlete and a line under nflverse's names."""
    categories = []
    for name, columns in COLUMNS.items():
        athletes = [
            {
                "athlete": athlete,
                "stats": [_shown(label, [line.get(stat, 0) for stat in stats]) for label, stats in columns.items()],
            }
            for athlete, line in lines
            if any(line.get(stat) for stats in columns.values() for stat in stats)
        ]
        categories.append({"name": name, "labels": list(columns), "athletes": athletes})
    return categories


def _shown(label: str, values: list[int]) -> str:
    if label == "SACKS" and len(values) == 2:
        return f"{values[0]:d}-{abs(values[1])}"
    return "/".join(f"{value:d}" for value in values)


def _box(match: Match, snaps: list[Snap]) -> list[Json]:
    def tackled(line: Counter[str]) -> dict[str, int]:
        return {**line, "_solo": line["def_tackles_solo"], "def_tackles_combined": line["def_tackles_solo"]}

    lines, teams = lines_of(snaps), []
    for club in (match.away, match.home):
        own = [
            ({"id": a.espn_id, "displayName": a.name}, tackled(line))
            for a, line in lines.items()
            if a.team == club.code
        ]
        teams.append({"team": {"id": club.espn_id}, "statistics": box_categories(own)})
    return teams


def _competitor(club: Club, side: str, snaps: list[Snap]) -> Json:
    quarters = range(1, snaps[-1].before.qtr + 1 if snaps else 1)
    points = [sum(s.points for s in snaps if s.before.qtr == qtr and s.before.offense is club) for qtr in quarters]
    return {
        "id": club.espn_id,
        "homeAway": side,
        "team": {"abbreviation": _ABBREVIATIONS.get(club.code, club.code)},
        "score": str(sum(points)),
        "linescores": [{"displayValue": str(value)} for value in points],
        "timeoutsUsed": 0,
    }


def _odds(match: Match) -> Json:
    favourite = (match.home if match.spread_line > 0 else match.away).code
    details = f"{_ABBREVIATIONS.get(favourite, favourite)} -{abs(match.spread_line):g}" if match.spread_line else "EVEN"
    return {
        "provider": {"name": "Simulated book"},
        "details": details,
        "spread": -match.spread_line,
        "overUnder": match.total_line,
    }


def _place(match: Match, spot: Spot) -> Json:
    line = 100 - spot.yardline_100 if spot.offense is match.home else spot.yardline_100
    return {"down": spot.down, "distance": spot.ydstogo, "yardLine": line, "team": {"id": spot.offense.espn_id}}


def _drive(match: Match, snaps: list[Snap]) -> Json:
    first, last = snaps[0].before, snaps[-1]
    drive = {
        "id": f"{match.espn_id}{first.drive}",
        "team": {"id": first.offense.espn_id},
        "start": {**_place(match, first), "period": {"number": first.qtr}, "clock": {"displayValue": first.clock}},
        "offensivePlays": len(snaps),
        "yards": sum(snap.yards for snap in snaps if snap.kind != "punt"),
        "plays": [_play(match, snap) for snap in snaps],
    }
    return drive | ({"result": _RESULTS[last.drive_result]} if last.drive_result else {})


def _play(match: Match, snap: Snap) -> Json:
    return {
        "id": f"{match.espn_id}{snap.play_id}",
        "type": {"id": str((_TOUCHDOWN_TYPES if snap.points >= 6 else _TYPES)[snap.kind])},
        "text": snap.text,
        "period": {"number": snap.before.qtr},
        "clock": {"displayValue": snap.before.clock.removeprefix("0")},
        "start": _place(match, snap.before),
        "end": {"down": -1, "yardLine": 0} if snap.points else _place(match, snap.after),
        "statYardage": snap.yards,
        "scoringPlay": snap.points > 0,
        **({"scoringType": {"name": "touchdown"}} if snap.points >= 6 else {}),
        "awayScore": snap.after.away_score,
        "homeScore": snap.after.home_score,
    }
