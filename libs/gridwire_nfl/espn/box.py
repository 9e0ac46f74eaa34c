"""ESPN's box score, under nflverse's column names."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import Any

from gridwire_core.feeds.values import Json, at_most, dig, identifier, objects, text, within
from gridwire_nfl.espn.credits import add_credits
from gridwire_nfl.espn.kicks import add_kicks
from gridwire_nfl.espn.takeaways import add_takeaways
from gridwire_schemas.stats import STANDARD_SCORING, PlayerLine, TeamLine

# By label, since a live passing line has one more key than it has stats. Names with a `_` only go into other stats.
COLUMNS: dict[str, dict[str, tuple[str, ...]]] = {
    "passing": {
        "C/ATT": ("completions", "attempts"),
        "YDS": ("passing_yards",),
        "TD": ("passing_tds",),
        "INT": ("passing_interceptions",),
        "SACKS": ("sacks_suffered", "sack_yards_lost"),
    },
    "rushing": {"CAR": ("carries",), "YDS": ("rushing_yards",), "TD": ("rushing_tds",)},
    "receiving": {"REC": ("receptions",), "YDS": ("receiving_yards",), "TD": ("receiving_tds",), "TGTS": ("targets",)},
    "fumbles": {"FUM": ("fumbles_total",), "LOST": ("fumbles_lost_total",), "REC": ("_recoveries",)},
    "defensive": {
        "TOT": ("def_tackles_combined",),
        "SOLO": ("_solo",),
        "SACKS": ("def_sacks",),
        "TFL": ("def_tackles_for_loss",),
        "PD": ("def_pass_defended",),
        "QB HTS": ("def_qb_hits",),
    },
    "interceptions": {"INT": ("def_interceptions",), "YDS": ("def_interception_yards",), "TD": ("def_tds",)},
    "kickReturns": {"NO": ("kickoff_returns",), "YDS": ("kickoff_return_yards",), "TD": ("_kick_return_tds",)},
    "puntReturns": {"NO": ("punt_returns",), "YDS": ("punt_return_yards",), "TD": ("_punt_return_tds",)},
    "kicking": {"FG": ("fg_made", "fg_att"), "LONG": ("fg_long",), "XP": ("pat_made", "pat_att")},
    "punting": {
        "NO": ("pt_att",),
        "YDS": ("pt_yards",),
        "TB": ("pt_touchback",),
        "In 20": ("pt_inside_20",),
        "LONG": ("pt_long",),
    },
}
_LONGS = {"fg_long": "fg_made", "pt_long": "pt_att"}
_PARTS = {"completions": "attempts", "fg_made": "fg_att", "pat_made": "pat_att", "fumbles_lost_total": "fumbles_total"}
_NUMBER = r"(-?[0-9]{1,20}(?:\.[0-9]{1,20})?)"
_ONE, _TWO = re.compile(_NUMBER), re.compile(f"{_NUMBER}[/-]{_NUMBER}")
MOST_ATHLETES = 120
_MOST_CATEGORIES = 30
_GREATEST_TOTAL = 9999
# Those of sixteen games, with room for the ones that change.
_LINES_REMEMBERED = 1600

Box = tuple[list[PlayerLine], TeamLine | None]
"""One team's lines, and its totals if it has any."""


def decode_boxes(body: Json, codes: dict[str, str], plays: Sequence[Json]) -> list[Box]:
    """Of the teams with these ids and codes, in their order."""
    read = {team_id: _read_lines(_statistics(body, "players", team_id)) for team_id in codes}
    boxes = []
    for team_id, code in codes.items():
        lost = [line.get("fumbles_lost_total") for other in codes if other != team_id for line in read[other].values()]
        given_up = None if None in lost or not lost else int(sum(filter(None, lost)))
        boxes.append(_box(body, read[team_id], team_id, code, plays, given_up))
    return boxes


def _box(
    body: Json, lines: dict[str, Json], team_id: str, code: str, plays: Sequence[Json], given_up: int | None
) -> Box:
    scoring = objects(body.get("scoringPlays"))
    unplaced = add_credits(lines, team_id, plays, scoring)
    from_plays = add_kicks(lines, team_id, plays) | add_takeaways(lines, team_id, code, plays, scoring, given_up)
    players = [_player(code, tuple(line.items())) for line in lines.values()]
    totals = _sums(players) | dict.fromkeys(unplaced) | from_plays | _team_only(_statistics(body, "teams", team_id))
    return players, TeamLine(team=code, **totals) if players else None


def _statistics(body: Json, part: str, team_id: str) -> list[Json]:
    teams = (team for team in objects(dig(body, "boxscore", part)) if str(dig(team, "team", "id")) == team_id)
    return objects(next(teams, {}).get("statistics"))


