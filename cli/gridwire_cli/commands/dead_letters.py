"""`gridwire dead-letters`."""

import asyncio
import json
from typing import Annotated

from typer import Option

from gridwire_cli.commands import Panel
from gridwire_cli.discovery import found_settings
from gridwire_cli.options import AsJson
from gridwire_cli.terminal import say
from gridwire_core.errors import GridwireError
from gridwire_core.kafka.bus import connected
from gridwire_core.kafka.cluster import Cluster
from gridwire_core.kafka.dead_letters import DeadLetter, waiting_letters
from gridwire_core.settings import Settings

PANEL = Panel.MEND


def command(
    redrive: Annotated[
        list[str] | None, Option(metavar="ID", help="Send this letter back to its topic, or `all` of them.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List the records that could not be handled, or send them back."""
    settings = found_settings()
    letters = asyncio.run(waiting_letters(Cluster(settings)))
    if redrive:
        asyncio.run(_redrive(settings, letters, redrive))
        return
    for letter in letters:
        origin = {name: letter.origin(name) for name in ("topic", "partition", "offset", "group", "error")}
        facts = {"id": letter.letter_id, "key": letter.record.key, "bytes": len(letter.record.value), **origin}
        line = "{id}  {topic}[{partition}]@{offset}  key {key!r}, {bytes} bytes  {error}"
        say(json.dumps(facts) if as_json else line.format(**facts))
    if not letters and not as_json:
        say("No dead letters.")


async def _redrive(settings: Settings, letters: list[DeadLetter], wanted: list[str]) -> None:
    if unknown := set(wanted) - {"all", *(letter.letter_id for letter in letters)}:
        raise GridwireError(f"No dead letter {min(unknown)!r} is waiting. `gridwire dead-letters` lists them.")
    async with connected(settings) as bus:
        for letter in letters:
            if "all" not in wanted and letter.letter_id not in wanted:
                continue
            if problem := letter.cannot_return(settings):
                say(f"{letter.letter_id} stays: {problem}")
            else:
                await letter.redrive(bus, settings)
                say(f"{letter.letter_id} went back to {letter.origin('topic')}")
