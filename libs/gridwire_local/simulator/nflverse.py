"""A league as nflverse's tables."""

import csv
import gzip
import io
import math
import random
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import chain, groupby
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from gridwire_local.simulator.clubs import Athlete
from gridwire_local.simulator.engine import QUARTER_SECONDS, Snap, add_up, lines_of
from gridwire_local.simulator.league import League, Match
from gridwire_nfl.nflverse.assets import wanted
from gridwire_schemas.games import LEAGUE_ZONE
from gridwire_schemas.stats import STANDARD_SCORING, Stats

Row = dict[str, Any]

_NOTHING_COUNTED: Row = {
    stat: None if stat.endswith("_long") else 0 for stat in Stats.model_fields if stat != "def_tackles_combined"
}
_PLAY_TYPES = {"incomplete": "pass", "sack": "pass", "interception": "pass", "missed": "field_goal"}


@dataclass
class Tables:
    """Plain rows, so that a scenario can change any of them before they are served."""

    season: int
    rows: dict[str, list[Row]]

    def copy(self) -> "Tables":
        return Tables(self.season, {dataset: [dict(row) for row in rows] for dataset, rows in self.rows.items()})

    def of(self, dataset: str, game_id: str) -> list[Row]:
        return [row for row in self.rows[dataset] if row["game_id"] == game_id]

    def drop(self, game_id: str, *datasets: str) -> None:
        for dataset in datasets:
            self.rows[dataset] = [row for row in self.rows[dataset] if row["game_id"] != game_id]

    def correct_rushing(self, game_id: str, yards: int) -> Row:
        """Change the leading rusher's yards and the team's, as a league's correction does. Returns the line."""
        line = max(self.of("player_stats", game_id), key=lambda row: row["rushing_yards"])
        team = next(row for row in self.of("team_stats", game_id) if row["team"] == line["team"])
        for row in (line, team):
            row["rushing_yards"] += yards
        line.update(_fantasy(line))
        return line

    def files(self) -> Iterator[tuple[str, str, bytes]]:
        """The tag, name and bytes of each table that has rows."""
        for dataset, rows in self.rows.items():
            if rows:
                file, body = wanted(dataset, self.season), as_csv(rows)
                packed = dataset in ("player_stats", "plays")
                yield file.tag, file.stem + ".csv" + ".gz" * packed, gzip.compress(body, 1, mtime=0) if packed else body

    def save(self, folder: Path) -> Path:
        for tag, name, body in self.files():
            (folder / tag).mkdir(parents=True, exist_ok=True)
            (folder / tag / name).write_bytes(body)
        return folder


def as_csv(rows: list[Row]) -> bytes:
    text = io.StringIO()
    columns = list(dict.fromkeys(chain.from_iterable(rows)))
    csv.writer(text, lineterminator="\n").writerows([columns, *(map(row.get, columns) for row in rows)])
    return text.getvalue().encode()


def tables(league: League, played: Collection[Match]) -> Tables:
    """Injury reports reach to the first week that has a game still to play."""
    current_week = min((match.week for match in league.matches if match not in played), default=league.weeks)
    rows: dict[str, list[Row]] = {
        "schedule": [_schedule_row(match, match in played) for match in league.matches],
        "player_stats": [row for match in played for row in _player_rows(match)],
        "team_stats": [row for match in played for row in _team_rows(match)],
        "plays": [row for match in played for row in _play_rows(match)],
        "injuries": [row for match in league.matches if match.week <= current_week for row in _injury_rows(match)],
        "players": [
            {
                "gsis_id": a.player_id,
                "display_name": a.name,
                "espn_id": a.espn_id,
                "pfr_id": a.pfr_id,
                "position": a.position,
                "latest_team": a.team,
            }
            for club in league.clubs
            for a in (*club.roster, *club.bench)
        ],
        "teams": [
            {"team_abbr": c.code, "team_name": c.nickname, "team_nick": c.nickname}
            | dict(zip(("team_color", "team_color2"), c.colors, strict=True))
            for c in league.clubs
        ],
    }
    return Tables(league.season, rows)


def local_start(kickoff: datetime) -> Row:
    local = kickoff.astimezone(ZoneInfo(LEAGUE_ZONE))
    return {"gameday": local.date(), "gametime": f"{local:%H:%M}"}


def _about(match: Match) -> Row:
    return {"game_id": match.game_id, "season": match.season, "week": match.week}


def _sides(match: Match, team: str, columns: tuple[str, str] = ("team", "opponent_team")) -> Row:
    opponent = match.home.code if team == match.away.code else match.away.code
    return {**_about(match), "season_type": "REG", **dict(zip(columns, (team, opponent), strict=True))}


def _schedule_row(match: Match, played: bool) -> Row:
    end = match.snaps[-1].after if played else None
    return {
        **_about(match),
        **local_start(match.kickoff),
        "game_type": "REG",
        "away_team": match.away.code,
        "away_score": end and end.away_score,
        "home_team": match.home.code,
        "home_score": end and end.home_score,
        "overtime": end and int(end.qtr > 4),
        "location": "Home",
        "espn": match.espn_id,
        "spread_line": match.spread_line,
        "total_line": match.total_line,
        **_details(match),
    }


