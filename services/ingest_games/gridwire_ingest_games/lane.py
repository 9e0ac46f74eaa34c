"""From a season's certified files to its units."""

import zlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import datetime

import polars as pl

from gridwire_core.clock import FIRST_SEASON
from gridwire_core.files.omissions import NOTHING, Omitted, left_out
from gridwire_core.releases.assembly import Assembly, SeasonFiles
from gridwire_core.releases.sources import Certified
from gridwire_ingest_games import MAPPING_VERSION
from gridwire_ingest_games.rows import RowsByGame
from gridwire_nfl.league import NFL
from gridwire_nfl.nflverse.assets import wanted
from gridwire_nfl.nflverse.box_scores import read_player_lines, read_team_lines
from gridwire_nfl.nflverse.placement import Part
from gridwire_nfl.nflverse.plays import read_plays
from gridwire_nfl.nflverse.register import read_players, read_teams
from gridwire_nfl.nflverse.schedule import Schedule, read_schedule
from gridwire_schemas import topics
from gridwire_schemas.base import Lane
from gridwire_schemas.observations import Observation
from gridwire_schemas.releases import Dataset, Held
from gridwire_schemas.units import ZERO_UNLESS_SENT, GameUnit, RegisterUnit, ScheduleRow

# Players fall into chunks by a hash of their id, so that one new player changes one chunk.
PLAYER_CHUNKS = 24
# Each part's share of a unit's million bytes: at least three times what a real game takes.
_MOST_BYTES = {"teams": 20_000, "players": 300_000, "plays": 600_000}


@dataclass(frozen=True)
class _Part:
    """A file's rows, under the unit's fields that they fill."""

    file: str
    fields: dict[str, RowsByGame]
    left_out: dict[str, Omitted]
    unreadable: list[Held]


class GamesLane:
    name: Lane = "games"
    league = NFL
    topic = topics.INGEST_GAMES
    first_season = FIRST_SEASON
    mapping_version = MAPPING_VERSION
    wanted = staticmethod(wanted)

    def __init__(self, plays: bool) -> None:
        everything: list[Dataset] = ["schedule", "player_stats", "team_stats", "plays", "players", "teams"]
        self.switched_off: Sequence[Dataset] = [] if plays else ["plays"]
        self.datasets: Sequence[Dataset] = [dataset for dataset in everything if dataset not in self.switched_off]
        self._last_schedule: tuple[str, int, Schedule] | None = None

    def observe(self, season: int, first: Certified) -> Observation:
        games = self._schedule(season, first).sightings
        return Observation(provider="nflverse", season=season, as_of=first.asset.updated_at, games=games)

    def assemble(self, season: int, files: SeasonFiles, assembly: Assembly) -> None:
        schedule = self._schedule(season, files["schedule"])
        assembly.unreadable += schedule.unreadable
        _add_register(files, assembly)
        parts = _read_parts(files, schedule)
        assembly.unreadable += [held for part in parts.values() for held in part.unreadable]
        for game in schedule.games:
            assembly.add(game.game_id, GameUnit, self._unit(game, parts))
        if stats := files.get("player_stats"):
            lines = parts["players"].fields["players"]
            assembly.stats_built_at = stats.asset.updated_at or _last_game_in(lines, schedule.games)

    def _schedule(self, season: int, file: Certified) -> Schedule:
        if self._last_schedule is None or self._last_schedule[:2] != (file.asset.sha256, season):
            self._last_schedule = (file.asset.sha256, season, read_schedule(file.path, file.name, season))
        return self._last_schedule[2]

    def _unit(self, game: ScheduleRow, parts: dict[str, _Part]) -> bytes:
        """Written as text, since passing two million cells through Python objects would take most of a run."""
        fields = {"schedule": game.model_dump_json(), "plays": "null" if self.switched_off else "[]"}
        # Until the schedule has a score, the other files do not count.
        if not game.played:
            return _event(fields)
        omitted = {}
        for name, part in parts.items():
            written = {field: rows.json(game.game_id) for field, rows in part.fields.items()}
            omitted[name] = part.left_out.get(game.game_id, NOTHING)
            if (size := sum(len(text.encode()) for text in written.values())) <= _MOST_BYTES[name]:
                fields |= written
            else:
                detail = f"{part.file}: this game's rows are {size:,} bytes, and the limit is {_MOST_BYTES[name]:,}"
                omitted[name] = Omitted([detail], 1) + omitted[name]
        if entries := left_out(omitted):
            fields["left_out"] = f"[{','.join(entry.model_dump_json() for entry in entries)}]"
        return _event(fields)


def _event(fields: dict[str, str]) -> bytes:
    return ('{"schema_version":1,' + ",".join(f'"{name}":{text}' for name, text in fields.items()) + "}").encode()


def _read_parts(files: SeasonFiles, schedule: Schedule) -> dict[str, _Part]:
    def written(file: Certified, part: Part, **fields: RowsByGame) -> _Part:
        return _Part(file.name, fields, part.left_out, part.unreadable)

    parts = {}
    # The plays take longest, so the other files are read meanwhile.
    with ThreadPoolExecutor(1) as beside:
        reading = (file := files.get("plays")) and beside.submit(read_plays, file.path, file.name, schedule)
        if file := files.get("player_stats"):
            lines = read_player_lines(file.path, file.name, schedule)
            parts["players"] = written(file, lines, players=RowsByGame(lines.rows, ZERO_UNLESS_SENT))
        if file := files.get("team_stats"):
            lines = read_team_lines(file.path, file.name, schedule)
            parts["teams"] = written(file, lines, teams=RowsByGame(lines.rows))
    if reading:
        plays, drives = reading.result()
        parts["plays"] = written(files["plays"], plays, plays=RowsByGame(plays.rows), drives=RowsByGame(drives))
    return parts


def _last_game_in(lines: RowsByGame, games: list[ScheduleRow]) -> datetime | None:
    """An undated file was at least built after the last game that it holds."""
    return max((game.starts_at for game in games if game.game_id in lines), default=None)


def _add_register(files: SeasonFiles, assembly: Assembly) -> None:
    prefix = RegisterUnit.NAME_PREFIX
    if file := files.get("teams"):
        teams, unreadable = read_teams(file.path, file.name)
        assembly.unreadable += unreadable
        assembly.add(f"{prefix}teams", RegisterUnit, _event({"teams": teams.write_json()}))
    if file := files.get("players"):
        players, unreadable = read_players(file.path, file.name)
        assembly.unreadable += unreadable
        chunks = pl.Series([zlib.crc32(player_id.encode()) % PLAYER_CHUNKS for player_id in players["player_id"]])
        for chunk in chunks.unique().sort():
            rows = players.filter(chunks == chunk).write_json()
            assembly.add(f"{prefix}players/{chunk}", RegisterUnit, _event({"players": rows}))
