"""From a season's certified files to its units."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from gridwire_core.files.omissions import NOTHING, left_out
from gridwire_core.releases.assembly import Assembly, SeasonFiles
from gridwire_core.releases.sources import Certified
from gridwire_core.releases.wanted import Wanted
from gridwire_nba.league import NBA
from gridwire_nba.seasons import FIRST_SEASON
from gridwire_nba.sportsdataverse.box_scores import (
    PLAYER_LAYOUT,
    TEAM_LAYOUT,
    Lines,
    read_player_lines,
    read_team_lines,
)
from gridwire_nba.sportsdataverse.schedule import LAYOUT as SCHEDULE_LAYOUT
from gridwire_nba.sportsdataverse.schedule import Schedule, read_schedule
from gridwire_schemas.leagues import LeagueObservation, LeagueRow
from gridwire_schemas.nba import NbaUnit

_FILES = {
    "schedule": ("espn_nba_schedules", "nba_schedule", SCHEDULE_LAYOUT),
    "player_stats": ("espn_nba_player_boxscores", "player_box", PLAYER_LAYOUT),
    "team_stats": ("espn_nba_team_boxscores", "team_box", TEAM_LAYOUT),
}


def wanted(dataset: str, season: int) -> Wanted:
    tag, stem, _layout = _FILES[dataset]
    return Wanted(dataset, tag, f"{stem}_{season}")


class GamesLane:
    name = "games"
    league = NBA
    first_season = FIRST_SEASON
    mapping_version = 1
    datasets: Sequence[str] = tuple(_FILES)
    switched_off: Sequence[str] = ()
    wanted = staticmethod(wanted)

    def __init__(self) -> None:
        self._last_schedule: tuple[str, Schedule] | None = None

    def observe(self, season: int, first: Certified) -> LeagueObservation:
        games = self._schedule(season, first).sightings
        return LeagueObservation(provider=NBA.provider, season=season, as_of=first.asset.updated_at, games=games)

    def assemble(self, season: int, files: SeasonFiles, assembly: Assembly) -> None:
        schedule = self._schedule(season, files["schedule"])
        parts = {}
        if file := files.get("player_stats"):
            parts["players"] = read_player_lines(file.path, file.name, schedule)
            assembly.stats_built_at = file.asset.updated_at or _last_game_in(parts["players"], schedule)
        if file := files.get("team_stats"):
            parts["teams"] = read_team_lines(file.path, file.name, schedule)
        assembly.unreadable += schedule.unreadable
        assembly.unreadable += [held for lines in parts.values() for held in lines.unreadable]
        for dataset, file in files.items():
            assembly.note_columns(file, _FILES[dataset][2])
        for game in schedule.games:
            # Every field of a line that can be null is so unless it is sent.
            assembly.add(game.game_id, NbaUnit, _unit(game, parts).model_dump_json(exclude_none=True).encode())

    def _schedule(self, season: int, file: Certified) -> Schedule:
        last = self._last_schedule
        if last is None or (last[0], last[1].season) != (file.asset.sha256, season):
            last = self._last_schedule = (file.asset.sha256, read_schedule(file.path, file.name, season))
        return last[1]


def _unit(game: LeagueRow, parts: Mapping[str, Lines]) -> NbaUnit:
    # Until the schedule has a result, the other files do not count.
    if not game.played:
        return NbaUnit(schedule=game)
    rows = {part: lines.rows.get(game.game_id, []) for part, lines in parts.items()}
    omitted = {part: lines.left_out.get(game.game_id, NOTHING) for part, lines in parts.items()}
    return NbaUnit.model_validate({"schedule": game, "left_out": left_out(omitted), **rows})


def _last_game_in(lines: Lines, schedule: Schedule) -> datetime | None:
    """An undated file was at least built after the last result that it holds."""
    return max((game.starts_at for game in schedule.games if game.played and game.game_id in lines.rows), default=None)
