"""From a season's certified files to its units."""

import zlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import datetime
from typing import Self

import polars as pl

from gridwire_core.clock import FIRST_SEASON
from gridwire_core.files.omissions import NOTHING, Omitted, left_out
from gridwire_core.files.tables import Layout
from gridwire_core.releases.assembly import Assembly, SeasonFiles
from gridwire_core.releases.sources import Certified
from gridwire_core.settings import Settings
from gridwire_ingest_games import MAPPING_VERSION
from gridwire_ingest_games.rows import RowsByGame
from gridwire_nfl.league import NFL
from gridwire_nfl.nflverse import box_scores, register
from gridwire_nfl.nflverse.assets import wanted
from gridwire_nfl.nflverse.plays import CORE_LAYOUT, WHOLE_LAYOUT, read_plays
from gridwire_nfl.nflverse.schedule import LAYOUT as SCHEDULE_LAYOUT
from gridwire_nfl.nflverse.schedule import Schedule, read_schedule
from gridwire_nfl.relations.pbp import PBP
from gridwire_schemas.observations import Observation
from gridwire_schemas.releases import Held
from gridwire_schemas.stats import PlayerFigures
from gridwire_schemas.topics import MAX_EVENT_BYTES
from gridwire_schemas.units import ZERO_UNLESS_SENT, GameUnit, PackedRows, RegisterUnit, ScheduleRow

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
    pbp: dict[str, PackedRows] = field(default_factory=dict)


class GamesLane:
    name = "games"
    league = NFL
    first_season = FIRST_SEASON
    mapping_version = MAPPING_VERSION
    wanted = staticmethod(wanted)

    def __init__(self, plays: bool, every_play_column: bool = True) -> None:
        self._layouts = {
            "schedule": SCHEDULE_LAYOUT,
            "player_stats": box_scores.PLAYER_LAYOUT,
            "team_stats": box_scores.TEAM_LAYOUT,
            "plays": WHOLE_LAYOUT if every_play_column else CORE_LAYOUT,
            "players": register.PLAYER_LAYOUT,
            "teams": register.TEAM_LAYOUT,
        }
        self.switched_off: Sequence[str] = ["plays"] if not plays else [] if every_play_column else [PBP.name]
        self.datasets: Sequence[str] = [dataset for dataset in self._layouts if dataset not in self.switched_off]
        self._last_schedule: tuple[str, int, Schedule] | None = None

    @classmethod
    def of(cls, settings: Settings) -> Self:
        return cls(settings.plays == "enabled", settings.play_columns == "all")

    def observe(self, season: int, first: Certified) -> Observation:
        games = self._schedule(season, first).sightings
        return Observation(provider="nflverse", season=season, as_of=first.asset.updated_at, games=games)

    def assemble(self, season: int, files: SeasonFiles, assembly: Assembly) -> None:
        schedule = self._schedule(season, files["schedule"])
        assembly.unreadable += schedule.unreadable
        parts = _read_parts(files, schedule, self._layouts["plays"])
        _add_register(files, assembly)
        for dataset, file in files.items():
            assembly.note_columns(file, self._layouts[dataset])
        assembly.unreadable += [held for part in parts.values() for held in part.unreadable]
        for game in schedule.games:
            assembly.add(game.game_id, GameUnit, _event(_with_pbp(self._fields(game, parts), game, parts, assembly)))
        if stats := files.get("player_stats"):
            lines = parts["players"].fields["players"]
            assembly.stats_built_at = stats.asset.updated_at or _last_game_in(lines, schedule.games)

    def _schedule(self, season: int, file: Certified) -> Schedule:
        if self._last_schedule is None or self._last_schedule[:2] != (file.asset.sha256, season):
            self._last_schedule = (file.asset.sha256, season, read_schedule(file.path, file.name, season))
        return self._last_schedule[2]

    def _fields(self, game: ScheduleRow, parts: dict[str, _Part]) -> dict[str, str]:
        """Written as text, since passing two million cells through Python objects would take most of a run."""
        fields = {"schedule": game.model_dump_json(), "plays": "null" if "plays" in self.switched_off else "[]"}
        # Until the schedule has a score, the other files do not count.
        if not game.played:
            return fields
        omitted = {}
        for name, part in parts.items():
            written = {member: rows.json(game.game_id) for member, rows in part.fields.items()}
            omitted[name] = part.left_out.get(game.game_id, NOTHING)
            if (size := sum(len(text.encode()) for text in written.values())) <= _MOST_BYTES[name]:
                fields |= written
            else:
                detail = f"{part.file}: this game's rows are {size:,} bytes, and the limit is {_MOST_BYTES[name]:,}"
                omitted[name] = Omitted([detail], 1) + omitted[name]
        if entries := left_out(omitted):
            fields["left_out"] = f"[{','.join(entry.model_dump_json() for entry in entries)}]"
        return fields


