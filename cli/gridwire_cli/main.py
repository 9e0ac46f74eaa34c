"""The `gridwire` command. A command's module is imported only when it is asked for, so none pays for the others."""

import sys
from importlib.metadata import version
from pkgutil import iter_modules
from types import ModuleType
from typing import Annotated, Any

import typer
from typer.core import TyperGroup
from typer.main import get_command, get_group

from gridwire_cli import commands
from gridwire_cli.startup import imported, tune_process
from gridwire_cli.terminal import plain_errors

COMMANDS = [module.name.replace("_", "-") for module in iter_modules(commands.__path__)]


def _module(name: str) -> ModuleType:
    return imported(f"{commands.__name__}.{name.replace('-', '_')}")


def load_command(name: str) -> Any:
    module, holder = _module(name), typer.Typer(add_completion=False)
    if hasattr(module, "group"):
        holder.add_typer(module.group, name=name, rich_help_panel=module.PANEL.value, no_args_is_help=True)
        return get_group(holder).commands[name]
    holder.command(name, rich_help_panel=module.PANEL.value)(module.command)
    return get_command(holder)


class _Commands(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return sorted(COMMANDS, key=lambda name: list(commands.Panel).index(_module(name).PANEL))

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        # A name that is not known loads them all, so that the nearest can be suggested.
        for name in [cmd_name] if cmd_name in COMMANDS else COMMANDS:
            self.commands[name] = load_command(name)
        return self.commands.get(cmd_name)


app = typer.Typer(cls=_Commands, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


@app.callback(invoke_without_command=True)
def gridwire(show_version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False) -> None:
    """Sports data as Kafka topics, PostgreSQL tables and an HTTP API."""
    if show_version:
        print(version("gridwire"))
        raise typer.Exit


def main() -> None:
    tune_process(describes_models="gateway" in sys.argv)
    with plain_errors():
        app(prog_name="gridwire")
