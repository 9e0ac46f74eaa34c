"""A league as nflverse's rosters, snaps, depth charts, Next Gen Stats and charting."""

from collections.abc import Collection, Iterator
from datetime import timedelta

from gridwire_local.simulator.clubs import Athlete, Club
from gridwire_local.simulator.engine import lines_of
from gridwire_local.simulator.league import League, Match
from gridwire_local.simulator.nflverse import Row, Tables
from gridwire_nfl.relations.tables import FIRST_SEASON_OF_DAILY_CHARTS

_PHASES = ("offense", "defense", "st")
_NEXT_GEN = {
    "ngs_passing": {"attempts": "attempts", "pass_yards": "passing_yards"},
    "ngs_rushing": {"rush_attempts": "carries", "rush_yards": "rushing_yards"},
    "ngs_receiving": {"targets": "targets", "yards": "receiving_yards"},
}


def team_tables(league: League, played: Collection[Match]) -> Tables:
    sides = [(match, club) for match in league.matches for club in (match.away, match.home)]
    rows = {
        "rosters": [row for match, club in sides for row in _roster_rows(match, club)],
        "snap_counts": [row for match, club in sides if match in played for row in _snap_rows(match, club)],
        "depth_charts": [row for match, club in sides for row in _chart_rows(match, club)],
        **{
            name: [row for match in played for row in _next_gen_rows(match, stats)] for name, stats in _NEXT_GEN.items()
        },
        "ftn_charting": [row for match in played for row in _charting_rows(match)],
    }
    return Tables(league.season, rows)


def _roster_rows(match: Match, club: Club) -> Iterator[Row]:
    for athlete in (*club.roster, *club.bench):
        yield {
            "season": match.season,
            "week": match.week,
            "team": club.code,
            "gsis_id": athlete.player_id,
            "full_name": athlete.name,
            "position": athlete.position,
            "status": "INA" if athlete is club.inactive else "ACT",
            "espn_id": athlete.espn_id,
            "pfr_id": athlete.pfr_id,
            "sleeper_id": f"7{athlete.espn_id}",
        }


def _snap_rows(match: Match, club: Club) -> Iterator[Row]:
    """A club is small, so all who play share every phase's snaps alike."""
    playing: list[Athlete] = [*club.roster, club.blocker]
    plays = len(match.snaps) // 2
    for at, athlete in enumerate(playing):
        snaps = (11 * plays + at) // len(playing)
        yield {
            "game_id": match.game_id,
            "season": match.season,
            "week": match.week,
            "team": club.code,
            "opponent": (match.home if club is match.away else match.away).code,
            "player": athlete.name,
            "pfr_player_id": athlete.pfr_id,
            "position": athlete.position,
            **{f"{phase}_snaps": snaps for phase in _PHASES},
            **{f"{phase}_pct": round(snaps / plays, 2) for phase in _PHASES},
        }


def _chart_rows(match: Match, club: Club) -> Iterator[Row]:
    """The running backs change places every week."""
    for slot, position in enumerate(dict.fromkeys(athlete.position for athlete in club.roster), start=1):
        order = -1 if position == "RB" and match.week % 2 == 0 else 1
        for depth, athlete in enumerate(club.playing(position)[::order], start=1):
            if match.season >= FIRST_SEASON_OF_DAILY_CHARTS:
                day = {"dt": f"{match.kickoff - timedelta(days=1):%Y-%m-%dT%H:%M:%SZ}", "team": club.code}
                place = {"pos_abb": position, "pos_slot": slot, "pos_rank": depth}
                yield {**day, **place, "gsis_id": athlete.player_id, "player_name": athlete.name}
            else:
                week = {"season": match.season, "week": match.week, "club_code": club.code}
                place = {"depth_position": position, "depth_team": depth}
                yield {**week, **place, "gsis_id": athlete.player_id, "full_name": athlete.name}


def _next_gen_rows(match: Match, stats: dict[str, str]) -> Iterator[Row]:
    for athlete, line in lines_of(match.snaps).items():
        figures = {column: int(line[stat]) for column, stat in stats.items()}
        if any(figures.values()):
            who = {"player_gsis_id": athlete.player_id, "player_display_name": athlete.name, "team_abbr": athlete.team}
            yield {"season": match.season, "season_type": "REG", "week": match.week, **who, **figures}


def _charting_rows(match: Match) -> Iterator[Row]:
    game = {"nflverse_game_id": match.game_id, "season": match.season, "week": match.week}
    for snap in match.snaps:
        play_action = snap.kind == "pass" and snap.before.down == 1
        yield {**game, "nflverse_play_id": snap.play_id, "is_play_action": str(play_action).upper(), "n_defense_box": 6}
