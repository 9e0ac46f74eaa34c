"""`gridwire run`."""

from gridwire_cli.commands import Panel
from gridwire_cli.discovery import found_settings
from gridwire_cli.options import Service
from gridwire_cli.startup import imported_without_rich
from gridwire_core.service import run_service

PANEL = Panel.RUN


def command(service: Service) -> None:
    """Be one service, until SIGTERM."""
    run_service(service.value, imported_without_rich(f"gridwire_{service}.service").serve, found_settings())