def _details(match: Match) -> Row:
    chance = random.Random(match.seed)
    details: Row = {"roof": "outdoors", "surface": "grass", "div_game": 0, "referee": "Simulated Referee"}
    details |= {"temp": chance.randint(25, 90), "wind": chance.randint(0, 20), "stadium_id": f"{match.home.code}00"}
    details |= dict.fromkeys(("old_game_id", "gsis", "pff", "ftn"), match.espn_id)
    details |= dict.fromkeys(("nfl_detail_id", "pfr"), f"sim{match.espn_id}")
    details |= dict.fromkeys(("away_spread_odds", "home_spread_odds", "under_odds", "over_odds"), -110)
    for side, club in (("away", match.away), ("home", match.home)):
        (passer,) = club.playing("QB")
        details |= {f"{side}_qb_id": passer.player_id, f"{side}_qb_name": passer.name}
        details |= {f"{side}_rest": 7, f"{side}_coach": f"Coach of the {club.nickname}"}
    return details


def _counted(stats: Counter[str]) -> Row:
    return _NOTHING_COUNTED | {
        stat: int(count) for stat, count in stats.items() if stat in _NOTHING_COUNTED and int(count)
    }


def _fantasy(line: Row) -> Row:
    points = round(sum(worth * line[stat] for stat, worth in STANDARD_SCORING.items()), 2)
    return {"fantasy_points": points, "fantasy_points_ppr": round(points + line["receptions"], 2)}


def _player_rows(match: Match) -> Iterator[Row]:
    for athlete, stats in lines_of(match.snaps).items():
        who = {"player_id": athlete.player_id, "player_display_name": athlete.name, "position": athlete.position}
        counted = _counted(stats)
        yield {**who, **_sides(match, athlete.team), **counted, **_fantasy(counted)}


def _team_rows(match: Match) -> Iterator[Row]:
    lines = lines_of(match.snaps)
    for club in (match.away, match.home):
        total = add_up([stats for athlete, stats in lines.items() if athlete.team == club.code])
        yield {**_sides(match, club.code), **_counted(total)}


def _play_rows(match: Match) -> Iterator[Row]:
    for _, group in groupby(match.snaps, key=lambda snap: snap.before.drive):
        drive = list(group)
        first, last = drive[0].before, drive[-1].before
        other = match.home if first.offense is match.away else match.away
        summary = {
            "fixed_drive_result": drive[-1].drive_result,
            "drive_play_count": len(drive),
            "ydsnet": sum(snap.yards for snap in drive if snap.kind != "punt"),
            "drive_start_yard_line": _yard_line(first.yardline_100, first.offense.code, other.code),
            "drive_end_yard_line": _yard_line(last.yardline_100, first.offense.code, other.code),
        }
        yield from (_play_row(match, snap) | summary for snap in drive)
    final = match.snaps[-1]
    kept = (*_about(match), "home_team", "qtr", "fixed_drive", "total_away_score", "total_home_score")
    ending = {"play_id": final.play_id + 23, "desc": "END GAME", "time": final.after.clock}
    yield {name: value for name, value in _play_row(match, final).items() if name in kept} | ending


def _yard_line(to_go: int, offense: str, defense: str) -> str:
    return f"{defense} {to_go}" if to_go <= 50 else f"{offense} {100 - to_go}"


def _play_row(match: Match, snap: Snap) -> Row:
    spot, after = snap.before, snap.after
    left = max(4 - spot.qtr, 0) * QUARTER_SECONDS + spot.seconds_left
    edge = spot.home_score - spot.away_score + (1 if spot.offense is match.home else -1) * (75 - spot.yardline_100) / 15
    return {
        **_sides(match, spot.offense.code, ("posteam", "defteam")),
        "home_team": match.home.code,
        "play_id": snap.play_id,
        "qtr": spot.qtr,
        "time": spot.clock,
        "fixed_drive": spot.drive,
        "down": spot.down,
        "ydstogo": spot.ydstogo,
        "yardline_100": spot.yardline_100,
        "play_type": _PLAY_TYPES.get(snap.kind, snap.kind),
        "desc": snap.text,
        "yards_gained": 0 if snap.kind == "punt" else snap.yards,
        "sp": int(snap.points > 0),
        "touchdown": int(snap.points >= 6),
        "interception": int(snap.kind == "interception"),
        "td_player_id": _id_of(snap.who("rushing_tds", "receiving_tds")),
        "kicker_player_id": _id_of(snap.who("fg_att")),
        "total_away_score": after.away_score,
        "total_home_score": after.home_score,
        "home_wp": round(0.5 + math.tanh(4 * edge / math.sqrt(left + 60)) / 2, 4),
    }


def _id_of(athlete: Athlete | None) -> str | None:
    return athlete.player_id if athlete else None


def _injury_rows(match: Match) -> Iterator[Row]:
    chance = random.Random(match.seed)
    for club in (match.away, match.home):
        for athlete in chance.sample(club.roster, 3):
            yield {
                "season": match.season,
                "week": match.week,
                "team": club.code,
                "gsis_id": athlete.player_id,
                "full_name": athlete.name,
                "position": athlete.position,
                "report_primary_injury": chance.choice(("Ankle", "Hamstring", "Knee", "Shoulder")),
                "report_status": chance.choice(("Questionable", None)),
                "practice_status": "Limited Participation in Practice",
            }
