"""`gridwire up`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from gridwire_cli.commands import Panel
from gridwire_cli.discovery import given
from gridwire_cli.options import Folder, Leagues, NoPlays, Port, Seasons
from gridwire_cli.receipts import ReceiptWatch
from gridwire_cli.stack import Stack, local_stack, until_stopped
from gridwire_cli.terminal import say
from gridwire_cli.terms import say_terms
from gridwire_core.clock import utc_now
from gridwire_core.settings import folder_setting, load_settings
from gridwire_local.stack import places

PANEL = Panel.TRY


# The local broker has no TLS and no replicas, whatever the environment says of another.
_ABOUT_OTHER_SERVERS = ("kafka_", "database_", "topic_replication_factor", "ops_")


def command(
    state: Annotated[Path | None, Option(resolve_path=True, help="Where the data and logs are kept.")] = None,
    port: Port = None,
    seasons: Seasons = None,
    folder: Folder = None,
    no_plays: NoPlays = False,
    leagues: Leagues = None,
) -> None:
    """Run PostgreSQL, Kafka and every service on this machine."""
    options = {
        "gateway_port": port,
        "leagues": leagues,
        "seasons": seasons,
        "nflverse_folder": folder,
        "plays": "disabled" if no_plays else None,
    }
    base, started_at = load_settings(**given(options)), utc_now()
    chosen = {name: value for name, value in base.as_given().items() if not name.startswith(_ABOUT_OTHER_SERVERS)}
    # With a folder the stack is offline, so a league that has none of its own looks for its files in that one.
    folders = {folder_setting(name): base.of_league(name).folder or base.nflverse_folder for name in base.league_names}
    chosen |= {name: path.absolute() for name, path in folders.items() if path}
    if all(folders.values()):
        chosen = {"live_lane": "disabled", **chosen}
    say_terms(base.league_names)
    with until_stopped(), local_stack(base, state or places.default_state(base), chosen, findable=True) as stack:
        _greet(stack)
        with ReceiptWatch(stack.settings, started_at):
            while True:
                stack.wait()


def _greet(stack: Stack) -> None:
    settings = stack.settings
    say(f"""
Gridwire is up. Ctrl-C stops it, and the data stays.

  Pages and API  {settings.gateway_url}
  Kafka          {settings.kafka_bootstrap_servers}
  PostgreSQL     see {stack.state / places.ENV_FILE}
  Metrics        {stack.ops_url}/metrics, with /livez and /readyz
  Logs           {stack.state / "logs"}

Try, in another terminal:
  curl '{settings.gateway_url}/v1/games?limit=1'
  gridwire tail games
  gridwire status
  gridwire doctor
""")
