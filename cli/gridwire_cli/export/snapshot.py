"""One export, read from one snapshot of the database."""

from collections.abc import Callable, Sequence
from datetime import datetime

from gridwire_cli.export import leagues
from gridwire_cli.export.folder import Folder, Manifest
from gridwire_cli.export.tables import SQL, WITHOUT_HISTORY, WITHOUT_SEASON, read_season, read_table
from gridwire_cli.terminal import moment, some_of
from gridwire_core.db.database import Connection
from gridwire_core.errors import GridwireError
from gridwire_core.league import League
from gridwire_leagues.db import league_on
from gridwire_nfl.db.fence import require_fence
from gridwire_nfl.league import NFL
from gridwire_nfl.relations.tables import FTN_CHARTING

Progress = Callable[[int, int, int], None]
"""Told the season that is being written, how many are done, and how many there are."""


async def export(
    connection: Connection, folder: Folder, asked: Sequence[int] | None, known_at: datetime | None, progress: Progress
) -> Manifest:
    league = league_on(connection)
    if known_at and league is not NFL:
        raise GridwireError("--known-at is for the NFL alone, since only its games' earlier versions are kept.")
    await require_fence(connection)
    await connection.execute(SQL["plain_text"])
    seasons = await _seasons(league, connection, asked)
    releases, doubts, simulated = {}, [], False
    for done, season in enumerate(seasons):
        progress(season, done, len(seasons))
        if league is NFL:
            found = await read_season(connection, season, known_at)
        else:
            found = await leagues.read_league_season(league, connection, season)
        if all(frame.is_empty() for frame in found.tables.values()):
            continue
        for table, frame in found.tables.items():
            folder.add(table, season, frame)
        games = found.tables["games"]
        releases[season] = games["release_id"].drop_nulls().unique().sort().to_list()
        doubts += found.doubts
        simulated |= games["simulated"].any()
    if known_at is None:
        queries = {name: SQL[name] for name in WITHOUT_SEASON} if league is NFL else leagues.without_season(league)
        for table, query in queries.items():
            folder.add(table, None, await read_table(connection, query))
    elif not releases:
        raise GridwireError(f"Nothing of {some_of(list(map(str, seasons)))} had been recorded by {moment(known_at)}.")

    manifest = Manifest(
        league=league.name,
        exported_at=await connection.fetchval(SQL["now"]),
        known_at=known_at,
        seasons=list(releases),
        files=folder.files,
        releases=releases,
        incomplete_games=[doubt for doubt in doubts if doubt.state == "incomplete"],
        unverified_games=[doubt for doubt in doubts if doubt.state == "pending"],
        without_history=list(WITHOUT_HISTORY) if known_at else [],
        simulated=simulated,
        credits=await _credits(league, connection, folder),
    )
    folder.finish(manifest)
    return manifest


async def _credits(league: League, connection: Connection, folder: Folder) -> list[str]:
    terms = await connection.fetchval(SQL["terms"], league.provider)
    if league is not NFL:
        return [f"{league.provider}: {terms}"]
    lines = [f"{league.provider}, under {terms}"]
    if any(file.table == FTN_CHARTING.name for file in folder.files):
        lines.append(f"{FTN_CHARTING.name} is FTN Data via nflverse, under CC BY-SA 4.0")
    return [*lines, "Betting lines whose provider is espn are ESPN's, and carry no licence"]


async def _seasons(league: League, connection: Connection, asked: Sequence[int] | None) -> Sequence[int]:
    stored = [season for (season,) in await connection.fetch((SQL if league is NFL else leagues.SQL)["seasons"])]
    if not stored:
        raise GridwireError("No season is stored yet. Load one with `gridwire refresh games`.")
    if not (seasons := [season for season in stored if asked is None or season in asked]):
        raise GridwireError(f"None of those seasons is stored. There is {some_of(list(map(str, stored)), 30)}.")
    return seasons
