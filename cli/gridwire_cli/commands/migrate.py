"""`gridwire migrate`."""

import asyncio

from gridwire_cli.commands import Panel
from gridwire_cli.discovery import found_settings
from gridwire_cli.preparation import prepare
from gridwire_cli.terminal import say
from gridwire_core.errors import GridwireError
from gridwire_core.kafka.admin import topic_problems

PANEL = Panel.RUN


def command() -> None:
    """Bring the database up to date, create the logins and topics that are missing, and mend topics' settings."""
    settings = found_settings()
    done = asyncio.run(prepare(settings))
    say(f"Applied {', '.join(done.applied)}." if done.applied else "The database is up to date.")
    say(f"Created {len(done.created)} topics." if done.created else "Every topic exists.")
    if done.created and not done.applied:
        say("If they had been lost, `gridwire republish` refills them.")
    for problem in done.mended:
        changes = ", ".join(f"{setting}={value}" for setting, value in problem.remedy.items())
        say(f"Set {changes}: {problem.sentence}.")
    if left := asyncio.run(topic_problems(settings)):
        raise GridwireError("\n".join(f"{problem.sentence}. Change that on the broker." for problem in left))
