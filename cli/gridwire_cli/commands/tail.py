"""`gridwire tail`."""

import asyncio
import json
from collections import deque
from contextlib import suppress
from datetime import UTC, datetime
from typing import Annotated

from typer import Argument, Option

from gridwire_cli.commands import Panel
from gridwire_cli.discovery import league_settings
from gridwire_cli.options import AsJson, League
from gridwire_cli.receipts import headline
from gridwire_cli.terminal import say
from gridwire_core.errors import GridwireError
from gridwire_core.kafka.reader import read_topic
from gridwire_core.kafka.records import Record
from gridwire_core.settings import Settings
from gridwire_schemas.base import Event
from gridwire_schemas.corrections import LeagueCorrection
from gridwire_schemas.envelope import InvalidEvent
from gridwire_schemas.games import Game
from gridwire_schemas.injuries import InjuryReport
from gridwire_schemas.leagues import LeagueGame
from gridwire_schemas.moments import Moment
from gridwire_schemas.releases import AnyReceipt
from gridwire_schemas.team_injuries import TeamInjuries
from gridwire_schemas.topics import ALL_TOPICS, Topic, topics_of

PANEL = Panel.LOOK

_PARTS = {"players": "lines", "batting": "batters", "pitching": "pitchers", "plays": "plays"}


def command(
    name: Annotated[str, Argument(metavar="TOPIC", help="Such as games, live or receipts.")],
    last: Annotated[int, Option("--last", "-n", min=0, help="How many earlier events to show first.")] = 10,
    from_start: Annotated[bool, Option("--from-start", help="Show every earlier event.")] = False,
    follow: Annotated[bool, Option(help="Wait for new events.")] = True,
    league: League = None,
    as_json: AsJson = False,
) -> None:
    """Print a topic's events."""
    settings = league_settings(league)
    short = name.removeprefix(f"{settings.topic_prefix}.").removesuffix(".v1")
    offered = topics_of([settings.league] if league else settings.league_names)
    # A full name means that very topic, whichever league is the first.
    own = (one for one in topics_of([settings.league]) if name in (one.role, one.name) or short == one.name)
    topic = next(own, None if league else ALL_TOPICS.get(short))
    if topic is None:
        raise GridwireError(f"There is no topic {name!r}. There are: {', '.join(one.name for one in offered)}.")
    with suppress(KeyboardInterrupt):
        asyncio.run(_tail(settings, topic, None if from_start else last, follow, as_json))


async def _tail(settings: Settings, topic: Topic, last: int | None, follow: bool, as_json: bool) -> None:
    show = _as_json if as_json else _as_line
    async with read_topic(settings, topic) as reader:
        await reader.rewind(last)
        earlier = []
        async for record in reader.to_end():
            if last is None:
                say(show(record))
            else:
                earlier.append(record)
        for record in deque(sorted(earlier, key=lambda record: record.raw.timestamp), last):
            say(show(record))
        while follow:
            say(show(await reader.next()))


def _as_json(record: Record) -> str:
    try:
        data = json.loads(record.value)
    except ValueError:
        data = None
    return json.dumps({"key": record.key, "headers": record.headers, "data": data})


def _as_line(record: Record) -> str:
    try:
        gist = _gist(record.event())
    except InvalidEvent as error:
        gist = record.headers.get("dlq_error") or f"unreadable: {error}"
    sent_at = datetime.fromtimestamp(record.raw.timestamp / 1000, UTC)
    label = "[simulated] " if record.headers.get("ce_simulated") else ""
    return f"{sent_at:%H:%M:%S}  {label}{record.key}  {gist}"


def _gist(event: Event) -> str:
    match event:
        case Game() | LeagueGame():
            sides = " at ".join(
                f"{s.team} {'' if s.score is None else s.score}".strip() for s in (event.away, event.home)
            )
            parts = ", ".join(
                f"{len(getattr(event, part))} {word}" for part, word in _PARTS.items() if hasattr(event, part)
            )
            return f"{sides}  {event.status} ({event.basis}, revision {event.revision})  {parts}"
        case AnyReceipt():
            return headline(event)
        case LeagueCorrection():
            return f"revision {event.revision} ({event.cause}): {event.total_changes} changes"
        case Moment():
            return event.text + (" (late)" if event.late else "")
        case InjuryReport() | TeamInjuries():
            return f"report {event.revision}: {len(event.players)} players, {len(event.changes)} changes"
    fields = event.model_dump(mode="json", exclude={"schema_version", "game_id"}).items()
    simple = (
        f"{name}={value}" for name, value in fields if value and isinstance(value, str | int) and name[-3:] != "_id"
    )
    return f"{event.TYPE.removeprefix('gridwire.')}  {' '.join(simple)}"
