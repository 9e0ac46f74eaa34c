"""Gathering what a replay plays: a game's schedule row, ESPN's final summary, and nflverse's files."""

import gzip
import zlib
from pathlib import Path

from gridwire_core.errors import GridwireError
from gridwire_core.feeds.failures import FeedError
from gridwire_core.feeds.transport import MAX_JSON_BYTES, open_transport
from gridwire_core.feeds.values import Json, parse_body
from gridwire_core.releases.sources import Certified, Progress, open_source
from gridwire_core.settings import Settings
from gridwire_ingest_games.lane import GamesLane
from gridwire_nfl.espn.client import Espn
from gridwire_nfl.espn.summary import decode_summary
from gridwire_nfl.nflverse.assets import wanted
from gridwire_nfl.nflverse.schedule import read_schedule
from gridwire_schemas.games import Status
from gridwire_schemas.units import ScheduleRow


async def fetch_recording(
    settings: Settings, game_id: str, summary: Path | None, plays: bool, progress: Progress
) -> tuple[ScheduleRow, Json, dict[tuple[str, str], bytes]]:
    season = int(game_id[:4])
    schedule, *others = (wanted(dataset, season) for dataset in GamesLane(plays).datasets)
    async with open_source(settings) as source:
        files = await source.certify(await source.list([schedule, *others]), progress)
        if error := next((found for found in files.values() if isinstance(found, FeedError)), None):
            raise error
        if not isinstance(listing := files[schedule], Certified):
            raise GridwireError("nflverse's schedule, games.csv, was not found.")
        games = {game.game_id: game for game in read_schedule(listing.path, listing.name, season).games}
        bodies = {
            (f.tag, found.name): found.path.read_bytes() for f in others if isinstance(found := files[f], Certified)
        }
    if (game := games.get(game_id)) is None or not game.played:
        raise GridwireError(f"nflverse's schedule has no finished game {game_id}.")
    body = _read(summary) if summary else await _fetch(settings, game)
    decoded = decode_summary(body)
    if decoded.state is None or decoded.state.matchup != game.matchup:
        raise GridwireError(
            f"The summary is of {decoded.state.game_id if decoded.state else 'another game'}, not {game_id}."
        )
    if decoded.state.status is not Status.FINAL or not decoded.plays:
        raise GridwireError("The summary is not that of a finished game with its plays.")
    return game, body, bodies


def _read(path: Path) -> Json:
    try:
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
            body = file.read(MAX_JSON_BYTES + 1)
        if len(body) > MAX_JSON_BYTES:
            raise GridwireError(f"{path.name} is larger than {MAX_JSON_BYTES:,} bytes.")
        return parse_body(body.decode("utf-8-sig").encode(), path.name)
    except UnicodeDecodeError as error:
        raise GridwireError(f"{path.name} is not UTF-8.") from error
    except (OSError, EOFError, zlib.error) as error:
        raise GridwireError(f"{path.name} cannot be read: {error}") from error


async def _fetch(settings: Settings, game: ScheduleRow) -> Json:
    if not (game.espn_id or "").isdecimal():
        raise GridwireError(f"The schedule gives {game.game_id} no ESPN id. Pass its summary with --summary.")
    async with open_transport(settings) as transport:
        return await Espn(transport, settings.espn_url).summary(game.espn_id or "")
