"""The folder of an export. Its files are written aside and moved in together, with the manifest last."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl
from pydantic import ValidationError

from gridwire_cli.export.tables import Doubt
from gridwire_cli.terminal import some_of
from gridwire_core.errors import GridwireError
from gridwire_core.formulas import as_text
from gridwire_schemas.base import NFL, Instant, Model

MANIFEST = "manifest.json"


class Format(StrEnum):
    parquet = "parquet"
    csv = "csv"


class File(Model):
    name: str
    table: str
    season: int | None
    rows: int
    sha256: str


class Manifest(Model):
    league: str = NFL
    exported_at: Instant
    known_at: Instant | None
    seasons: list[int]
    files: list[File]
    releases: dict[int, list[str]]
    """For each season, the releases that last changed its games."""
    incomplete_games: list[Doubt]
    unverified_games: list[Doubt]
    without_history: list[str]
    """The tables that were left out, since what they held at `known_at` is not recorded."""
    simulated: bool
    credits: list[str]


class Folder:
    def __init__(self, aside: Path, target: Path, shape: Format) -> None:
        self._aside = aside
        self._target = target
        self._format = shape
        self.files: list[File] = []

    def add(self, table: str, season: int | None, frame: pl.DataFrame) -> None:
        path = self._aside / (f"{table}_{season}.{self._format}" if season else f"{table}.{self._format}")
        if self._format is Format.parquet:
            frame.write_parquet(path)
        else:
            _for_a_spreadsheet(frame).write_csv(path)
        digest = hashlib.sha256(path.read_bytes()).hexdigest()
        self.files.append(File(name=path.name, table=table, season=season, rows=frame.height, sha256=digest))

    def finish(self, manifest: Manifest) -> None:
        """Files of two snapshots never lie side by side, and only an earlier export's files are replaced."""
        names, earlier = {file.name for file in self.files}, self._earlier_files(manifest.league)
        if stale := sorted(name for name in earlier - names if (self._target / name).exists()):
            raise GridwireError(
                f"{self._target} has {some_of(stale)} from an earlier export, which this one would not replace. "
                "Use another folder, or remove them."
            )
        if foreign := sorted(name for name in names - earlier if (self._target / name).exists()):
            raise GridwireError(f"{self._target} has {some_of(foreign)}, which no export lists. Use another folder.")
        (self._aside / MANIFEST).write_text(manifest.model_dump_json(indent=2) + "\n", encoding="utf-8")
        for name in (*names, MANIFEST):
            (self._aside / name).replace(self._target / name)

    def _earlier_files(self, league: str) -> set[str]:
        if not (path := self._target / MANIFEST).exists():
            return set()
        try:
            earlier = Manifest.model_validate_json(path.read_bytes())
        except ValidationError:
            raise GridwireError(f"{path} is not the manifest of an export. Use another folder.") from None
        if earlier.league != league:
            raise GridwireError(f"{self._target} has an export of the league {earlier.league}. Use another folder.")
        return {file.name for file in earlier.files}


@contextmanager
def opened(target: Path, shape: Format) -> Iterator[Folder]:
    is_new = not target.exists()
    try:
        target.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".export-", dir=target) as aside:
            yield Folder(Path(aside), target, shape)
    except OSError as error:
        raise GridwireError(f"Cannot write to {target}: {error.strerror or error}.") from error
    finally:
        # It is empty only if the export failed.
        if is_new:
            with suppress(OSError):
                target.rmdir()


def _for_a_spreadsheet(frame: pl.DataFrame) -> pl.DataFrame:
    columns = []
    for column in frame:
        if column.dtype == pl.List:
            column = pl.Series(
                column.name, [json.dumps(cell, ensure_ascii=False) for cell in column.to_list()], pl.String
            )
        elif column.dtype == pl.String:
            column = pl.Series(column.name, [cell and as_text(cell) for cell in column], pl.String)
        columns.append(column)
    return pl.DataFrame(columns)
