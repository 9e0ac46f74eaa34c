"""The arguments and options that several commands share."""

from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from gridwire_core.clock import parse_instant
from gridwire_core.errors import GridwireError
from gridwire_schemas.base import GAME_ID, TABLE_LANES


class Service(StrEnum):
    ingest_games = "ingest_games"
    ingest_injuries = "ingest_injuries"
    ingest_tables = "ingest_tables"
    live_status = "live_status"
    publisher = "publisher"
    health = "health"
    gateway = "gateway"
    notifier = "notifier"


if TYPE_CHECKING:
    LaneName = StrEnum
else:
    LaneName = StrEnum("LaneName", ["games", "injuries", *TABLE_LANES])


def checked_game_id(text: str | None) -> str | None:
    if text is not None and not GAME_ID.fullmatch(text):
        raise typer.BadParameter(f"{text!r} is not a game id. They look like 2025_04_GB_DAL.")
    return text


def instant(flag: str, text: str | None) -> datetime | None:
    try:
        return parse_instant(text) if text is not None else None
    except ValueError as error:
        raise GridwireError(f"For {flag}, {error}.") from None


GameId = Annotated[str, Argument(metavar="GAME_ID", callback=checked_game_id, help="Such as 2025_04_GB_DAL.")]
Seasons = Annotated[str | None, Option(metavar="A-B", help="Such as 2025 or 2019-2025. Default: the current one.")]
Folder = Annotated[
    Path | None,
    Option("--from", exists=True, file_okay=False, resolve_path=True, help="Read nflverse's files from this folder."),
]
NoPlays = Annotated[bool, Option("--no-plays", help="Do not collect plays and drives.")]
Port = Annotated[int | None, Option(min=1, max=65535, help="The gateway's port. Default: 8000.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]
Reason = Annotated[str, Option(help="Why. It is kept.")]
Speed = Annotated[float, Option(min=0.1, max=10_000, help="How many times faster than real time.")]
ThenExit = Annotated[bool, Option("--exit", help="Stop at the end, instead of waiting for Ctrl-C.")]
