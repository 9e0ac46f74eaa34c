"""Which database a command means, running or not, and the backup tools that fit it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from typer import Option

from gridwire_cli.terminal import warn
from gridwire_core.db.archives import Tools, server_version
from gridwire_core.db.database import Database
from gridwire_core.settings import PREFIX, Settings
from gridwire_local.stack import places
from gridwire_local.stack.clients import client_programs
from gridwire_local.stack.servers import stored_database

State = Annotated[
    Path | None,
    Option(resolve_path=True, help="A local stack's folder. Default: the environment's deployment, or that of `up`."),
]


def local_state(settings: Settings, state: Path | None) -> Path | None:
    """The folder of the local stack that is meant. None if the environment names a deployment."""
    if state:
        return state
    if any(name.endswith(("database_url", "bootstrap_servers")) for name in settings.model_fields_set):
        return None
    running = places.running_stack(settings)
    return running.parent if running else places.default_state(settings)


async def fitting_tools(settings: Settings, database: Database, url: str) -> Tools:
    return Tools(client_programs(await server_version(database), places.cache_dir(settings), warn), url)


@contextmanager
def owner_url(settings: Settings, state: Path | None) -> Iterator[str]:
    if state is None:
        yield settings.required("database_url")
    elif variables := places.advertised_variables(state):
        yield variables[f"{PREFIX}DATABASE_URL"]
    else:
        with stored_database(settings, state, warn) as url:
            yield url