def _with_pbp(fields: dict[str, str], game: ScheduleRow, parts: dict[str, _Part], assembly: Assembly) -> dict[str, str]:
    """It has the room that the rest leaves, and never costs a game its result."""
    plays = parts.get("plays")
    if not (plays and "drives" in fields and (rows := plays.pbp.get(game.game_id))):
        return fields
    whole = fields | {"pbp": rows.model_dump_json()}
    if rows.size <= PackedRows.MOST_BYTES and len(_event(whole)) <= MAX_EVENT_BYTES:
        return whole
    reason = f"malformed: {plays.file}: with every column, the plays of {game.game_id} do not fit its unit"
    assembly.unreadable.append(Held(unit=f"{plays.file}/{game.game_id}", reason=reason))
    return fields


def _event(fields: dict[str, str]) -> bytes:
    return ('{"schema_version":1,' + ",".join(f'"{name}":{text}' for name, text in fields.items()) + "}").encode()


def _read_parts(files: SeasonFiles, schedule: Schedule, play_layout: Layout) -> dict[str, _Part]:
    """With every column, the plays take so much memory that no other file is read beside them."""
    with ThreadPoolExecutor(1 if play_layout.carried else 2) as readers:
        plays = readers.submit(_read_plays, files, schedule, play_layout)
        lines = readers.submit(_read_lines, files, schedule)
        return lines.result() | plays.result()


def _read_lines(files: SeasonFiles, schedule: Schedule) -> dict[str, _Part]:
    parts = {}
    if file := files.get("player_stats"):
        lines = box_scores.read_player_lines(file.path, file.name, schedule)
        players = RowsByGame(lines.rows, ZERO_UNLESS_SENT, list(PlayerFigures.model_fields))
        parts["players"] = _Part(file.name, {"players": players}, lines.left_out, lines.unreadable)
    if file := files.get("team_stats"):
        lines = box_scores.read_team_lines(file.path, file.name, schedule)
        parts["teams"] = _Part(file.name, {"teams": RowsByGame(lines.rows)}, lines.left_out, lines.unreadable)
    return parts


def _read_plays(files: SeasonFiles, schedule: Schedule, layout: Layout) -> dict[str, _Part]:
    if not (file := files.get("plays")):
        return {}
    plays = read_plays(file.path, file.name, schedule, layout)
    fields = {"plays": RowsByGame(plays.part.rows), "drives": RowsByGame(plays.drives)}
    return {"plays": _Part(file.name, fields, plays.part.left_out, plays.part.unreadable, plays.pbp)}


def _last_game_in(lines: RowsByGame, games: list[ScheduleRow]) -> datetime | None:
    """An undated file was at least built after the last game that it holds."""
    return max((game.starts_at for game in games if game.game_id in lines), default=None)


def _add_register(files: SeasonFiles, assembly: Assembly) -> None:
    prefix = RegisterUnit.NAME_PREFIX
    if file := files.get("teams"):
        teams, unreadable = register.read_teams(file.path, file.name)
        assembly.unreadable += unreadable
        assembly.add(f"{prefix}teams", RegisterUnit, _event({"teams": teams.write_json()}))
    if file := files.get("players"):
        players, unreadable = register.read_players(file.path, file.name)
        assembly.unreadable += unreadable
        chunks = pl.Series([zlib.crc32(player_id.encode()) % PLAYER_CHUNKS for player_id in players["player_id"]])
        for chunk in chunks.unique().sort():
            rows = players.filter(chunks == chunk).write_json()
            assembly.add(f"{prefix}players/{chunk}", RegisterUnit, _event({"players": rows}))
