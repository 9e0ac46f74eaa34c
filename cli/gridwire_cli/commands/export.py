"""`gridwire export`."""

import asyncio
from datetime import datetime
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from gridwire_cli.commands import Panel
from gridwire_cli.discovery import league_settings
from gridwire_cli.export.folder import MANIFEST, Folder, Format, Manifest, opened
from gridwire_cli.export.snapshot import export
from gridwire_cli.options import League, instant
from gridwire_cli.progress import ProgressBar
from gridwire_cli.terminal import say, some_of, warn
from gridwire_core.clock import parse_seasons
from gridwire_core.db.database import open_database
from gridwire_core.errors import GridwireError

PANEL = Panel.LOOK


def command(
    target: Annotated[Path, Argument(metavar="DIR", file_okay=False, resolve_path=True, help="It is made if need be.")],
    seasons: Annotated[
        str | None, Option(metavar="A-B", help="Such as 2025 or 2019-2025. Default: all that are stored.")
    ] = None,
    shape: Annotated[Format, Option("--format")] = Format.parquet,
    known_at: Annotated[str | None, Option(metavar="TIME", help="Only what had been recorded by then.")] = None,
    league: League = None,
) -> None:
    """Write each table to a file for each season, from one snapshot, with a manifest."""
    try:
        asked = parse_seasons(seasons) if seasons is not None else None
    except ValueError as error:
        raise GridwireError(f"For --seasons, {error}.") from None
    moment = instant("--known-at", known_at)
    with opened(target, shape) as folder:
        manifest = asyncio.run(_export(league, folder, asked, moment))

    rows = sum(file.rows for file in manifest.files)
    say(f"Wrote {len(manifest.files)} files with {rows:,} rows to {target}. {MANIFEST} lists them.")
    if moment and moment > manifest.exported_at:
        warn("--known-at is in the future, so this is what is known now.")
    if absent := [str(season) for season in asked or () if season not in manifest.seasons]:
        warn(f"There is nothing of {some_of(absent)} to export.")
    for state, doubts in (("Incomplete", manifest.incomplete_games), ("Not verified yet", manifest.unverified_games)):
        if doubts:
            warn(f"{state}: {some_of([doubt.game_id for doubt in doubts])}.")


async def _export(league: str | None, folder: Folder, asked: list[int] | None, known_at: datetime | None) -> Manifest:
    settings = league_settings(league)
    async with (
        open_database(settings, settings.required("reader_database_url"), size=1) as database,
        database.read() as connection,
    ):
        with ProgressBar() as bar:

            def progress(season: int, done: int, seasons: int) -> None:
                bar.show(f"Writing {season}", done, seasons)

            return await export(connection, folder, asked, known_at, progress)
