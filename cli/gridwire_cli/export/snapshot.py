"""One export, read from one snapshot of the database."""

from collections.abc import Callable, Sequence
from datetime import datetime

from gridwire_cli.export.folder import Folder, Manifest
from gridwire_cli.export.tables import SQL, WITHOUT_HISTORY, WITHOUT_SEASON, read_season, read_table
from gridwire_cli.terminal import moment, some_of
from gridwire_core.db.database import Connection
from gridwire_core.errors import GridwireError
from gridwire_nfl.db.fence import require_fence
from gridwire_nfl.relations.tables import FTN_CHARTING

Progress = Callable[[int, int, int], None]
"""Told the season that is being written, how many are done, and how many there are."""


async def export(
    connection: Connection, folder: Folder, asked: Sequence[int] | None, known_at: datetime | None, progress: Progress
) -> Manifest:
    await require_fence(connection)
    await connection.execute(SQL["plain_text"])
    seasons = await _seasons(connection, asked)
    releases, doubts, simulated = {}, [], False
    for done, season in enumerate(seasons):
        progress(season, done, len(seasons))
        found = await read_season(connection, season, known_at)
        if all(frame.is_empty() for frame in found.tables.values()):
            continue
        for table, frame in found.tables.items():
            folder.add(table, season, frame)
        games = found.tables["games"]
        releases[season] = games["release_id"].drop_nulls().unique().sort().to_list()
        doubts += found.doubts
        simulated |= games["simulated"].any()
    if known_at is None:
        for table in WITHOUT_SEASON:
            folder.add(table, None, await read_table(connection, SQL[table]))
    elif not releases:
        raise GridwireError(f"Nothing of {some_of(list(map(str, seasons)))} had been recorded by {moment(known_at)}.")

    official = [f"{provider}, under {terms}" for provider, terms in await connection.fetch(SQL["credit"])]
    if any(file.table == FTN_CHARTING.name for file in folder.files):
        official.append(f"{FTN_CHARTING.name} is FTN Data via nflverse, under CC BY-SA 4.0")
    manifest = Manifest(
        exported_at=await connection.fetchval(SQL["now"]),
        known_at=known_at,
        seasons=list(releases),
        files=folder.files,
        releases=releases,
        incomplete_games=[doubt for doubt in doubts if doubt.state == "incomplete"],
        unverified_games=[doubt for doubt in doubts if doubt.state == "pending"],
        without_history=list(WITHOUT_HISTORY) if known_at else [],
        simulated=simulated,
        credits=[*official, "Betting lines whose provider is espn are ESPN's, and carry no licence"],
    )
    folder.finish(manifest)
    return manifest


async def _seasons(connection: Connection, asked: Sequence[int] | None) -> Sequence[int]:
    stored = [season for (season,) in await connection.fetch(SQL["seasons"])]
    if not stored:
        raise GridwireError("No season is stored yet. Load one with `gridwire refresh games`.")
    if not (seasons := [season for season in stored if asked is None or season in asked]):
        raise GridwireError(f"None of those seasons is stored. There is {some_of(list(map(str, stored)), 30)}.")
    return seasons
