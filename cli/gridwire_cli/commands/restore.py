"""`gridwire restore`."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from typer import Argument

from gridwire_accounts.restores import count_in_doubt
from gridwire_cli.backups import State, fitting_tools, local_state
from gridwire_cli.commands import Panel
from gridwire_cli.preparation import prepare
from gridwire_cli.refill import REFILLED, republish
from gridwire_cli.terminal import say, warn
from gridwire_core.db.archives import Tools, require_no_services, restore_backup
from gridwire_core.db.database import open_database
from gridwire_core.errors import GridwireError
from gridwire_core.kafka.admin import topic_layouts
from gridwire_core.logs import configure_logs
from gridwire_core.settings import Settings, load_settings
from gridwire_local.stack import places
from gridwire_local.stack.servers import local_servers
from gridwire_publisher.refill import DamagedGames
from gridwire_schemas.base import LEAGUE_NAMES
from gridwire_schemas.topics import DEAD_LETTERS

PANEL = Panel.MEND


def command(
    file: Annotated[Path, Argument(metavar="FILE", exists=True, dir_okay=False, resolve_path=True, help="A backup.")],
    state: State = None,
) -> None:
    """Replace the database with a backup, and bring the topics into line with it. Stop the services first."""
    base = load_settings()
    configure_logs(base, "cli", "critical")
    state = local_state(base, state)
    with _target(base, state) as settings:
        restore_backup(asyncio.run(_tools_once_ready(settings)), file)
        say(f"Restored {file}" + (f" into the stack on {state}." if state else "."))
        try:
            if applied := asyncio.run(prepare(settings)).applied:
                say(f"Applied {', '.join(applied)}.")
            asyncio.run(_say_what_waits(settings))
            asyncio.run(republish(asyncio.run(_with_every_league_in_use(settings)), REFILLED, force=True))
        except DamagedGames:
            raise
        except GridwireError as error:
            raise GridwireError(
                f"{error}\nThe backup is restored, and the topics do not match it yet. Once that is mended, "
                "restore again, or run `gridwire migrate` and `gridwire republish --force`."
            ) from error
    say("Start Gridwire. Its relay sends the events, and the lanes catch up.")


async def _with_every_league_in_use(settings: Settings) -> Settings:
    """Whichever this shell was told of: a league that is left out would keep topics that are ahead of its tables."""
    used = {topic.league for topic in await topic_layouts(settings) if topic is not DEAD_LETTERS}
    for name in LEAGUE_NAMES:
        async with (
            open_database(settings.of_league(name), settings.required("database_url"), size=1) as database,
            database.read() as connection,
        ):
            if await connection.fetchval("select exists (select from nfl.games)"):
                used.add(name)
    return settings.model_copy(update={"leagues": ",".join(name for name in LEAGUE_NAMES if name in used)})


async def _say_what_waits(settings: Settings) -> None:
    async with open_database(settings, settings.required("database_url"), size=1) as database:
        accounts, webhooks = await count_in_doubt(database)
    if accounts:
        say(f"{accounts} account(s) may have been deleted since, and are disabled. See `gridwire accounts list`.")
    if webhooks:
        say(f"{webhooks} webhook(s) may have been removed since, and are off. See `gridwire webhooks list`.")


@contextmanager
def _target(base: Settings, state: Path | None) -> Iterator[Settings]:
    if state is None:
        yield base
        return
    with places.claimed(state), local_servers(base, state, warn) as servers:
        shared = {name: getattr(base, name) for name in ("topic_prefix", "topic_partitions", "cache_dir")}
        yield Settings.of(shared | servers.addresses())


async def _tools_once_ready(settings: Settings) -> Tools:
    """Whatever can be known to fail does so now, before anything has changed."""
    url = settings.required("database_url")
    await topic_layouts(settings)
    async with open_database(settings, url, size=1) as database:
        tools = await fitting_tools(settings, database, url)
        await require_no_services(database)
    return tools