def _read_lines(statistics: list[Json]) -> dict[str, Json]:
    """By player id. A line that cannot be read, cannot be true or is given in two ways is left out."""
    lines: dict[str, Json] = {}
    zeros: Json = {}
    spoiled = set()
    for category in at_most(_MOST_CATEGORIES, statistics, "categories"):
        kind, given = str(category.get("name")), category.get("labels")
        if kind not in COLUMNS or not isinstance(given, list):
            continue
        labels = tuple(map(str, given))
        # A player who is not in a category that ESPN reports has none of it. What ESPN does not report is unknown.
        zeros |= {stat: 0 for label in labels for stat in COLUMNS[kind].get(label, ())}
        for entry in at_most(MOST_ATHLETES, objects(category.get("athletes")), "athletes"):
            if espn_id := identifier(dig(entry, "athlete", "id")):
                at, name = f"espn:{espn_id}", text(dig(entry, "athlete", "displayName"), 100)
                line = lines.setdefault(at, {"player_id": at, "name": name})
                stats = entry.get("stats")
                read = _read(kind, labels, tuple(map(str, stats))) if isinstance(stats, list) else None
                if read is None or any(line.setdefault(stat, value) != value for stat, value in read.items()):
                    spoiled.add(at)
    at_most(MOST_ATHLETES, list(lines), "athletes")
    return {at: zeros | line for at, line in lines.items() if at not in spoiled}


@lru_cache(_LINES_REMEMBERED)
def _read(category: str, labels: tuple[str, ...], stats: tuple[str, ...]) -> Mapping[str, float | None] | None:
    if len(stats) != len(labels):
        return None
    read: Json = {}
    for label, value in zip(labels, stats, strict=True):
        if names := COLUMNS[category].get(label):
            found = (_TWO if len(names) == 2 else _ONE).fullmatch(value)
            read.update(zip(names, map(float, found.groups()), strict=True) if found else dict.fromkeys(names))
    known = {stat: value for stat, value in read.items() if value is not None}
    exceeds = any(known.get(part, 0) > known.get(total, float("inf")) for part, total in _PARTS.items())
    return read if not exceeds and all(_is_possible(stat, value) for stat, value in known.items()) else None


def _is_possible(stat: str, value: float) -> bool:
    """The limits lie well beyond the league's records."""
    if "yards" in stat or stat in _LONGS:
        return value.is_integer() and -199 <= value <= 999
    most = 12 if stat.endswith("_tds") else 99
    return (value * 2 if stat == "def_sacks" else value).is_integer() and 0 <= value <= most


@lru_cache(_LINES_REMEMBERED)
def _player(team: str, stats: tuple[tuple[str, Any], ...]) -> PlayerLine:
    """Remembered, since few lines change from one poll to the next."""
    return PlayerLine.model_validate(_finished(dict(stats)) | {"team": team})


def _finished(line: Json) -> Json:
    if line.get("sack_yards_lost"):
        line["sack_yards_lost"] = -abs(line["sack_yards_lost"])
    tackles, solo = line.get("def_tackles_combined"), line.get("_solo")
    if tackles is not None and solo is not None:
        line["def_tackle_assists"] = tackles - solo if tackles >= solo else None
    line.update({long: None for long, count in _LONGS.items() if not line.get(count)})
    points = _fantasy_points(line)
    return line | {
        "fantasy_points": round(points, 2),
        "fantasy_points_ppr": round(points + (line.get("receptions") or 0), 2),
    }


def _fantasy_points(line: Json) -> float:
    """Where the plays have not told a stat yet, the box's nearest figure stands in."""
    counted = dict(line)
    if line.get("special_teams_tds") is None:
        counted["special_teams_tds"] = (line.get("_kick_return_tds") or 0) + (line.get("_punt_return_tds") or 0)
    if line["rushing_fumbles_lost"] is None and any(map(line.get, ("sacks_suffered", "carries", "receptions"))):
        counted["rushing_fumbles_lost"] = line.get("fumbles_lost_total")
    return sum(worth * (counted.get(stat) or 0) for stat, worth in STANDARD_SCORING.items())


def _sums(players: list[PlayerLine]) -> Json:
    """A sum with an unknown part is unknown."""
    sums: Json = {}
    given = set[str]().union(*(player.model_fields_set for player in players))
    rows = [vars(player) for player in players]
    for stat in given & TeamLine.model_fields.keys() - {"team"}:
        known = list(map(itemgetter(stat), rows))
        if None in known:
            known = [value for value in known if value is not None]
        if stat in _LONGS:
            sums[stat] = max(known, default=None)
        elif len(known) == len(players) and abs(sum(known)) <= _GREATEST_TOTAL:
            sums[stat] = sum(known)
    return sums


def _team_only(statistics: list[Json]) -> Json:
    shown = {str(entry.get("name")): entry.get("displayValue") for entry in statistics}
    flags, _, yards = str(shown.get("totalPenaltiesYards")).partition("-")
    return {
        "penalties": within(flags, 0, 99),
        "penalty_yards": within(yards, 0, 999),
        "passing_first_downs": within(shown.get("firstDownsPassing"), 0, 99),
        "rushing_first_downs": within(shown.get("firstDownsRushing"), 0, 99),
    }
