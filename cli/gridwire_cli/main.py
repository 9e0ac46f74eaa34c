"""The `gridwire` command. Each command imports its work when it runs, so that none pays for the others."""

import atexit
import gc
from enum import StrEnum
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from gridwire_cli.terminal import plain_errors

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
TRYING, RUNNING, LOOKING, MENDING = "Try it", "Run it", "Look at it", "Mend it"


class Service(StrEnum):
    ingest_games = "ingest_games"
    ingest_injuries = "ingest_injuries"
    live_status = "live_status"
    publisher = "publisher"
    health = "health"
    gateway = "gateway"


class OfficialLane(StrEnum):
    games = "games"
    injuries = "injuries"


def _game_id(text: str) -> str:
    from gridwire_schemas.base import GAME_ID

    if not GAME_ID.fullmatch(text):
        raise typer.BadParameter(f"{text!r} is not a game id. They look like 2025_04_GB_DAL.")
    return text


GameId = Annotated[str, Argument(metavar="GAME_ID", callback=_game_id, help="Such as 2025_04_GB_DAL.")]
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


@app.callback(invoke_without_command=True)
def gridwire(show_version: Annotated[bool, Option("--version", help="Print the version.")] = False) -> None:
    """NFL data as Kafka topics, PostgreSQL tables and an HTTP API."""
    if show_version:
        print(version("gridwire"))
        raise typer.Exit


@app.command(rich_help_panel=TRYING)
def up(
    state: Annotated[Path | None, Option(resolve_path=True, help="Where the data and logs are kept.")] = None,
    port: Port = None,
    seasons: Seasons = None,
    folder: Folder = None,
    no_plays: NoPlays = False,
) -> None:
    """Run PostgreSQL, Kafka and every service on this machine."""
    from gridwire_cli import stack

    stack.up(state, gateway_port=port, seasons=seasons, nflverse_folder=folder, plays="disabled" if no_plays else None)


@app.command(rich_help_panel=TRYING)
def demo(port: Port = None, speed: Speed = 90, then_exit: ThenExit = False) -> None:
    """Play a simulated Sunday through the real services. It needs no feed, and keeps nothing."""
    from gridwire_cli import playback

    playback.demo(port, speed, then_exit)


@app.command(rich_help_panel=TRYING)
def replay(
    game_id: GameId,
    summary: Annotated[
        Path | None,
        Option(exists=True, dir_okay=False, help="ESPN's summary, as .json or .json.gz. Default: fetch it."),
    ] = None,
    folder: Folder = None,
    no_plays: NoPlays = False,
    port: Port = None,
    speed: Speed = 60,
    then_exit: ThenExit = False,
) -> None:
    """Play a real, finished game again: live, and then official. It keeps nothing."""
    from gridwire_cli import playback

    playback.replay(game_id, summary, folder, not no_plays, port, speed, then_exit)


@app.command(rich_help_panel=RUNNING)
def refresh(
    lane: OfficialLane,
    seasons: Seasons = None,
    folder: Folder = None,
    as_of: Annotated[
        str | None, Option(metavar="TIME", help="When nflverse published the folder. Undated, it only adds.")
    ] = None,
    no_plays: NoPlays = False,
    as_json: AsJson = False,
) -> None:
    """Run a lane once for each season, and wait for the receipts."""
    from gridwire_cli import refreshing

    plays = "disabled" if no_plays else None
    succeeded = refreshing.refresh(lane.value, as_of, as_json, seasons=seasons, nflverse_folder=folder, plays=plays)
    raise typer.Exit(0 if succeeded else 1)


@app.command(rich_help_panel=RUNNING)
def run(service: Service) -> None:
    """Be one service, until SIGTERM."""
    from gridwire_cli import services

    services.run(service.value)


@app.command(rich_help_panel=RUNNING)
def migrate() -> None:
    """Bring the database up to date, and create the logins and topics that are missing."""
    from gridwire_cli import migrating

    migrating.migrate_and_report()


@app.command(rich_help_panel=LOOKING)
def status(as_json: AsJson = False) -> None:
    """Show lanes, receipts, lag, findings and alarms. Exits 1 on an alarm."""
    from gridwire_cli import overview

    raise typer.Exit(1 if overview.status(as_json) else 0)


@app.command(rich_help_panel=LOOKING)
def explain(game_id: GameId) -> None:
    """Walk a game's verdicts: what was expected, what was seen, and what to do."""
    from gridwire_cli import explaining

    explaining.explain(game_id)


@app.command(rich_help_panel=LOOKING)
def tail(
    topic: Annotated[str, Argument(help="Such as games, live or receipts.")],
    last: Annotated[int, Option("--last", "-n", min=0, help="How many earlier events to show first.")] = 10,
    from_start: Annotated[bool, Option("--from-start", help="Show every earlier event.")] = False,
    follow: Annotated[bool, Option(help="Wait for new events.")] = True,
    as_json: AsJson = False,
) -> None:
    """Print a topic's events."""
    from gridwire_cli import tailing

    tailing.tail(topic, None if from_start else last, follow, as_json)


@app.command(rich_help_panel=LOOKING)
def pilot(
    as_json: AsJson = False,
    explain: Annotated[str | None, Option(metavar="ID", help="Account for this disagreement, with --reason.")] = None,
    reason: Reason = "",
) -> None:
    """Show whether the candidate odds decoder has earned its promotion."""
    from gridwire_cli import piloting

    if explain:
        piloting.explain(explain, reason)
    else:
        piloting.show(as_json)


@app.command(rich_help_panel=MENDING)
def attest(
    game_id: GameId,
    reason: Reason,
    score: Annotated[str | None, Option(metavar="AWAY-HOME", help="The official score that you vouch for.")] = None,
    not_played: Annotated[bool, Option("--not-played", help="The game will never be played.")] = False,
) -> None:
    """Record your review of a game. It settles a score dispute, or accepts a failed check."""
    from gridwire_cli import mending

    mending.attest(game_id, reason, score, not_played)


@app.command(rich_help_panel=MENDING)
def reset_mark(lane: OfficialLane, season: Annotated[int, Argument(min=1999, max=2200)], reason: Reason) -> None:
    """Forget a season's high-water marks, so that the gate admits an older release."""
    from gridwire_cli import mending

    mending.reset_mark("games" if lane is OfficialLane.games else "injuries", season, reason)


@app.command(rich_help_panel=MENDING)
def republish(
    topics: Annotated[list[str] | None, Argument(help="Default: every topic that the database can refill.")] = None,
) -> None:
    """Refill lost topics from the database."""
    from gridwire_cli import mending

    mending.republish(topics or [])


@app.command(rich_help_panel=MENDING)
def dead_letters(
    redrive: Annotated[
        list[str] | None, Option(metavar="ID", help="Send this letter back to its topic, or `all` of them.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List the records that could not be handled, or send them back."""
    from gridwire_cli import letters

    letters.dead_letters(redrive or [], as_json)


def main() -> None:
    # Imports and games are thousands of objects with no cycles, which the default threshold rescans constantly.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    with plain_errors():
        app(prog_name="gridwire")
