"""The official files, as rows that can be altered before they are released."""

import csv
import gzip
import io
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gridwire_local.simulator.nba.boxes import labels_of, team_totals
from gridwire_local.simulator.nba.league import Club, League, Match
from gridwire_nba.bounds import PLAYER_BOUNDS
from gridwire_nba.sportsdataverse.lane import wanted

Row = dict[str, Any]


@dataclass
class Tables:
    season: int
    rows: dict[str, list[Row]]
    """Of `schedule`, `player_stats` and `team_stats`. One without rows has no file."""

    def of(self, dataset: str, game_id: str) -> list[Row]:
        return [row for row in self.rows[dataset] if row["game_id"] == game_id]

    def drop(self, game_id: str, *datasets: str) -> None:
        for dataset in datasets:
            self.rows[dataset] = [row for row in self.rows[dataset] if row["game_id"] != game_id]

    def correct_assists(self, game_id: str, change: int) -> Row:
        """Changes the game's best passer's, and his team's. Returns his line."""
        line = max(self.of("player_stats", game_id), key=lambda row: row["assists"] or 0)
        (team,) = (row for row in self.of("team_stats", game_id) if row["team_id"] == line["team_id"])
        line["assists"] += change
        team["assists"] += change
        return line

    def files(self) -> Iterator[tuple[str, str, bytes]]:
        """Each one's tag, name and bytes. The schedule is last, since its results make the others count."""
        for dataset in sorted(self.rows, key=lambda dataset: dataset == "schedule"):
            if rows := self.rows[dataset]:
                text = io.StringIO()
                writer = csv.DictWriter(text, list(dict.fromkeys(column for row in rows for column in row)))
                writer.writeheader()
                writer.writerows(rows)
                file = wanted(dataset, self.season)
                yield file.tag, f"{file.stem}.csv.gz", gzip.compress(text.getvalue().encode(), mtime=0)

    def save(self, folder: Path) -> Path:
        for tag, name, body in self.files():
            (folder / tag).mkdir(parents=True, exist_ok=True)
            (folder / tag / name).write_bytes(body)
        return folder


def tables(league: League, played: Collection[Match]) -> Tables:
    """Every game is in the schedule. Those that are played, and not postponed, have their results."""
    rows: dict[str, list[Row]] = {"schedule": [], "player_stats": [], "team_stats": []}
    for match in league.matches:
        is_over = match in played and not match.postponed
        rows["schedule"].append(_schedule_row(match, is_over))
        if is_over:
            _add_box(rows, match)
    return Tables(league.season, rows)


def _schedule_row(match: Match, is_over: bool) -> Row:
    season_type, label = labels_of(match)
    status = "STATUS_FINAL" if is_over else "STATUS_POSTPONED" if match.postponed else "STATUS_SCHEDULED"
    row: Row = {
        "game_id": match.game_id,
        "season": match.season,
        "season_type": season_type,
        "type_abbreviation": label,
        "date": f"{match.tip_off:%Y-%m-%dT%H:%MZ}",
        "time_valid": True,
        "neutral_site": False,
        "venue_full_name": f"{match.home.name.split()[-1]} Arena",
        "status_type_name": status,
        "status_type_completed": is_over,
        "status_period": len(match.period_ends) if is_over else 0,
    }
    for side, club in match.sides:
        row |= {f"{side}_id": club.espn_id, f"{side}_abbreviation": club.code, f"{side}_display_name": club.name}
        row[f"{side}_score"] = match.score(club) if is_over else 0
        row[f"{side}_linescores"] = _linescores(match, club) if is_over else None
    return row


def _linescores(match: Match, club: Club) -> str:
    return str([{"value": float(points)} for points in match.periods(club, match.length)])


def _add_box(rows: dict[str, list[Row]], match: Match) -> None:
    lines = match.lines(match.length)
    for side, club in match.sides:
        opponent = match.home if side == "away" else match.away
        place = {"game_id": match.game_id, "season": match.season, "team_id": club.espn_id}
        place["opponent_team_id"] = opponent.espn_id
        rows["team_stats"].append({**place, "team_home_away": side, **team_totals(club, lines)})
        for player in club.roster:
            stats = lines[player]
            row: Row = {**place, "home_away": side, "athlete_id": player.player_id, "athlete_display_name": player.name}
            row |= {"athlete_position_abbreviation": player.position, "starter": player in club.starters}
            row |= {"ejected": False, "did_not_play": not stats["minutes"]}
            row |= {stat: stats[stat] if stats["minutes"] else None for stat in PLAYER_BOUNDS}
            row["plus_minus"] = f"{stats['plus_minus']:+}" if stats["minutes"] else None
            rows["player_stats"].append(row)
