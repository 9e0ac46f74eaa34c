"""ESPN's box score, under nflverse's column names."""

import re
from collections import defaultdict
from typing import Any

from gridwire_feeds.espn.values import Json, text, whole
from gridwire_schemas.stats import PlayerLine, TeamLine

# By label, since a live passing line has one more key than it has stats. Names with a `_` are combined below.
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
    "fumbles": {"FUM": ("fumbles_total",), "LOST": ("fumbles_lost_total",)},
    "defensive": {
        "TOT": ("def_tackles_combined",),
        "SOLO": ("_solo",),
        "SACKS": ("def_sacks",),
        "TFL": ("def_tackles_for_loss",),
        "PD": ("def_pass_defended",),
        "QB HTS": ("def_qb_hits",),
    },
    "interceptions": {"INT": ("def_interceptions",), "YDS": ("def_interception_yards",)},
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
# nflverse's scoring, less the two-point conversions that ESPN's box does not carry.
_FANTASY = {
    **dict.fromkeys(("rushing_tds", "receiving_tds", "special_teams_tds"), 6.0),
    **dict.fromkeys(("rushing_yards", "receiving_yards"), 0.1),
    **dict.fromkeys(("passing_interceptions", "fumbles_lost_total"), -2.0),
    "passing_yards": 0.04,
    "passing_tds": 4.0,
}
_NUMBER = r"(-?[0-9]{1,4}(?:\.[0-9]+)?)"
_ONE, _TWO = re.compile(_NUMBER), re.compile(f"{_NUMBER}[/-]{_NUMBER}")


def player_lines(box: list[Json], codes: dict[str, str]) -> list[PlayerLine]:
    lines: dict[str, Json] = {}
    for team in box:
        categories = [category for category in team.get("statistics") or [] if category["name"] in COLUMNS]
        # A player who is not in a category that ESPN reports has none of it. What ESPN does not report is unknown.
        zeros = {name: 0 for c in categories for label in c["labels"] for name in COLUMNS[c["name"]].get(label, ())}
        for category in categories:
            for entry in category.get("athletes") or []:
                athlete = entry["athlete"]
                who = {"player_id": f"espn:{int(athlete['id'])}", "name": text(athlete.get("displayName"))}
                line = lines.setdefault(
                    who["player_id"] or "", {**zeros, **who, "team": codes[str(team["team"]["id"])]}
                )
                line.update(_read(COLUMNS[category["name"]], category["labels"], entry["stats"]))
    return [PlayerLine.model_validate(_finished(line)) for line in lines.values()]


def _read(columns: dict[str, tuple[str, ...]], labels: list[str], stats: list[Any]) -> Json:
    read: Json = {}
    for label, value in zip(labels, stats, strict=True):
        if names := columns.get(label):
            found = (_TWO if len(names) == 2 else _ONE).fullmatch(str(value))
            read.update(zip(names, map(float, found.groups()), strict=True) if found else dict.fromkeys(names))
    return read


def _finished(line: Json) -> Json:
    if line.get("sack_yards_lost"):
        line["sack_yards_lost"] = -abs(line["sack_yards_lost"])
    if None not in (pair := (line.get("def_tackles_combined"), line.get("_solo"))):
        line["def_tackle_assists"] = (pair[0] or 0) - (pair[1] or 0)
    if None not in (pair := (line.get("_kick_return_tds"), line.get("_punt_return_tds"))):
        line["special_teams_tds"] = (pair[0] or 0) + (pair[1] or 0)
    line.update({long: None for long, count in _LONGS.items() if not line.get(count)})
    points = sum(worth * (line.get(stat) or 0) for stat, worth in _FANTASY.items())
    return line | {
        "fantasy_points": round(points, 2),
        "fantasy_points_ppr": round(points + (line.get("receptions") or 0), 2),
    }


def team_lines(players: list[PlayerLine], teams: list[Json], codes: dict[str, str]) -> list[TeamLine]:
    """The players' sums, and the few totals that ESPN gives only for the team."""
    totals: dict[str, Json] = defaultdict(dict)
    for player in players:
        total = totals[player.team]
        for stat in player.model_fields_set & TeamLine.model_fields.keys() - {"team"}:
            if (value := getattr(player, stat)) is not None:
                total[stat] = max(total.get(stat, 0), value) if stat in _LONGS else total.get(stat, 0) + value
    for team in teams:
        if (code := codes.get(str(team["team"]["id"]))) in totals:
            shown = {entry["name"]: entry.get("displayValue") for entry in team.get("statistics") or []}
            flags, _, yards = str(shown.get("totalPenaltiesYards")).partition("-")
            totals[code or ""] |= {
                "penalties": whole(flags),
                "penalty_yards": whole(yards),
                "passing_first_downs": whole(shown.get("firstDownsPassing")),
                "rushing_first_downs": whole(shown.get("firstDownsRushing")),
            }
    return [TeamLine(team=team, **total) for team, total in totals.items()]
